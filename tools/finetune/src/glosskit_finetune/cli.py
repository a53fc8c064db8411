"""The `finetune` command."""

import argparse
import sys
from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any

from . import FinetuneError
from .job import Conversion, Job, Precisions
from .settings import DEFAULTS, PRESETS, PUBLISHED, Settings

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


def add_export_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-o", "--output", type=Path, required=True, help="the model folder")
    parser.add_argument("--int8", action="store_true", help="export 8-bit weights for CPUs")
    parser.add_argument(
        "--no-fp16", dest="fp16", action="store_false", help="leave out the graphs for GPUs"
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
        add_export_options(command)
        command.add_argument("--work", type=Path, help="checkpoints (default: OUTPUT.training)")
        if task in PRESETS:
            command.add_argument("--preset", choices=PRESETS[task], help="a paper's settings")
        add_settings(command, task)
    description = "a published T5 or token classifier, exported without training"
    convert = tasks.add_parser("convert", help=description, description=f"Writes {description}.")
    convert.add_argument("checkpoint", help="a name on the Hugging Face hub, or a folder")
    add_export_options(convert)
    convert.add_argument(
        "--preset",
        choices=PUBLISHED,
        help="the glosser whose prompts it follows (default: by name)",
    )
    return parser


def parse_job(arguments: Sequence[str] | None) -> Job | Conversion:
    parser = build_parser()
    namespace, encode_arguments = parser.parse_known_args(arguments)
    given = vars(namespace)
    task, output = given.pop("task"), given.pop("output").resolve()
    precisions = Precisions(given.pop("int8"), given.pop("fp16"))
    if task == "convert":
        if encode_arguments:
            parser.error(f"unrecognized arguments: {' '.join(encode_arguments)}")
        return Conversion(given["checkpoint"], given["preset"], output, precisions)
    work = given.pop("work") or output.with_name(output.name + ".training")
    preset = PRESETS.get(task, {}).get(given.pop("preset", ""), {})
    for name, value in given.items():
        if type(value) in (int, float) and not value >= LEAST.get(name, 0):
            parser.error(f"--{name.replace('_', '-')} must be at least {LEAST.get(name, 0)}")
    settings = Settings(**DEFAULTS[task] | preset | given)
    return Job(task, tuple(encode_arguments), settings, output, work.resolve(), precisions)


def main(arguments: Sequence[str] | None = None) -> None:
    job = parse_job(arguments)
    try:
        # Imported here so that --help need not wait for PyTorch.
        from .convert import convert
        from .pipeline import run

        if isinstance(job, Conversion):
            convert(job)
        else:
            run(job)
    except (FinetuneError, OSError) as error:
        sys.exit(f"finetune: {' '.join(str(error).split())}")
    except KeyboardInterrupt:
        resuming = " The same command resumes from the last checkpoint." * isinstance(job, Job)
        sys.exit(f"finetune: Stopped.{resuming}")
