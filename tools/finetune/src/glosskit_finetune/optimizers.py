"""Builds the optimisers of a stage."""

import torch
from torch import nn
from torch.optim import Optimizer
from transformers.optimization import Adafactor

from .objective import Objective
from .settings import Settings


def hidden_matrices(model: nn.Module) -> set[nn.Parameter]:
    """The weights that Muon suits: those of the linear layers inside a stack of blocks."""
    stacks = [module for module in model.modules() if isinstance(module, nn.ModuleList)]
    return {m.weight for stack in stacks for m in stack.modules() if type(m) is nn.Linear}


def build_optimizers(model: Objective, settings: Settings) -> list[Optimizer]:
    new = set(model.new_parameters())
    matrices = hidden_matrices(model) if settings.optimizer == "muon" else set()
    trained = [parameter for parameter in model.parameters() if parameter.requires_grad]
    rate = settings.learning_rate
    groups = [
        {"params": [p for p in trained if p not in new and p not in matrices], "lr": rate},
        {"params": [p for p in trained if p in new], "lr": settings.new_learning_rate},
    ]
    if settings.optimizer == "adafactor":
        return [Adafactor(groups, lr=rate, scale_parameter=False, relative_step=False)]
    optimizers: list[Optimizer] = [torch.optim.AdamW(groups, betas=(0.9, 0.99), fused=True)]
    if hidden := [p for p in trained if p in matrices]:
        optimizers.append(torch.optim.Muon(hidden, lr=rate, adjust_lr_fn="match_rms_adamw"))
    return optimizers
