"""An encoder with one head for each task, which labels morphs or words."""

from collections.abc import Iterable, Sequence
from typing import Any

import torch
from torch import Tensor, nn

from .dataset import NO_LABEL, Batch, Dataset, Example, padded, token_inputs
from .heads import CrfHead, LinearHead
from .objective import Objective
from .settings import Settings

INPUTS = ("ids", "mask", "roles", "starts", "ends")
ROLES = 3


class MorphEmbeddings(nn.Module):
    """Extends the vocabulary with morphs, in their own table so that the base's can stay fixed."""

    def __init__(self, pretrained: Tensor, dataset: Dataset) -> None:
        super().__init__()
        self.first_id: int = dataset.encoding["firstMorphId"]
        pieces = [torch.tensor(token["pieces"]) for token in dataset.new_tokens]
        means = torch.stack([pretrained[ids].mean(0) for ids in pieces])
        # Stored at unit scale, so that one learning rate suits every base.
        self.scale = float(pretrained[:: max(1, len(pretrained) // 4096)].std())
        self.morphs = nn.Parameter(means / self.scale + 0.3 * torch.randn_like(means))
        self.roles = nn.Parameter(torch.zeros(ROLES, means.shape[1]))
        rare = torch.tensor([token["count"] == 1 for token in dataset.new_tokens])
        self.rare_ids = rare.nonzero()[:, 0] + self.first_id

    def forward(self, pretrained: nn.Module, ids: Tensor, roles: Tensor) -> Tensor:
        is_morph = ids >= self.first_id
        morphs = nn.functional.embedding((ids - self.first_id).clamp(min=0), self.morphs)
        subwords = pretrained(ids.masked_fill(is_morph, 0))
        embedded = torch.where(is_morph[:, :, None], morphs * self.scale, subwords)
        return embedded + nn.functional.embedding(roles, self.roles) * self.scale

    def forget_rare(self, ids: Tensor, share: float) -> Tensor:
        """The first morph id stands for unknown morphs, and is learnt only through this."""
        forgotten = torch.isin(ids, self.rare_ids) & (torch.rand(ids.shape) < share)
        return ids.masked_fill(forgotten, self.first_id)


class Classifier(Objective):
    def __init__(self, encoder: Any, dataset: Dataset, settings: Settings) -> None:
        super().__init__()
        self.encoder = encoder
        self.settings = settings
        table = encoder.get_input_embeddings().weight.detach()
        self.morphs = MorphEmbeddings(table, dataset) if dataset.new_tokens else None
        width = encoder.config.hidden_size
        self.shortcut = bool(dataset.new_tokens) and settings.shortcut and table.shape[1] == width
        self.dropout = nn.Dropout(0.1)
        heads = dataset.encoding["heads"]
        self.names: list[str] = [head["name"] for head in heads]
        self.heads = nn.ModuleList(
            CrfHead(width, head["labels"], head["follows"])
            if "follows" in head
            else LinearHead(width, head["labels"])
            for head in heads
        )

    def new_parameters(self) -> list[nn.Parameter]:
        return [*self.heads.parameters(), *(self.morphs.parameters() if self.morphs else [])]

    def collate(self, examples: Sequence[Example]) -> Batch:
        batch = token_inputs(examples)
        for name in ("roles", "starts", "ends"):
            batch[name] = padded([example[name] for example in examples])
        batch["gold"] = torch.stack(
            [
                padded([example["labels"][head] for example in examples], NO_LABEL)
                for head in range(len(self.heads))
            ]
        )
        if self.training and self.morphs:
            batch["ids"] = self.morphs.forget_rare(batch["ids"], self.settings.forget_rare)
        return batch

    def label_scores(
        self, ids: Tensor, mask: Tensor, roles: Tensor, starts: Tensor, ends: Tensor
    ) -> list[Tensor]:
        """For each head, the scores of each unit: the mean of its tokens from start to end."""
        table = self.encoder.get_input_embeddings()
        embedded = self.morphs(table, ids, roles) if self.morphs else table(ids)
        hidden = self.encoder(inputs_embeds=embedded, attention_mask=mask).last_hidden_state
        if self.shortcut:
            hidden = hidden + nn.functional.layer_norm(embedded, embedded.shape[-1:])
        positions = torch.arange(ids.shape[1], device=ids.device, dtype=starts.dtype)
        inside = ((positions >= starts[:, :, None]) & (positions < ends[:, :, None])).float()
        units = self.dropout(inside / inside.sum(2, keepdim=True).clamp(min=1) @ hidden)
        return [head(units).float() for head in self.heads]

    def forward(self, batch: Batch) -> Tensor:
        scores = self.label_scores(*(batch[name] for name in INPUTS))
        present = batch["ends"] > 0
        parts = zip(self.heads, scores, batch["gold"], strict=True)
        return sum(head.loss(rows, gold, present) for head, rows, gold in parts) / present.sum()

    def predict(self, batch: Batch) -> list[list[list[int]]]:
        """Labels by head, example and unit."""
        scores = self.label_scores(*(batch[name] for name in INPUTS))
        lengths = (batch["ends"] > 0).sum(1).tolist()
        return [
            [head.decode(row[:length]) for row, length in zip(rows, lengths, strict=True)]
            for head, rows in zip(self.heads, scores, strict=True)
        ]

    def scores(self, batches: Iterable[Batch]) -> dict[str, float]:
        predicted: list[list[list[int]]] = [[] for _ in self.heads]
        gold: list[list[list[int]]] = [[] for _ in self.heads]
        for batch in batches:
            for head, paths in enumerate(self.predict(batch)):
                predicted[head] += paths
                rows = zip(batch["gold"][head].tolist(), paths, strict=True)
                gold[head] += [row[: len(path)] for row, path in rows]
        results = zip(self.names, self.heads, predicted, gold, strict=True)
        return {name: head.score(guesses, labels) for name, head, guesses, labels in results}
