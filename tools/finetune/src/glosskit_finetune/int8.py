"""Layers with 8-bit weights and arithmetic, for a CPU. They can be exported but not run."""

from collections.abc import Callable

import torch
from torch import Tensor, nn
from torch.onnx.ops import symbolic

from .calibration import SharedInput

Layer = Callable[[Tensor], Tensor]

TINY = 1e-12


def quantized_rows(weight: Tensor) -> tuple[Tensor, Tensor]:
    """Signed bytes, and each row's scale.

    An x64 processor without VNNI adds the products of two neighbouring weights in 16 bits. So that
    this cannot overflow, each pair's sum stays in range too.
    """
    sums = weight[:, :-1:2] + weight[:, 1::2]
    largest = torch.maximum(weight.abs().amax(1), sums.abs().amax(1))
    scales = largest[:, None].clamp(min=TINY) / 127
    return (weight / scales).round_().to(torch.int8), scales


def int8_embedding(layer: nn.Embedding) -> Layer:
    table, scales = quantized_rows(layer.weight)
    lookup = nn.functional.embedding
    return lambda ids: lookup(ids, table).float() * lookup(ids, scales)


class InputQuantizer:
    """Each token has its own scale, so that its label does not depend on the rest of its batch.

    A few input channels are far larger than the others and would take up the whole range. So each
    is centred, and shares its spread evenly with its weights (SmoothQuant, Xiao et al. 2023).
    """

    def __init__(self, shared: SharedInput) -> None:
        # A channel that was idle in the sample may not be idle later.
        spread = shared.spread + 0.1 * shared.spread.mean() + TINY
        weight = torch.cat([layer.weight for layer in shared.layers])
        self.centre = shared.centre
        self.gain = ((weight.square().mean(0).sqrt() + TINY) / spread).sqrt()

    def __call__(self, values: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The bytes, each token's scale, and the coefficients of a layer's offsets."""
        rows = (values.flatten(0, -2) - self.centre) * self.gain
        low, high = rows.amin(1).clamp(max=0), rows.amax(1).clamp(min=TINY)
        step = (high - low) / 255
        zero = (-low / step).round()
        rounded = symbolic(
            "QuantizeLinear",
            (rows, step, zero.to(torch.uint8)),
            {"axis": 0},
            dtype=torch.uint8,
            shape=rows.shape,
        )
        return rounded, step[:, None], torch.stack([-zero * step, torch.ones_like(step)], 1)


def int8_linear(layer: nn.Linear, quantizer: InputQuantizer) -> Layer:
    levels, scales = quantized_rows(layer.weight / quantizer.gain)
    bias = layer.weight @ quantizer.centre + (0 if layer.bias is None else layer.bias)
    offsets = torch.stack([(levels * scales).sum(1), bias])
    weights, scales = levels.T.contiguous(), scales[:, 0].clone()

    def forward(values: Tensor) -> Tensor:
        rounded, steps, shifts = quantizer(values)
        product = symbolic(
            "com.microsoft::MatMulIntegerToFloat",
            (rounded, weights, steps, scales),
            dtype=torch.float32,
            shape=(rounded.shape[0], layer.out_features),
            version=1,
        )
        return torch.addmm(product, shifts, offsets).unflatten(0, values.shape[:-1])

    return forward


def int8_linears(shared: SharedInput) -> dict[nn.Module, Layer]:
    """The layers quantize their input alike, so the graph does it once for them all."""
    quantizer = InputQuantizer(shared)
    return {layer: int8_linear(layer, quantizer) for layer in shared.layers}
