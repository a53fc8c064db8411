"""Makes an encoder export with 8-bit weights and arithmetic."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import torch
from torch import Tensor, nn
from torch.onnx.ops import symbolic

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


def int8_linear(layer: nn.Linear, usual_inputs: Tensor) -> Layer:
    """Each token has its own scale, so that its label does not depend on the rest of its batch.

    A few input channels are far larger than the others and would take up the whole range. So each
    is centred, and shares its spread evenly with its weights (SmoothQuant, Xiao et al. 2023).
    """
    spread, centre = torch.std_mean(usual_inputs, 0, correction=0)
    # A channel that was idle in the sample may not be idle later.
    spread = spread + 0.1 * spread.mean() + TINY
    gain = ((layer.weight.square().mean(0).sqrt() + TINY) / spread).sqrt()
    levels, scales = quantized_rows(layer.weight / gain)
    bias = layer.weight @ centre + (0 if layer.bias is None else layer.bias)
    offsets = torch.stack([(levels * scales).sum(1), bias])
    weights, scales, one = levels.T.contiguous(), scales[:, 0].clone(), torch.tensor(1.0)

    def forward(values: Tensor) -> Tensor:
        rows = (values.flatten(0, -2) - centre) * gain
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
        product = symbolic(
            "com.microsoft::MatMulIntegerToFloat",
            (rounded, weights, one, scales),
            dtype=torch.float32,
            shape=(rows.shape[0], layer.out_features),
            version=1,
        )
        shifts = torch.stack([-zero * step, torch.ones_like(step)], 1)
        result = torch.addmm(product * step[:, None], shifts, offsets)
        return result.unflatten(0, values.shape[:-1])

    return forward


def inputs_of_linears(encoder: nn.Module, run: Callable[[], Any]) -> dict[nn.Linear, Tensor]:
    seen: dict[nn.Linear, list[Tensor]] = {}

    def record(layer: nn.Linear, inputs: tuple[Tensor, ...]) -> None:
        seen.setdefault(layer, []).append(inputs[0].reshape(-1, layer.in_features))

    linears = [layer for layer in encoder.modules() if type(layer) is nn.Linear]
    hooks = [layer.register_forward_pre_hook(record) for layer in linears]
    run()
    for hook in hooks:
        hook.remove()
    return {layer: torch.cat(seen.pop(layer)) for layer in list(seen)}


@contextmanager
def as_int8(encoder: Any, run_sample: Callable[[], Any]) -> Iterator[None]:
    """Inside, the encoder can be exported but not run. `run_sample` shows it typical text."""
    inputs = inputs_of_linears(encoder, run_sample)
    layers: dict[Any, Layer] = {layer: int8_linear(layer, inputs[layer]) for layer in inputs}
    if type(table := encoder.get_input_embeddings()) is nn.Embedding:
        layers[table] = int8_embedding(table)
    # The modules stay in place, because some encoders read their attributes.
    for layer, forward in layers.items():
        layer.forward = forward
    try:
        yield
    finally:
        for layer in layers:
            del layer.forward
