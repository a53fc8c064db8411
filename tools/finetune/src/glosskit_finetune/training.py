"""The training loop: one stage at a time, with checkpoints, on any number of devices."""

import math
import sys
import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from itertools import islice
from pathlib import Path
from statistics import mean
from typing import Any

import torch
from accelerate import Accelerator
from accelerate.utils import send_to_device
from torch import Tensor, nn
from tqdm import tqdm
from transformers import get_linear_schedule_with_warmup

from . import FinetuneError
from .dataset import Example, by_length, endless_batches
from .objective import Objective
from .optimizers import build_optimizers
from .settings import Settings


@dataclass(frozen=True)
class Stage:
    name: str
    model: Objective
    examples: Sequence[Example]
    epochs: int
    steps: int
    dev: Sequence[Example] = ()
    """With dev examples the stage ends on its best checkpoint; without, on its last."""


@dataclass
class Record:
    """How far a stage has come."""

    steps: int = 0
    seconds: float = 0
    cpuSeconds: float = 0
    bestStep: int = 0
    dev: dict[str, float] = field(default_factory=dict)


def uses_bf16(settings: Settings) -> bool:
    if settings.precision != "auto":
        return settings.precision == "bf16"
    if torch.cuda.is_available():
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def trained_weights(model: nn.Module) -> dict[str, Tensor]:
    return {name: value.detach() for name, value in model.named_parameters() if value.requires_grad}


def save_atomically(value: Any, path: Path) -> None:
    partial = path.with_suffix(".partial")
    torch.save(value, partial)
    partial.replace(path)


def load(path: Path) -> Any:
    return torch.load(path, map_location="cpu", weights_only=True)


class Trainer:
    def __init__(self, accelerator: Accelerator, settings: Settings, folder: Path) -> None:
        self.accelerator = accelerator
        self.settings = settings
        self.folder = folder

    def run(self, stage: Stage) -> dict[str, Any]:
        """Trains, resumes or reloads a stage, and leaves its result in the model."""
        result = self.folder / f"{stage.name}.pt"
        checkpoint = self.folder / f"{stage.name}-checkpoint.pt"
        best = self.folder / f"{stage.name}-best.pt"
        if not result.exists():
            record = self.train(stage, checkpoint, best)
            if self.accelerator.is_main_process:
                weights = load(best) if best.exists() else trained_weights(stage.model)
                save_atomically({"weights": weights, "record": asdict(record)}, result)
                checkpoint.unlink(missing_ok=True)
                best.unlink(missing_ok=True)
            self.accelerator.wait_for_everyone()
        saved = load(result)
        stage.model.load_state_dict(saved["weights"], strict=False)
        return {"stage": stage.name, "examples": len(stage.examples), **saved["record"]}

    def train(self, stage: Stage, checkpoint: Path, best: Path) -> Record:
        accelerator, settings = self.accelerator, self.settings
        batches_in_step = settings.accumulate * accelerator.num_processes
        batches_in_epoch = math.ceil(len(stage.examples) / settings.batch_size)
        total = stage.steps or math.ceil(stage.epochs * batches_in_epoch / batches_in_step)
        interval = math.ceil(total / settings.checkpoints)

        model = accelerator.prepare(stage.model)
        optimizers = build_optimizers(stage.model, settings)
        warmup = round(settings.warmup * total)
        schedules = [get_linear_schedule_with_warmup(each, warmup, total) for each in optimizers]
        stateful = [*optimizers, *schedules]
        record = restore(checkpoint, stage.model, stateful) if checkpoint.exists() else Record()

        batches = endless_batches(stage.examples, settings.batch_size, settings.seed)
        first = record.steps * batches_in_step + accelerator.process_index
        own_batches = islice(batches, first, None, accelerator.num_processes)
        # `None` hides the bar unless standard error is a terminal.
        hidden = None if accelerator.is_main_process else True
        with tqdm(desc=stage.name, initial=record.steps, total=total, disable=hidden) as bar:
            while record.steps < total:
                started, cpu_started = time.monotonic(), time.process_time()
                # Seeding here makes a resumed run the same as an unbroken one.
                torch.manual_seed(hash((settings.seed, record.steps, accelerator.process_index)))
                stage.model.train()
                losses = []
                for _ in range(min(interval, total - record.steps)):
                    step_batches = list(islice(own_batches, settings.accumulate))
                    losses.append(self.backward(model, stage.model, step_batches))
                    for each in stateful:
                        each.step()
                    model.zero_grad()
                    bar.set_postfix(loss=f"{losses[-1]:.3f}", refresh=False)
                    bar.update()
                record.steps += len(losses)
                if accelerator.is_main_process:
                    scores = self.keep_if_best(stage, record, best)
                    record.seconds += time.monotonic() - started
                    record.cpuSeconds += time.process_time() - cpu_started
                    save(checkpoint, stage.model, stateful, record)
                    bar.write(describe(stage, record, total, mean(losses), scores), file=sys.stderr)
                accelerator.wait_for_everyone()
        return record

    def backward(self, model: nn.Module, source: Objective, batches: list[list[Example]]) -> float:
        total = 0.0
        for examples in batches:
            batch = send_to_device(source.collate(examples), self.accelerator.device)
            with self.autocast():
                loss = model(batch) / len(batches)
            self.accelerator.backward(loss)
            total += loss.item()
        if not math.isfinite(total):
            raise FinetuneError("The loss is not finite. Lower --learning-rate.")
        nn.utils.clip_grad_norm_(model.parameters(), 1.0, foreach=True)
        return total

    def autocast(self) -> torch.autocast:
        # Not Accelerate's, which would stay wrapped around the model when it is exported.
        device = self.accelerator.device.type
        return torch.autocast(device, torch.bfloat16, enabled=uses_bf16(self.settings))

    def keep_if_best(self, stage: Stage, record: Record, best: Path) -> dict[str, float]:
        if not stage.dev:
            return {}
        model = stage.model.eval()
        batches = (
            send_to_device(model.collate(examples), self.accelerator.device)
            for examples in by_length(stage.dev, self.settings.batch_size)
        )
        with torch.no_grad(), self.autocast():
            scores = model.scores(batches)
        if not record.dev or mean(scores.values()) >= mean(record.dev.values()):
            record.dev, record.bestStep = scores, record.steps
            save_atomically(trained_weights(model), best)
        return scores


def save(path: Path, model: nn.Module, stateful: list[Any], record: Record) -> None:
    states = [each.state_dict() for each in stateful]
    state = {"weights": trained_weights(model), "states": states, "record": asdict(record)}
    save_atomically(state, path)


def restore(path: Path, model: nn.Module, stateful: list[Any]) -> Record:
    saved = load(path)
    model.load_state_dict(saved["weights"], strict=False)
    for each, state in zip(stateful, saved["states"], strict=True):
        each.load_state_dict(state)
    return Record(**saved["record"])


def describe(stage: Stage, record: Record, total: int, loss: float, dev: dict[str, float]) -> str:
    scores = "".join(f", dev {name} {score:.4f}" for name, score in dev.items())
    place = f"{stage.name}: step {record.steps} of {total}, {record.seconds:.0f} s"
    return f"{place}, loss {loss:.4f}{scores}"
