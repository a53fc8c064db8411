"""Hyperparameters: each one's name, default and help, and the presets."""

from dataclasses import dataclass, field
from typing import Any


def option(default: Any, description: str, choices: tuple[str, ...] | None = None) -> Any:
    return field(default=default, metadata={"help": description, "choices": choices})


@dataclass(frozen=True)
class Settings:
    base: str = option("", "the pretrained model: a name on the Hugging Face hub, or a folder")
    from_scratch: bool = option(False, "take only the base's architecture, not its weights")
    epochs: int = option(20, "passes over the training data; 0 exports the base as it is")
    steps: int = option(0, "optimiser steps, instead of --epochs; 0 leaves it to --epochs")
    pretrain_epochs: int = option(3, "passes over the first stage's data")
    pretrain_steps: int = option(0, "optimiser steps, instead of --pretrain-epochs")
    batch_size: int = option(16, "examples in a batch, on each device")
    accumulate: int = option(1, "batches in an optimiser step")
    optimizer: str = option("adamw", "the optimiser", ("adamw", "adafactor", "muon"))
    learning_rate: float = option(1e-4, "the peak rate of the base's weights")
    new_learning_rate: float = option(2e-3, "the peak rate of heads and new embeddings")
    warmup: float = option(0.1, "the share of steps over which the rate rises; it then falls to 0")
    freeze_layers: int = option(0, "how many of a classifier's lowest layers stay fixed")
    train_embeddings: bool = option(False, "also train a classifier's pretrained embeddings")
    shortcut: bool = option(True, "let the gloss head see the morph's own embedding too")
    forget_rare: float = option(0.2, "how often a morph seen once is shown as an unknown one")
    dropout: bool = option(True, "keep the base's dropout; a short run learns more without it")
    add_characters: bool = option(True, "add the corpus's missing characters to a T5 that writes")
    precision: str = option("auto", "auto is bf16 where hardware has it", ("auto", "bf16", "fp32"))
    checkpoints: int = option(10, "how many times each stage is saved, and the last one scored")
    seed: int = option(0, "the random seed")


DEFAULTS: dict[str, dict[str, Any]] = {
    "gloss": {"base": "FacebookAI/xlm-roberta-base"},
    "codeswitch": {
        "base": "google-bert/bert-base-multilingual-cased",
        "epochs": 10,
        "pretrain_epochs": 1,
    },
    "byt5": {"base": "google/byt5-small", "learning_rate": 5e-4, "pretrain_epochs": 1},
}

# He et al. (2023), appendix A. They name no learning rate, so it is the default of Transformers.
_APPENDIX_A = {"optimizer": "adafactor", "learning_rate": 5e-5, "warmup": 0.0}
PRESETS: dict[str, dict[str, dict[str, Any]]] = {
    "gloss": {
        "he2023": _APPENDIX_A
        | {
            "batch_size": 32,
            "epochs": 40,
            "new_learning_rate": 5e-5,
            "train_embeddings": True,
            "shortcut": False,
            "forget_rare": 0.0,
        }
    },
    "byt5": {"he2023": _APPENDIX_A | {"batch_size": 4, "accumulate": 8, "epochs": 20}},
}

# Each published glosser's name on the hub. Glosskit knows their prompts by these keys.
PUBLISHED = {
    "glosslm": "lecslab/glosslm",
    "polygloss": "lecslab/polygloss-byt5-interleaved-2025-12-28",
}
