"""Exports a network once for CPUs, in fp32 or int8, and once for GPUs, in fp16."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from torch import Tensor, nn

from .calibration import SharedInput, calibrate
from .fp16 import fp16_embedding, fp16_linears
from .graphs import Check, Disagreement
from .int8 import Layer, int8_embedding, int8_linears
from .job import Precisions

tanh_gelu = partial(nn.functional.gelu, approximate="tanh")


@dataclass(frozen=True)
class Variant:
    """A network in one precision."""

    precision: str
    layers: dict[Any, Layer]

    def file(self, graph: str) -> str:
        return f"{graph}.fp16.onnx" if self.precision == "fp16" else f"{graph}.onnx"

    @contextmanager
    def applied(self) -> Iterator[None]:
        # The modules stay in place, because some encoders read their attributes.
        for module, forward in self.layers.items():
            module.forward = forward
        try:
            yield
        finally:
            for module in self.layers:
                del module.forward


def t5_norm(norm: Any, values: Tensor) -> Tensor:
    return (
        values / (values.pow(2).mean(-1, keepdim=True) + norm.variance_epsilon).sqrt() * norm.weight
    )


def fusable_layers(network: nn.Module, precision: str) -> dict[Any, Layer]:
    """Spellings that ONNX Runtime runs as one kernel."""
    layers: dict[Any, Layer] = {}
    for module in network.modules():
        name = type(module).__name__
        if name.endswith("T5LayerNorm"):
            layers[module] = partial(t5_norm, module)
        # The tanh form is quicker than the exact one, and differs by far less than int8 rounds.
        elif name == "NewGELUActivation" or (name == "GELUActivation" and precision == "int8"):
            layers[module] = tanh_gelu
    return layers


def variant_of(network: Any, precision: str, inputs: list[SharedInput]) -> Variant:
    layers = fusable_layers(network, precision)
    words = network.get_input_embeddings().weight
    tables = [each for each in network.modules() if type(each) is nn.Embedding]
    tables = [each for each in tables if each.weight is words]
    if precision == "int8":
        layers |= {table: int8_embedding(table) for table in tables}
        for shared in inputs:
            layers |= int8_linears(shared)
    elif precision == "fp16":
        layers |= {table: fp16_embedding(table) for table in tables}
        layers |= fp16_linears(network, inputs)
    return Variant(precision, layers)


def export_variants(
    network: Any,
    run_typical: Callable[[], Any],
    export: Callable[[Variant], list[Check]],
    folder: Path,
    precisions: Precisions,
) -> dict[str, Any]:
    """`export` writes a variant to the folder and checks it. Returns their part of the manifest."""
    # Other kinds of attention export as different operators on each machine.
    network.set_attn_implementation("eager")
    inputs = calibrate(network, run_typical) if precisions.int8 or precisions.fp16 else []
    precision = "int8" if precisions.int8 else "fp32"
    details = {"precision": precision, "checks": export(variant_of(network, precision, inputs))}
    if not precisions.fp16:
        return details
    for_cpus = set(folder.iterdir())
    try:
        return details | {"fp16": {"checks": export(variant_of(network, "fp16", inputs))}}
    except Disagreement as error:
        for file in set(folder.iterdir()) - for_cpus:
            file.unlink()
        print(f"finetune: {error}", file=sys.stderr)
        return details
