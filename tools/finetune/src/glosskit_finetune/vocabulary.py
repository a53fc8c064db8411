"""Gives a T5 with a subword vocabulary the characters that it lacks."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import torch
from tokenizers import Tokenizer

from .dataset import Example

FIRST_BYTE = 3
"""ByT5's first ids are padding, end of sequence and unknown."""


def text_of(examples: Iterable[Example]) -> str:
    """The prompts and targets of examples that were encoded as bytes."""
    ids = (each for example in examples for each in (*example["ids"], *example["target"]))
    return bytes(each - FIRST_BYTE for each in ids if each >= FIRST_BYTE).decode()


def add_characters(tokenizer_file: Path, text: str) -> list[str]:
    """Appends a token for each character that would be read as unknown, and returns those."""
    tokenizer = Tokenizer.from_file(str(tokenizer_file))
    definition = json.loads(tokenizer_file.read_bytes())
    model = definition["model"]
    if model["type"] != "Unigram":
        return []
    if tokenizer.normalizer:
        text = tokenizer.normalizer.normalize_str(text)
    missing = [each for each in sorted(set(text)) if model["unk_id"] in tokenizer.encode(each).ids]
    if not missing:
        return []
    rarest = min(score for _, score in model["vocab"])
    # A token's id is its place in the list, so any that come after the list must join it first.
    later = map(tokenizer.id_to_token, range(len(model["vocab"]), tokenizer.get_vocab_size()))
    model["vocab"] += [[token, rarest] for token in (*later, *missing)]
    tokenizer_file.write_text(json.dumps(definition, ensure_ascii=False), "utf-8")
    return missing


@torch.no_grad()
def add_embeddings(model: Any, known: int, size: int) -> None:
    """Draws the rows from `known` to `size` from the spread of the pretrained ones."""
    if size > model.config.vocab_size:
        model.resize_token_embeddings(size, mean_resizing=False)
    for layer in (model.get_input_embeddings(), model.get_output_embeddings()):
        spread, centre = torch.std_mean(layer.weight[:known], 0)
        layer.weight[known:size] = centre + spread * torch.randn(size - known, len(centre))
