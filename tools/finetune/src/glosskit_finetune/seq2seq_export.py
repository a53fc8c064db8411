"""Exports a T5 as an encoder and a decoder, and checks them against Transformers' own model."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from .dataset import NO_LABEL, Batch, Example, by_length
from .graphs import Graph, assert_agreement, quantize_in_blocks, write_graph
from .seq2seq import Seq2Seq
from .t5_graphs import DecoderGraph, EncoderGraph

SOURCE_AXES = {0: "batch", 1: "tokens"}
DECODER_AXES: dict[str, dict[int, str]] = {
    "tokens": {0: "batch", 1: "beams"},
    "position": {},
    "mask": SOURCE_AXES,
    "cross_keys": {0: "batch", 2: "tokens"},
    "cross_values": {0: "batch", 2: "tokens"},
    "keys": {0: "batch", 1: "beams", 3: "room"},
    "values": {0: "batch", 1: "beams", 3: "room"},
}


def empty_cache(config: Any, batch: int, beams: int, room: int) -> Batch:
    return {
        f"{name}.{layer}": torch.zeros(batch, beams, config.num_heads, room, config.d_kv)
        for layer in range(config.num_decoder_layers)
        for name in ("keys", "values")
    }


def stepwise_logits(encoder: Graph, decoder: Graph, model: Any, batch: Batch) -> Tensor:
    """Feeds the gold tokens through the cache one at a time, as decoding would."""
    tokens = model.prepare_decoder_input_ids_from_labels(batch["gold"]).int()
    mask = batch["mask"].int()
    source = encoder({"ids": batch["ids"].int(), "mask": mask}) | {"mask": mask}
    cache = empty_cache(model.config, len(tokens), 1, tokens.shape[1])
    logits = []
    for position in range(tokens.shape[1]):
        step = {"tokens": tokens[:, position, None], "position": torch.tensor([position]).int()}
        outputs = decoder(step | source | cache)
        logits.append(outputs["logits"])
        for name, stored in cache.items():
            stored[:, :, :, position] = outputs[f"new_{name}"][:, :, :, 0]
    return torch.cat(logits, 1)


def export_seq2seq(
    seq2seq: Seq2Seq, samples: Sequence[Example], folder: Path, int8: bool
) -> dict[str, Any]:
    """Returns its part of the manifest."""
    model, config = seq2seq.model, seq2seq.model.config
    encoder_module = EncoderGraph(model)
    source = {name: torch.ones(2, 5, dtype=torch.int32) for name in ("ids", "mask")}
    axes = dict.fromkeys(source, SOURCE_AXES)
    write_graph(encoder_module, source, axes, folder / "encoder.onnx")

    step = {
        "tokens": torch.ones(2, 3, dtype=torch.int32),
        "position": torch.ones(1, dtype=torch.int32),
        "mask": source["mask"],
        **encoder_module(source),
        **empty_cache(config, 2, 3, 7),
    }
    step = {name: value.contiguous() for name, value in step.items()}
    axes = {name: DECODER_AXES[name.split(".")[0]] for name in step}
    write_graph(DecoderGraph(model), step, axes, folder / "decoder.onnx")
    if int8:
        quantize_in_blocks(folder / "encoder.onnx")
        quantize_in_blocks(folder / "decoder.onnx")

    encoder, decoder = Graph(folder / "encoder.onnx"), Graph(folder / "decoder.onnx")
    exported, expected = [], []
    for examples in [list(samples[:1]), *by_length(samples[1:], 5)]:
        batch = seq2seq.collate(examples)
        written = batch["gold"] != NO_LABEL
        exported.append(stepwise_logits(encoder, decoder, model, batch)[written])
        expected.append(seq2seq.teacher_forced(batch).logits[written])
    return {
        "checks": [assert_agreement(torch.cat(exported), torch.cat(expected), int8)],
        "decoder": {
            "layers": config.num_decoder_layers,
            "heads": config.num_heads,
            "headSize": config.d_kv,
            "startId": config.decoder_start_token_id,
            "endId": config.eos_token_id,
        },
    }
