"""Writes the self-contained model folder."""

import json
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
from tokenizers import Tokenizer

from .classifier import Classifier
from .classifier_export import export_classifier
from .dataset import Dataset, Example
from .job import Job, sha256
from .seq2seq import Seq2Seq
from .seq2seq_export import export_seq2seq

FORMAT_VERSION = 1
CHECKED_EXAMPLES = 15
CALIBRATION_EXAMPLES = 24
SAMPLE_TEXT = "The children are in Asunción."


def base_name(base: str) -> str:
    """A folder's name without its path, which says nothing on another machine."""
    return Path(base).resolve().name if Path(base).exists() else base


def with_older_key(part: dict[str, Any]) -> dict[str, Any]:
    """Transformers.js 2 ignores `prepend_scheme` unless `add_prefix_space` is set too."""
    if part.get("type") == "Metaspace" and part.get("prepend_scheme") != "never":
        return part | {"add_prefix_space": True}
    return part


def copy_tokenizer(source: Path, folder: Path) -> dict[str, Any]:
    """Returns a sample of its output, by which a caller's own tokenizer is checked."""
    definition = json.loads((source / "tokenizer.json").read_bytes(), object_hook=with_older_key)
    text = json.dumps(definition, ensure_ascii=False, separators=(",", ":"))
    (folder / "tokenizer.json").write_text(text, "utf-8")
    shutil.copy(source / "tokenizer_config.json", folder)
    ids = Tokenizer.from_str(text).encode(SAMPLE_TEXT, add_special_tokens=False).ids
    return {"text": SAMPLE_TEXT, "ids": ids}


def spread_over(examples: list[Example], count: int) -> list[Example]:
    return examples[:: max(1, len(examples) // count)][:count]


@contextmanager
def new_folder(output: Path) -> Iterator[Path]:
    """A folder to fill, which becomes `output` only if nothing fails."""
    output.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=output.parent, prefix=".export-") as temporary:
        folder = Path(temporary, "model")
        folder.mkdir()
        yield folder
        if output.exists():
            output.rmdir()
        folder.rename(output)


def seal(folder: Path, kind: str, base: str, details: dict[str, Any]) -> None:
    """Writes the manifest and the checksums."""
    header = {"format": "glosskit-onnx", "version": FORMAT_VERSION, "kind": kind, "base": base}
    (folder / "manifest.json").write_text(json.dumps(header | details, ensure_ascii=False), "utf-8")
    checksums = [f"{sha256(file)}  {file.name}\n" for file in sorted(folder.iterdir())]
    (folder / "SHA256SUMS").write_text("".join(checksums))


@torch.no_grad()
def export_model(
    model: Classifier | Seq2Seq, dataset: Dataset, stages: list[dict[str, Any]], job: Job
) -> None:
    examples = dataset.dev or dataset.train
    samples = spread_over(examples, CHECKED_EXAMPLES)
    samples.append(max(examples, key=lambda example: len(example["ids"])))
    typical = spread_over(dataset.train, CALIBRATION_EXAMPLES)
    with new_folder(job.output) as folder:
        if isinstance(model, Seq2Seq):
            details = export_seq2seq(model, samples, typical, folder, job.precisions)
        else:
            details = export_classifier(model, samples, typical, folder, job.precisions)
        if job.tokenizer_file.exists():
            details["tokenizerCheck"] = copy_tokenizer(job.tokenizer_folder, folder)
        base = base_name(job.settings.base)
        training = {"settings": vars(job.settings) | {"base": base}, "stages": stages}
        details |= {"training": training, "encoding": dataset.encoding}
        seal(folder, dataset.kind, base, details)
