"""What the training loop needs of a model."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence

from torch import nn

from .dataset import Batch, Example


class Objective(nn.Module, ABC):
    """A model whose `forward` takes a batch and returns its loss."""

    @abstractmethod
    def collate(self, examples: Sequence[Example]) -> Batch: ...

    def new_parameters(self) -> list[nn.Parameter]:
        """Those that were added to the base, and so learn at a higher rate."""
        return []

    def scores(self, batches: Iterable[Batch]) -> dict[str, float]:
        """Dev scores, whose mean chooses the best checkpoint."""
        raise NotImplementedError
