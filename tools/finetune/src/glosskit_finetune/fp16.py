"""Layers with 16-bit weights and products, for a GPU. Sums, norms and softmax stay in 32 bits."""

import torch
from torch import Tensor, nn

from .calibration import SharedInput
from .int8 import Layer

HEADROOM = 16
"""How much larger than on the sample a value may be on other text, and still fit."""


def fp16_embedding(layer: nn.Embedding) -> Layer:
    table = layer.weight.half()
    return lambda ids: nn.functional.embedding(ids, table).float()


def fp16_linear(layer: nn.Linear) -> Layer:
    weights = layer.weight.T.contiguous().half()
    bias = None if layer.bias is None else layer.bias.half()

    def forward(values: Tensor) -> Tensor:
        product = values.half() @ weights
        return (product if bias is None else product + bias).float()

    return forward


def fp16_linears(network: nn.Module, inputs: list[SharedInput]) -> dict[nn.Module, Layer]:
    """Leaves out the layers that could overflow.

    T5 was trained in bfloat16, and the `wo` layer of its feed-forward blocks passes 65,504 on some
    text. So that layer is left out whatever the sample shows.
    """
    known_to_overflow = {each for name, each in network.named_modules() if name.endswith(".wo")}
    return {
        layer: fp16_linear(layer)
        for shared in inputs
        if shared.peak * HEADROOM < torch.finfo(torch.float16).max
        for layer in shared.layers
        if layer not in known_to_overflow
    }
