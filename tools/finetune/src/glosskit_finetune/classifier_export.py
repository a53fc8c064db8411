"""Exports a classifier as one graph, with a `scores.N` output for each head."""

from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import torch
from torch import nn

from .classifier import INPUTS, Classifier
from .dataset import Batch, Example, by_length
from .graphs import Graph, assert_agreement, write_graph
from .heads import CrfHead
from .int8 import as_int8

AXES = {
    name: {0: "batch", 1: "units" if name in ("starts", "ends") else "tokens"} for name in INPUTS
}


class ScoringGraph(nn.Module):
    def __init__(self, model: Classifier) -> None:
        super().__init__()
        self.model = model

    def forward(self, inputs: Batch) -> Batch:
        tokens = (inputs[name].long() for name in INPUTS)
        return {f"scores.{i}": rows for i, rows in enumerate(self.model.label_scores(*tokens))}


def export_classifier(
    model: Classifier,
    samples: Sequence[Example],
    typical: Sequence[Example],
    folder: Path,
    int8: bool,
) -> dict[str, Any]:
    """Fits int8 to `typical` and checks on `samples`. Returns its part of the manifest."""
    module = ScoringGraph(model)
    shapes = {name: (2, 3 if AXES[name][1] == "units" else 5) for name in INPUTS}
    traced = {name: torch.ones(shape, dtype=torch.int32) for name, shape in shapes.items()}

    def run_typical() -> None:
        for example in typical:
            module(model.collate([example]))

    with as_int8(model.encoder, run_typical) if int8 else nullcontext():
        write_graph(module, traced, AXES, folder / "model.onnx")

    graph = Graph(folder / "model.onnx")
    exported, expected = [], []
    for examples in [list(samples[:1]), *by_length(samples[1:], 5)]:
        batch = model.collate(examples)
        inputs = {name: batch[name].int() for name in INPUTS}
        exported.append([rows[batch["ends"] > 0] for rows in graph(inputs).values()])
        expected.append([rows[batch["ends"] > 0] for rows in module(inputs).values()])
    by_head = zip(zip(*exported, strict=True), zip(*expected, strict=True), strict=True)
    return {
        "checks": [assert_agreement(torch.cat(a), torch.cat(b), int8) for a, b in by_head],
        "transitions": [
            head.learnt_transitions.tolist() if isinstance(head, CrfHead) else None
            for head in model.heads
        ],
    }
