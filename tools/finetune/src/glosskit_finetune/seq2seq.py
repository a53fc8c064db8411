"""A T5-family model that writes a gloss line (He et al. 2023, section 3.2)."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import transformers
from tokenizers import Tokenizer
from torch import Tensor, nn

from . import FinetuneError
from .base import load_base
from .dataset import NO_LABEL, Batch, Example, padded, token_inputs
from .objective import Objective
from .settings import Settings
from .vocabulary import add_embeddings

T5_FAMILY = ("t5", "mt5", "umt5")


def load_t5(settings: Settings, tokenizer_file: Path) -> Any:
    """The base, with an embedding for each token that was added to its tokenizer."""
    if transformers.AutoConfig.from_pretrained(settings.base).model_type not in T5_FAMILY:
        raise FinetuneError(f"{settings.base} is not a T5. Choose a ByT5, mT5 or T5 as --base.")
    model = load_base(transformers.AutoModelForSeq2SeqLM, settings)
    if tokenizer_file.exists():
        known = len(transformers.AutoTokenizer.from_pretrained(settings.base))
        add_embeddings(model, known, Tokenizer.from_file(str(tokenizer_file)).get_vocab_size())
    return model


class Seq2Seq(Objective):
    def __init__(self, model: Any, from_scratch: bool = False) -> None:
        super().__init__()
        self.model = model
        self.from_scratch = from_scratch

    def new_parameters(self) -> list[nn.Parameter]:
        """Untrained token embeddings and position biases have far to move."""
        tables = [each.weight for each in self.modules() if isinstance(each, nn.Embedding)]
        return tables if self.from_scratch else []

    def collate(self, examples: Sequence[Example]) -> Batch:
        gold = padded([example["target"] for example in examples], NO_LABEL)
        return token_inputs(examples) | {"gold": gold}

    def teacher_forced(self, batch: Batch) -> transformers.utils.ModelOutput:
        return self.model(
            input_ids=batch["ids"],
            attention_mask=batch["mask"],
            labels=batch["gold"],
            use_cache=False,
        )

    def forward(self, batch: Batch) -> Tensor:
        return self.teacher_forced(batch).loss

    def scores(self, batches: Iterable[Batch]) -> dict[str, float]:
        right = total = 0
        for batch in batches:
            right += int((self.teacher_forced(batch).logits.argmax(-1) == batch["gold"]).sum())
            total += int((batch["gold"] != NO_LABEL).sum())
        return {"nextToken": right / total}
