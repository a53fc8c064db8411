"""Loads the pretrained model."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
import transformers
from torch import Tensor, nn

from . import FinetuneError
from .settings import Settings

transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()


@contextmanager
def loading(base: str) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        raise FinetuneError(
            f"{base} could not be loaded ({str(error).strip().splitlines()[0].strip()}). "
            "Give a model's name on the Hugging Face hub, or its folder."
        ) from error


def load_base(model_class: Any, settings: Settings) -> Any:
    # The fused attention kernels are slower on a CPU when there is dropout or a position bias.
    options = {} if torch.cuda.is_available() else {"attn_implementation": "eager"}
    config = transformers.AutoConfig.from_pretrained(settings.base)
    if not settings.dropout:
        rates = [name for name, value in vars(config).items() if type(value) is float]
        config.update({name: 0.0 for name in rates if "dropout" in name})
    if settings.from_scratch:
        model = model_class.from_config(config, **options)
    else:
        model = model_class.from_pretrained(
            settings.base, config=config, dtype=torch.float32, **options
        )
    for parent in list(model.modules()):
        for name, child in parent.named_children():
            if type(child) is nn.Dropout:
                setattr(parent, name, QuickDropout(child.p))
    return model


def load_encoder(settings: Settings) -> Any:
    """Any encoder, or the encoder half of a T5, with the parts that stay fixed marked so."""
    config = transformers.AutoConfig.from_pretrained(settings.base)
    is_half = config.is_encoder_decoder or "t5" in config.model_type
    encoder = load_base(
        transformers.AutoModelForTextEncoding if is_half else transformers.AutoModel, settings
    )
    if getattr(encoder, "pooler", None) is not None:
        encoder.pooler.requires_grad_(False)
    if not settings.train_embeddings:
        getattr(encoder, "embeddings", encoder.get_input_embeddings()).requires_grad_(False)
    layers = next(module for module in encoder.modules() if isinstance(module, nn.ModuleList))
    layers[: settings.freeze_layers].requires_grad_(False)
    return encoder


def save_tokenizer(base: str, folder: Path) -> None:
    """Writes the base's tokenizer for TypeScript to read. ByT5's needs no file."""
    with loading(base):
        tokenizer = transformers.AutoTokenizer.from_pretrained(base, trust_remote_code=False)
    shutil.rmtree(folder, ignore_errors=True)
    if isinstance(tokenizer, transformers.ByT5Tokenizer):
        return
    tokenizer.save_pretrained(folder)
    # Where its files are missing, Transformers makes a tokenizer of special tokens alone.
    is_empty = len(tokenizer) <= len(tokenizer.all_special_ids) + 1
    if is_empty or not (folder / "tokenizer.json").exists():
        raise FinetuneError(f"{base} has no tokenizer.json. Add its tokenizer's files to it.")


class QuickDropout(nn.Dropout):
    """Cuts four masks from each random number: on a CPU, drawing them is a quarter of a step."""

    def forward(self, values: Tensor) -> Tensor:
        if not self.training or self.p == 0 or values.device.type != "cpu":
            return super().forward(values)
        count = values.numel()
        bits = torch.empty(-(-count // 4), dtype=torch.int64).random_(-(2**63), None)
        kept = bits.view(torch.int16)[:count].view(values.shape) >= int((self.p - 0.5) * 2**16)
        return values * kept.to(values.dtype).div_(1 - self.p)
