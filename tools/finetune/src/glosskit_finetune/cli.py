"""The `finetune` command."""

import argparse
import sys
from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any

from . import FinetuneError
from .job import Job
from .settings import DEFAULTS, PRESETS, Settings

TASKS = {
    "gloss": "a transformer that labels each morph with its gloss",
    "codeswitch": "a transformer that tags language, named entities and code class",
    "byt5": "a T5-family model that writes gloss lines",
}
LEAST = {"batch_size": 1, "accumulate": 1, "checkpoints": 1}


def add_settings(parser: argparse.ArgumentParser, task: str) -> None:
    for setting in fields(Settings):
        default = DEFAULTS[task].get(setting.name, setting.default)
        kind: dict[str, Any] = (
            {"action": argparse.BooleanOptionalAction}
            if isinstance(default, bool)
            else {"type": type(default), "choices": setting.metadata["choices"]}
        )
        parser.add_argument(
            "--" + setting.name.replace("_", "-"),
            default=argparse.SUPPRESS,
            help=f"{setting.metadata['help']} (default: {default})",
            **kind,
        )


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("finetune", description="Trains a model and exports it.")
    tasks = parser.add_subparsers(dest="task", required=True)
    for task, description in TASKS.items():
        command = tasks.add_parser(
            task,
            help=description,
            description=f"Trains and exports {description}. Run it again to resume.",
            usage=f"finetune {task} CORPUS... -o FOLDER [options]",
            epilog="The corpora and any other options, such as --dev, go to "
            f"`glosskit encode {task}`: see its --help.",
            allow_abbrev=False,
        )
        command.add_argument("-o", "--output", type=Path, required=True, help="the model folder")
        command.add_argument("--work", type=Path, help="checkpoints (default: OUTPUT.training)")
        command.add_argument("--int8", action="store_true", help="export 8-bit weights")
        if task in PRESETS:
            command.add_argument("--preset", choices=PRESETS[task], help="a paper's settings")
        add_settings(command, task)
    return parser


def parse_job(arguments: Sequence[str] | None) -> Job:
    parser = build_parser()
    namespace, encode_arguments = parser.parse_known_args(arguments)
    given = vars(namespace)
    task, output = given.pop("task"), given.pop("output").resolve()
    work = given.pop("work") or output.with_name(output.name + ".training")
    int8 = given.pop("int8")
    preset = PRESETS.get(task, {}).get(given.pop("preset", ""), {})
    for name, value in given.items():
        if type(value) in (int, float) and not value >= LEAST.get(name, 0):
            parser.error(f"--{name.replace('_', '-')} must be at least {LEAST.get(name, 0)}")
    settings = Settings(**DEFAULTS[task] | preset | given)
    return Job(task, tuple(encode_arguments), settings, output, work.resolve(), int8)


def main(arguments: Sequence[str] | None = None) -> None:
    job = parse_job(arguments)
    try:
        # Imported here so that --help need not wait for PyTorch.
        from .pipeline import run

        run(job)
    except (FinetuneError, OSError) as error:
        sys.exit(f"finetune: {' '.join(str(error).split())}")
    except KeyboardInterrupt:
        sys.exit("finetune: Stopped. The same command resumes from the last checkpoint.")
