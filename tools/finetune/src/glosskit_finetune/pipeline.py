"""Encodes, trains and exports."""

import sys
from pathlib import Path

import torch
import transformers
from accelerate import Accelerator, DistributedDataParallelKwargs

from . import FinetuneError
from .base import load_encoder, save_tokenizer
from .classifier import Classifier
from .dataset import Dataset, read_dataset
from .export import export_model
from .job import Job
from .masked_lm import MaskedLanguageModel
from .objective import Objective
from .seq2seq import Seq2Seq, load_t5
from .settings import Settings
from .training import Stage, Trainer
from .vocabulary import add_characters, text_of

WHOLE_SENTENCES = 100_000


def build_model(dataset: Dataset, settings: Settings, tokenizer_file: Path) -> Classifier | Seq2Seq:
    torch.manual_seed(settings.seed)
    if dataset.kind == "seq2seq":
        return Seq2Seq(load_t5(settings, tokenizer_file), settings.from_scratch)
    encoder = load_encoder(settings)
    # RoBERTa's first two positions are reserved.
    limit = getattr(encoder.config, "max_position_embeddings", sys.maxsize) - 2
    if dataset.encoding["maxTokens"] > limit:
        raise FinetuneError(f"{settings.base} takes shorter input. Add --max-tokens {limit}.")
    return Classifier(encoder, dataset, settings)


def first_stage(model: Classifier | Seq2Seq, dataset: Dataset, settings: Settings) -> Stage:
    objective: Objective = model
    if isinstance(model, Classifier) and dataset.kind == "word-tagger":
        tokenizer = transformers.AutoTokenizer.from_pretrained(settings.base)
        objective = MaskedLanguageModel(model.encoder, tokenizer, settings)
    epochs, steps = settings.pretrain_epochs, settings.pretrain_steps
    return Stage("pretrain", objective, dataset.pretrain, epochs, steps)


def extend_vocabulary(job: Job) -> None:
    # With no tokenizer named, the text is encoded as bytes, so no character is lost.
    draft = job.encode_draft("--max-tokens", str(WHOLE_SENTENCES), quiet=True)
    if added := add_characters(job.tokenizer_file, text_of(read_dataset(draft).train)):
        print(f"Added to the vocabulary: {' '.join(added)}", file=sys.stderr)


def run(job: Job) -> None:
    settings = job.settings
    accelerator = Accelerator(
        cpu=not torch.accelerator.is_available(),
        kwargs_handlers=[DistributedDataParallelKwargs(find_unused_parameters=True)],
    )
    if accelerator.is_main_process:
        job.claim_folders()
        save_tokenizer(settings.base, job.tokenizer_folder)
        if job.task == "byt5" and settings.add_characters and job.tokenizer_file.exists():
            extend_vocabulary(job)
        job.encode()
    accelerator.wait_for_everyone()

    dataset = read_dataset(job.dataset_path)
    model = build_model(dataset, settings, job.tokenizer_file)
    trainer = Trainer(accelerator, settings, job.work)
    stages = [trainer.run(first_stage(model, dataset, settings))] if dataset.pretrain else []
    main = Stage("train", model, dataset.train, settings.epochs, settings.steps, dataset.dev)
    stages.append(trainer.run(main))
    accelerator.end_training()

    if accelerator.is_main_process:
        export_model(model.cpu().eval(), dataset, stages, job)
        print(f"Exported {job.output}", file=sys.stderr)
