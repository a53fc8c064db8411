"""Exports a checkpoint that someone else trained. None of the checkpoint's own code is run."""

import sys
import tempfile
from pathlib import Path
from typing import Any

import torch
import transformers

from . import FinetuneError
from .base import loading, save_tokenizer
from .export import base_name, copy_tokenizer, new_folder, seal
from .job import Conversion, assert_unused
from .published_classifier import export_published_classifier
from .seq2seq import T5_FAMILY, Seq2Seq
from .seq2seq_export import export_seq2seq
from .settings import PUBLISHED

BYTE_VOCABULARY = 384
SAMPLE_LENGTH = 48
# There is no corpus, so export calibrates and checks on these.
SAMPLES = [
    "The children are in Asunción.",
    "Ana Benítez joined the United Nations in 1998, and left Paraguay for New York.",
    "Translate to German: The books are at school, but nobody has read them yet.",
    "Transcription in Turkish: çocuk-lar okul-a gel-di-ler\nTranslation in English: "
    "The children came to school.\nGlosses: ",
    "Text in Guarani: Che aha escuela pe\nTranslation in Spanish: Voy a la escuela.\n\nOutput: ",
    "Дети пришли в школу. 孩子们来到了学校。 ɛ̀ŋá tʃʰə́ (3SG.POSS=house-PL)",
]


def load_checkpoint(model_class: Any, checkpoint: str) -> Any:
    with loading(checkpoint):
        model, report = model_class.from_pretrained(
            checkpoint, dtype=torch.float32, trust_remote_code=False, output_loading_info=True
        )
    if missing := sorted(report["missing_keys"]):
        raise FinetuneError(
            f"{checkpoint} has no weights for {missing[0]}, so it is not a trained T5 or token "
            "classifier. To train it, give it as --base to gloss, codeswitch or byt5."
        )
    return model.eval()


def add_tokenizer(checkpoint: str, folder: Path) -> tuple[Any, dict[str, Any]]:
    """Returns the tokenizer and its part of the manifest."""
    with tempfile.TemporaryDirectory() as temporary:
        saved = Path(temporary, "tokenizer")
        save_tokenizer(checkpoint, saved)
        details = {"tokenizerCheck": copy_tokenizer(saved, folder)} if saved.exists() else {}
    return transformers.AutoTokenizer.from_pretrained(checkpoint, trust_remote_code=False), details


def convert_t5(job: Conversion, model_class: Any, preset: str | None, folder: Path) -> None:
    model = load_checkpoint(model_class, job.checkpoint)
    details: dict[str, Any]
    # GlossLM comes with no tokenizer.
    if model.config.vocab_size == BYTE_VOCABULARY:
        tokenizer, details = transformers.ByT5Tokenizer(), {}
    else:
        tokenizer, details = add_tokenizer(job.checkpoint, folder)
    details["encoding"] = {"tokenizer": "subwords" if details else "bytes"}
    if preset:
        details["preset"] = preset

    examples = []
    for ids in tokenizer(SAMPLES)["input_ids"]:
        written = model.generate(
            torch.tensor([ids]), max_new_tokens=SAMPLE_LENGTH, do_sample=False, num_beams=1
        )
        examples.append({"ids": ids, "target": written[0, 1:].tolist()})
    details |= export_seq2seq(Seq2Seq(model), examples, examples, folder, job.precisions)
    seal(folder, "seq2seq", base_name(job.checkpoint), details)


def convert_classifier(job: Conversion, folder: Path) -> None:
    model = load_checkpoint(transformers.AutoModelForTokenClassification, job.checkpoint)
    tokenizer, _ = add_tokenizer(job.checkpoint, folder)
    rows = tokenizer(SAMPLES, truncation=True, max_length=SAMPLE_LENGTH)["input_ids"]
    export_published_classifier(model, [{"ids": ids} for ids in rows], folder, job.precisions)


@torch.no_grad()
def convert(job: Conversion) -> None:
    assert_unused(job.output)
    with loading(job.checkpoint):
        config, _ = transformers.PreTrainedConfig.get_config_dict(job.checkpoint)
    by_name = {name: preset for preset, name in PUBLISHED.items()}
    preset = job.preset or by_name.get(job.checkpoint.lower())
    is_classifier = any("TokenClassification" in each for each in config.get("architectures") or [])
    with new_folder(job.output) as folder:
        if is_classifier and not preset:
            convert_classifier(job, folder)
        elif config.get("model_type") in T5_FAMILY:
            convert_t5(job, transformers.AutoModelForSeq2SeqLM, preset, folder)
        elif preset and "d_kv" in config:
            # A T5 that its makers wrapped in a class of their own.
            convert_t5(job, transformers.T5ForConditionalGeneration, preset, folder)
        else:
            wanted = "a T5, as --preset needs" if preset else "a T5 or a token classifier"
            raise FinetuneError(
                f"The config.json of {job.checkpoint} is missing, or is not that of {wanted}. "
                "Name another checkpoint."
            )
    print(f"Exported {job.output}", file=sys.stderr)
