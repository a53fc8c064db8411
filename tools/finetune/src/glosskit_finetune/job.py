"""One run of the command, and the two folders that it writes."""

import hashlib
import json
import shutil
import subprocess
import sys
from dataclasses import asdict, dataclass
from pathlib import Path

from . import FinetuneError
from .settings import Settings

CHECKOUT_CLI = Path(__file__).resolve().parents[4] / "packages/cli/bin/glosskit.js"
RUN_FILE = "glosskit-run.json"


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def glosskit_command() -> list[str]:
    node, installed = shutil.which("node"), shutil.which("glosskit")
    if node and (CHECKOUT_CLI.parents[1] / "dist").exists():
        return [node, str(CHECKOUT_CLI)]
    if installed:
        return [installed]
    raise FinetuneError("The glosskit command was not found. Run `npm ci` in the repository.")


def has_files(folder: Path) -> bool:
    return folder.exists() and any(folder.iterdir())


def assert_unused(output: Path) -> None:
    if has_files(output):
        raise FinetuneError(f"{output} is not empty. Remove it, or choose another -o.")


@dataclass(frozen=True)
class Precisions:
    int8: bool
    """Whether the graphs for CPUs are in int8 rather than fp32."""
    fp16: bool
    """Whether there are graphs for GPUs too."""


@dataclass(frozen=True)
class Conversion:
    checkpoint: str
    preset: str | None
    output: Path
    precisions: Precisions


@dataclass(frozen=True)
class Job:
    task: str
    encode_arguments: tuple[str, ...]
    settings: Settings
    output: Path
    work: Path
    precisions: Precisions

    @property
    def dataset_path(self) -> Path:
        return self.work / "dataset.json"

    @property
    def tokenizer_folder(self) -> Path:
        return self.work / "tokenizer"

    @property
    def tokenizer_file(self) -> Path:
        """ByT5 has none."""
        return self.tokenizer_folder / "tokenizer.json"

    def claim_folders(self) -> None:
        """Refuses, before any long work, to write over anything."""
        if self.work.is_relative_to(self.output) or self.output.is_relative_to(self.work):
            raise FinetuneError("--work and -o overlap. Name two separate folders.")
        assert_unused(self.output)
        if not (self.work / RUN_FILE).exists():
            if has_files(self.work):
                raise FinetuneError(f"{self.work} holds other files. Choose another --work.")
            self.work.mkdir(parents=True, exist_ok=True)
            (self.work / RUN_FILE).write_text("{}")

    def encode_draft(self, *options: str, quiet: bool = False) -> Path:
        """Has TypeScript encode the corpora. `quiet` hides its messages unless it fails."""
        draft = self.work / "dataset.partial"
        draft.unlink(missing_ok=True)
        command = [*glosskit_command(), "encode", self.task, *self.encode_arguments, *options]
        messages = subprocess.PIPE if quiet else None
        result = subprocess.run([*command, "-o", draft], stderr=messages, text=True, check=False)
        if result.returncode != 0:
            sys.stderr.write(result.stderr or "")
            raise FinetuneError("The corpora could not be encoded: see the message above.")
        return draft

    def encode(self) -> None:
        """Writes the dataset, and checks that any checkpoint is of the same run."""
        has_file = self.tokenizer_file.exists()
        fresh = self.encode_draft(*(["--tokenizer", str(self.tokenizer_folder)] * has_file))
        run = asdict(self.settings) | {"data": sha256(fresh)}
        earlier = json.loads((self.work / RUN_FILE).read_text())
        changed = [name for name in earlier if run.get(name) != earlier[name]]
        if changed and any(self.work.glob("*.pt")):
            raise FinetuneError(
                f"{self.work} holds a run that differs in: {', '.join(changed)}. "
                "Repeat that run's command to resume it, or remove the folder to start again."
            )
        (self.work / RUN_FILE).write_text(json.dumps(run, indent=2))
        fresh.replace(self.dataset_path)
