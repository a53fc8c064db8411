"""Measures the values that a model's linear layers meet on typical text."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import torch
from torch import Tensor, nn


@dataclass
class SharedInput:
    """An input, and the layers that read it: an attention's queries, keys and values share one."""

    layers: list[nn.Linear] = field(default_factory=list)
    count: int = 0
    sums: Tensor | float = 0
    squares: Tensor | float = 0
    peak: float = 0
    """The largest magnitude that went into any of the layers or came out."""

    def add(self, values: Tensor) -> None:
        rows = values.flatten(0, -2).double()
        self.count += len(rows)
        self.sums = rows.sum(0) + self.sums
        self.squares = rows.square().sum(0) + self.squares

    @property
    def centre(self) -> Tensor:
        return torch.as_tensor(self.sums / self.count).float()

    @property
    def spread(self) -> Tensor:
        variance = self.squares / self.count - (self.sums / self.count) ** 2
        return torch.as_tensor(variance).clamp(min=0).sqrt().float()


def calibrate(network: nn.Module, run: Callable[[], Any]) -> list[SharedInput]:
    """`run` must call the network on typical text, with no padding."""
    input_of: dict[nn.Linear, SharedInput] = {}
    by_tensor: dict[int, tuple[Tensor, SharedInput]] = {}

    def record(layer: nn.Linear, arguments: tuple[Tensor, ...], output: Tensor) -> None:
        values = arguments[0]
        if layer not in input_of:
            # The tensor is kept so that its id is not reused.
            _, input_of[layer] = by_tensor.setdefault(id(values), (values, SharedInput()))
            input_of[layer].layers.append(layer)
        shared = input_of[layer]
        shared.peak = max(shared.peak, float(values.abs().max()), float(output.abs().max()))
        if layer is shared.layers[0]:
            shared.add(values)

    linears = [layer for layer in network.modules() if type(layer) is nn.Linear]
    hooks = [layer.register_forward_hook(record) for layer in linears]
    run()
    for hook in hooks:
        hook.remove()
    return [shared for _, shared in by_tensor.values()]
