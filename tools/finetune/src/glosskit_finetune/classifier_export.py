"""Exports a classifier as one graph, with a `scores.N` output for each head."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from torch import nn

from .classifier import INPUTS, Classifier
from .dataset import Batch, Example, checked_batches
from .graphs import Check, Graph, assert_agreement, write_graph
from .heads import CrfHead
from .job import Precisions
from .precision import Variant, export_variants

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
    precisions: Precisions,
) -> dict[str, Any]:
    """Calibrates on `typical` and checks on `samples`. Returns its part of the manifest."""
    module = ScoringGraph(model)
    shapes = {name: (2, 3 if AXES[name][1] == "units" else 5) for name in INPUTS}
    traced = {name: torch.ones(shape, dtype=torch.int32) for name, shape in shapes.items()}

    def run_typical() -> None:
        for example in typical:
            module(model.collate([example]))

    def export(variant: Variant) -> list[Check]:
        path = folder / variant.file("model")
        with variant.applied():
            write_graph(module, traced, AXES, path)
        graph = Graph(path)
        exported, expected = [], []
        for examples in checked_batches(samples):
            batch = model.collate(examples)
            inputs = {name: batch[name].int() for name in INPUTS}
            exported.append([rows[batch["ends"] > 0] for rows in graph(inputs).values()])
            expected.append([rows[batch["ends"] > 0] for rows in module(inputs).values()])
        by_head = zip(zip(*exported, strict=True), zip(*expected, strict=True), strict=True)
        return [assert_agreement(torch.cat(a), torch.cat(b), variant.precision) for a, b in by_head]

    return export_variants(model.encoder, run_typical, export, folder, precisions) | {
        "transitions": [
            head.learnt_transitions.tolist() if isinstance(head, CrfHead) else None
            for head in model.heads
        ],
    }
