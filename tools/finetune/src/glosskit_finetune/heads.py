"""Output layers: independent labels, or a linear-chain CRF over BIO tags."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from .dataset import NO_LABEL

IMPOSSIBLE = -1e4
Rows = Sequence[Sequence[int]]


class LinearHead(nn.Linear):
    def __init__(self, width: int, labels: Sequence[str | None]) -> None:
        super().__init__(width, len(labels))
        nn.init.normal_(self.weight, std=0.005)
        self.labels = labels

    def loss(self, scores: Tensor, gold: Tensor, present: Tensor) -> Tensor:
        return nn.functional.cross_entropy(scores.flatten(0, 1), gold.flatten(), reduction="sum")

    def decode(self, scores: Tensor) -> list[int]:
        """The best labels for one sequence."""
        return scores.argmax(-1).tolist()

    def score(self, predicted: Rows, gold: Rows) -> float:
        """Accuracy."""
        right = [
            guess == label
            for guesses, labels in zip(predicted, gold, strict=True)
            for guess, label in zip(guesses, labels, strict=True)
            if label != NO_LABEL
        ]
        return sum(right) / max(1, len(right))


class CrfHead(LinearHead):
    def __init__(
        self, width: int, labels: Sequence[str], follows: Sequence[Sequence[bool]]
    ) -> None:
        """`follows[a][b]` says whether label `b` may come after label `a`."""
        super().__init__(width, labels)
        self.learnt_transitions = nn.Parameter(torch.zeros(len(labels), len(labels)))
        self.register_buffer("allowed", torch.tensor(follows), persistent=False)

    def transitions(self) -> Tensor:
        return self.learnt_transitions.masked_fill(~self.allowed, IMPOSSIBLE)

    def log_partition(self, scores: Tensor, present: Tensor) -> Tensor:
        transitions = self.transitions()
        alpha = scores[:, 0]
        for position in range(1, scores.shape[1]):
            extended = (alpha[:, :, None] + transitions).logsumexp(1) + scores[:, position]
            alpha = torch.where(present[:, position, None], extended, alpha)
        return alpha.logsumexp(1)

    def loss(self, scores: Tensor, gold: Tensor, present: Tensor) -> Tensor:
        """A missing label is summed over, so it is not mistaken for "outside"."""
        labels = torch.arange(scores.shape[2], device=scores.device)
        agrees = (gold[:, :, None] == labels) | (gold[:, :, None] == NO_LABEL)
        agreeing = scores.masked_fill(~agrees, IMPOSSIBLE)
        return (self.log_partition(scores, present) - self.log_partition(agreeing, present)).sum()

    def decode(self, scores: Tensor) -> list[int]:
        transitions = self.transitions()
        # A sequence starts as if after "outside", which is label 0.
        best = scores[0].masked_fill(~self.allowed[0], IMPOSSIBLE)
        pointers = []
        for row in scores[1:]:
            best, previous = (best[:, None] + transitions).max(0)
            best = best + row
            pointers.append(previous)
        path = [int(best.argmax())]
        for previous in reversed(pointers):
            path.append(int(previous[path[-1]]))
        return path[::-1]

    def spans(self, path: Sequence[int]) -> set[tuple[int, int, int]]:
        found: list[tuple[int, int, int]] = []
        for position, label in enumerate(path):
            if found and not self.allowed[0, label]:
                found[-1] = (found[-1][0], position, found[-1][2])
            elif label != 0:
                found.append((position, position, label))
        return set(found)

    def score(self, predicted: Rows, gold: Rows) -> float:
        """Exact-span F1 over the fully labelled sequences."""
        pairs = [
            (self.spans(guesses), self.spans(labels))
            for guesses, labels in zip(predicted, gold, strict=True)
            if NO_LABEL not in labels
        ]
        right = sum(len(guessed & true) for guessed, true in pairs)
        return 2 * right / max(1, sum(len(guessed) + len(true) for guessed, true in pairs))
