"""One run of the command, and the two folders that it writes."""

import hashlib
import json
import shutil
import subprocess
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


@dataclass(frozen=True)
class Job:
    task: str
    encode_arguments: tuple[str, ...]
    settings: Settings
    output: Path
    work: Path
    int8: bool

    @property
    def dataset_path(self) -> Path:
        return self.work / "dataset.json"

    @property
    def tokenizer_folder(self) -> Path:
        return self.work / "tokenizer"

    def claim_folders(self) -> None:
        """Refuses, before any long work, to write over anything."""
        if self.work.is_relative_to(self.output) or self.output.is_relative_to(self.work):
            raise FinetuneError("--work and -o overlap. Name two separate folders.")
        if has_files(self.output):
            raise FinetuneError(f"{self.output} is not empty. Remove it, or choose another -o.")
        if not (self.work / RUN_FILE).exists():
            if has_files(self.work):
                raise FinetuneError(f"{self.work} holds other files. Choose another --work.")
            self.work.mkdir(parents=True, exist_ok=True)
            (self.work / RUN_FILE).write_text("{}")

    def encode(self) -> None:
        """Has TypeScript encode the corpora, and checks that any checkpoint is of the same run."""
        fresh = self.work / "dataset.partial"
        command = [*glosskit_command(), "encode", self.task, *self.encode_arguments]
        command += ["-o", str(fresh)]
        if (self.tokenizer_folder / "tokenizer.json").exists():
            command += ["--tokenizer", str(self.tokenizer_folder)]
        if subprocess.run(command, check=False).returncode != 0:
            raise FinetuneError("The corpora could not be encoded: see the message above.")
        run = asdict(self.settings) | {"data": sha256(fresh)}
        earlier = json.loads((self.work / RUN_FILE).read_text())
        changed = [name for name in run if run[name] != earlier.get(name)]
        if changed and any(self.work.glob("*.pt")):
            raise FinetuneError(
                f"{self.work} holds a run that differs in: {', '.join(changed)}. "
                "Repeat that run's command to resume it, or remove the folder to start again."
            )
        (self.work / RUN_FILE).write_text(json.dumps(run, indent=2))
        fresh.replace(self.dataset_path)
