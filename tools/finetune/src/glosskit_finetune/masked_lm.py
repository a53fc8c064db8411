"""The masked-language-model stage (Pugh & Tyers 2023, section 4.4)."""

from collections.abc import Sequence
from typing import Any

import torch
import transformers
from torch import Tensor, nn

from .base import load_base
from .dataset import Batch, Example, token_inputs
from .objective import Objective
from .settings import Settings

MASKED_SHARE = 0.15


class TiedHeadModel(nn.Module):
    """For an encoder that comes without a masked-language-model head, such as a T5's."""

    def __init__(self, encoder: Any) -> None:
        super().__init__()
        self.encoder = encoder
        self.projection = nn.Linear(
            encoder.config.hidden_size, encoder.get_input_embeddings().embedding_dim
        )
        nn.init.zeros_(self.projection.weight)

    def forward(self, **inputs: Tensor) -> tuple[Tensor]:
        table = self.encoder.get_input_embeddings().weight
        hidden = self.projection(self.encoder(**inputs).last_hidden_state)
        return (hidden @ table.T * table.shape[1] ** -0.5,)


def with_language_model_head(encoder: Any, settings: Settings) -> nn.Module:
    if type(encoder.config) not in transformers.MODEL_FOR_MASKED_LM_MAPPING:
        return TiedHeadModel(encoder)
    model = load_base(transformers.AutoModelForMaskedLM, settings)
    tied = model.get_output_embeddings().weight is model.get_input_embeddings().weight
    setattr(model, model.base_model_prefix, encoder)
    if tied:
        model.get_output_embeddings().weight = encoder.get_input_embeddings().weight
    return model


class MaskedLanguageModel(Objective):
    def __init__(self, encoder: Any, tokenizer: Any, settings: Settings) -> None:
        super().__init__()
        self.model = with_language_model_head(encoder, settings)
        self.encoder = encoder
        self.special_ids = torch.tensor(tokenizer.all_special_ids)
        # A T5 has sentinels instead of a mask token. With neither, this is the unknown token.
        self.mask_id: int = tokenizer.convert_tokens_to_ids(tokenizer.mask_token or "<extra_id_0>")

    def collate(self, examples: Sequence[Example]) -> Batch:
        """BERT's recipe: of the chosen tokens, 80% are masked, 10% swapped and 10% kept."""
        batch = token_inputs(examples)
        ids = batch["ids"]
        ordinary = batch["mask"].bool() & ~torch.isin(ids, self.special_ids)
        draw = torch.rand(ids.shape).masked_fill(~ordinary, 1)
        chosen = (draw < MASKED_SHARE) | (draw == draw.min())
        swaps = ids[batch["mask"].bool()][torch.randint(int(batch["mask"].sum()), ids.shape)]
        shown = torch.where(draw < 0.9 * MASKED_SHARE, swaps, ids)
        shown = shown.masked_fill(draw < 0.8 * MASKED_SHARE, self.mask_id)
        return batch | {"ids": shown, "chosen": chosen, "gold": ids[chosen]}

    def forward(self, batch: Batch) -> Tensor:
        def keep_chosen(_module: nn.Module, _inputs: Any, output: Any) -> Any:
            # Scoring the whole vocabulary at the other positions would double the cost of a step.
            output.last_hidden_state = output.last_hidden_state[batch["chosen"]][None]
            return output

        with self.encoder.register_forward_hook(keep_chosen):
            logits = self.model(input_ids=batch["ids"], attention_mask=batch["mask"])[0]
        return nn.functional.cross_entropy(logits[0].float(), batch["gold"])
