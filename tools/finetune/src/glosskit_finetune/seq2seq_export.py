"""Exports a T5 as an encoder and a decoder, and checks them against Transformers' own model."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from .dataset import NO_LABEL, Batch, Example, checked_batches
from .graphs import Check, Graph, assert_agreement, write_graph
from .job import Precisions
from .precision import Variant, export_variants
from .seq2seq import Seq2Seq
from .t5_graphs import DecoderGraph, EncoderGraph

SOURCE_AXES = {0: "batch", 1: "tokens"}
DECODER_AXES: dict[str, dict[int, str]] = {
    "tokens": {0: "batch", 1: "beams"},
    "position": {},
    "mask": SOURCE_AXES,
    "source": SOURCE_AXES,
    "cross_keys": {0: "batch", 2: "tokens"},
    "cross_values": {0: "batch", 2: "tokens"},
    "keys": {0: "batch", 1: "beams", 3: "room"},
    "values": {0: "batch", 1: "beams", 3: "room"},
}


def empty_cache(config: Any, source: Batch, beams: int, room: int) -> Batch:
    """It has the type of what the encoder gave."""
    encoded = next(iter(source.values()))
    return {
        f"{name}.{layer}": encoded.new_zeros(
            len(encoded), beams, config.num_heads, room, config.d_kv
        )
        for layer in range(config.num_decoder_layers)
        for name in ("keys", "values")
    }


def stepwise_logits(encoder: Graph, decoder: Graph, model: Any, batch: Batch) -> Tensor:
    """Feeds the gold tokens through the cache one at a time, as decoding would."""
    tokens = model.prepare_decoder_input_ids_from_labels(batch["gold"]).int()
    mask = batch["mask"].int()
    source = encoder({"ids": batch["ids"].int(), "mask": mask}) | {"mask": mask}
    cache = empty_cache(model.config, source, 1, tokens.shape[1])
    logits = []
    for position in range(tokens.shape[1]):
        step = {"tokens": tokens[:, position, None], "position": torch.tensor([position]).int()}
        outputs = decoder(step | source | cache)
        logits.append(outputs["logits"])
        for name, stored in cache.items():
            stored[:, :, :, position] = outputs[f"new_{name}"][:, :, :, 0]
    return torch.cat(logits, 1)


def write_graphs(model: Any, for_gpu: bool, encoder_path: Path, decoder_path: Path) -> None:
    encoder = EncoderGraph(model, for_gpu)
    prompt = {name: torch.ones(2, 5, dtype=torch.int32) for name in ("ids", "mask")}
    write_graph(encoder, prompt, dict.fromkeys(prompt, SOURCE_AXES), encoder_path)

    source = encoder(prompt)
    step = {
        "tokens": torch.ones(2, 3, dtype=torch.int32),
        "position": torch.ones(1, dtype=torch.int32),
        "mask": prompt["mask"],
        **source,
        **empty_cache(model.config, source, 3, 7),
    }
    step = {name: value.contiguous() for name, value in step.items()}
    axes = {name: DECODER_AXES[name.split(".")[0]] for name in step}
    write_graph(DecoderGraph(model), step, axes, decoder_path)


def export_seq2seq(
    seq2seq: Seq2Seq,
    samples: Sequence[Example],
    typical: Sequence[Example],
    folder: Path,
    precisions: Precisions,
) -> dict[str, Any]:
    """Calibrates on `typical` and checks on `samples`. Returns its part of the manifest."""
    model, config = seq2seq.model, seq2seq.model.config

    def run_typical() -> None:
        for example in typical:
            seq2seq.teacher_forced(seq2seq.collate([example]))

    def export(variant: Variant) -> list[Check]:
        paths = [folder / variant.file(graph) for graph in ("encoder", "decoder")]
        with variant.applied():
            write_graphs(model, variant.precision == "fp16", *paths)
        encoder, decoder = map(Graph, paths)
        exported, expected = [], []
        for examples in checked_batches(samples):
            batch = seq2seq.collate(examples)
            written = batch["gold"] != NO_LABEL
            exported.append(stepwise_logits(encoder, decoder, model, batch)[written])
            expected.append(seq2seq.teacher_forced(batch).logits[written])
        return [assert_agreement(torch.cat(exported), torch.cat(expected), variant.precision)]

    return export_variants(model, run_typical, export, folder, precisions) | {
        "decoder": {
            "layers": config.num_decoder_layers,
            "heads": config.num_heads,
            "headSize": config.d_kv,
            "startId": config.decoder_start_token_id,
            "endId": config.eos_token_id,
        },
    }
