"""Exports a Hugging Face token classifier in the layout that Optimum and the hub use."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from torch import nn

from .dataset import Batch, Example, checked_batches, token_inputs
from .graphs import Check, Graph, assert_agreement, write_graph
from .job import Precisions
from .precision import Variant, export_variants

FILES = {"fp32": "model.onnx", "int8": "model_quantized.onnx", "fp16": "model_fp16.onnx"}
AXES = {name: {0: "batch", 1: "tokens"} for name in ("input_ids", "attention_mask")}


class LogitsGraph(nn.Module):
    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model = model

    def forward(self, inputs: Batch) -> Batch:
        return {"logits": self.model(**inputs).logits}


def inputs_of(examples: Sequence[Example]) -> Batch:
    return dict(zip(AXES, token_inputs(examples).values(), strict=True))


def export_published_classifier(
    model: Any, samples: Sequence[Example], folder: Path, precisions: Precisions
) -> None:
    module = LogitsGraph(model)

    def run_samples() -> None:
        for example in samples:
            module(inputs_of([example]))

    def export(variant: Variant) -> list[Check]:
        path = folder / FILES[variant.precision]
        with variant.applied():
            write_graph(module, inputs_of(samples[:2]), AXES, path)
        batches = [inputs_of(examples) for examples in checked_batches(samples)]
        exported, expected = (
            torch.cat([run(batch)["logits"][batch["attention_mask"] > 0] for batch in batches])
            for run in (Graph(path), module)
        )
        return [assert_agreement(exported, expected, variant.precision)]

    export_variants(model.base_model, run_samples, export, folder, precisions)
    model.config.save_pretrained(folder)
