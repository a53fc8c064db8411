"""Runs a trained model in plain PyTorch, as the reference for Glosskit's benchmarks.

    python -m glosskit_finetune.peer WORK_FOLDER < request.json
    python -m glosskit_finetune.peer --tokenize < texts.json

A request has `examples` to run, `threads`, `device` and `repeats`. The answer has each example's
`outputs`, and the `seconds` of the fastest pass at the fastest of three batch sizes.
With --tokenize, the answer is the ids that Transformers' ByT5 tokenizer gives.
"""

import json
import sys
import time
from pathlib import Path
from typing import Any

import torch
import transformers
from accelerate.utils import send_to_device

from .classifier import Classifier
from .dataset import Example, by_length, read_dataset, token_inputs
from .job import RUN_FILE
from .pipeline import build_model
from .seq2seq import Seq2Seq
from .settings import Settings
from .training import load

BATCH_SIZES = (8, 16, 32)


def load_trained(work: Path) -> Classifier | Seq2Seq:
    run = json.loads((work / RUN_FILE).read_text())
    settings = Settings(**{name: value for name, value in run.items() if name != "data"})
    model = build_model(
        read_dataset(work / "dataset.json"), settings, work / "tokenizer/tokenizer.json"
    )
    model.load_state_dict(load(work / "train.pt")["weights"], strict=False)
    (model.model if isinstance(model, Seq2Seq) else model.encoder).set_attn_implementation(None)
    return model.eval()


def answer(model: Classifier | Seq2Seq, examples: list[Example], device: str) -> list[Any]:
    """For each example, its labels by head or the tokens that `generate` writes."""
    if isinstance(model, Classifier):
        batch = send_to_device(model.collate(examples), device)
        return list(zip(*model.predict(batch), strict=True))
    batch = send_to_device(token_inputs(examples), device)
    rows = model.model.generate(
        input_ids=batch["ids"],
        attention_mask=batch["mask"],
        max_new_tokens=examples[0]["maxLength"],
        do_sample=False,
        num_beams=1,
    )[:, 1:].tolist()
    end = model.model.config.eos_token_id
    return [row[: row.index(end) + 1] if end in row else row for row in rows]


@torch.inference_mode()
def run_peer(model: Classifier | Seq2Seq, request: dict[str, Any]) -> dict[str, Any]:
    torch.set_num_threads(request["threads"])
    device = request["device"]
    model.to(device)
    examples = [example | {"index": i} for i, example in enumerate(request["examples"])]
    outputs: list[Any] = [None] * len(examples)
    timings = []
    for size in BATCH_SIZES * request["repeats"] or BATCH_SIZES[-1:]:
        started = time.perf_counter()
        for batch in by_length(examples, size):
            for example, output in zip(batch, answer(model, batch, device), strict=True):
                outputs[example["index"]] = output
        timings.append(time.perf_counter() - started)
    return {"outputs": outputs, "seconds": min(timings)}


if __name__ == "__main__":
    given = json.load(sys.stdin)
    if sys.argv[1] == "--tokenize":
        json.dump(transformers.ByT5Tokenizer()(given)["input_ids"], sys.stdout)
    else:
        json.dump(run_peer(load_trained(Path(sys.argv[1])), given), sys.stdout)
