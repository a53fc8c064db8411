"""The examples that `glosskit encode` wrote. Nothing here reads a corpus or tokenizes text."""

import json
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from . import FinetuneError

DATASET_VERSION = 1
NO_LABEL = -100
BATCHES_IN_POOL = 16

Example = dict[str, Any]
Batch = dict[str, Tensor]


@dataclass(frozen=True)
class Dataset:
    kind: str
    encoding: dict[str, Any]
    """What inference needs to encode text the same way. It goes into the manifest."""
    pretrain: list[Example]
    train: list[Example]
    dev: list[Example]
    new_tokens: list[dict[str, Any]]


def read_dataset(path: Path) -> Dataset:
    data = json.loads(path.read_text(encoding="utf-8"))
    if data["version"] != DATASET_VERSION:
        raise FinetuneError("glosskit and finetune are of different releases. Run `npm ci`.")
    return Dataset(
        data["kind"],
        data["encoding"],
        data["pretrain"],
        data["train"],
        data["dev"],
        data.get("newTokens", []),
    )


def padded(rows: Sequence[Sequence[int]], fill: int = 0) -> Tensor:
    width = max(map(len, rows))
    return torch.tensor([[*row, *[fill] * (width - len(row))] for row in rows])


def token_inputs(examples: Sequence[Example]) -> Batch:
    rows = [example["ids"] for example in examples]
    return {"ids": padded(rows), "mask": padded([[1] * len(row) for row in rows])}


def by_length(examples: Sequence[Example], size: int) -> list[list[Example]]:
    ordered = sorted(examples, key=lambda example: len(example["ids"]))
    return [ordered[start : start + size] for start in range(0, len(ordered), size)]


def checked_batches(examples: Sequence[Example]) -> list[list[Example]]:
    """An export is checked on a batch of one and on padded batches."""
    return [list(examples[:1]), *by_length(examples[1:], 5)]


def endless_batches(examples: Sequence[Example], size: int, seed: int) -> Iterator[list[Example]]:
    """Shuffled batches of similar length, in an order that depends on the seed alone."""
    rng = random.Random(seed)
    pool = size * BATCHES_IN_POOL
    while True:
        shuffled = rng.sample(examples, len(examples))
        batches = [
            batch
            for start in range(0, len(shuffled), pool)
            for batch in by_length(shuffled[start : start + pool], size)
        ]
        rng.shuffle(batches)
        yield from batches
