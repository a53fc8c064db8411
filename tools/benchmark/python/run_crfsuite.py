"""Times python-crfsuite on one job. ../src/crf/protocol.ts describes the job and the report.

Python's own work is left off the clock: sequences become C++ objects before they are timed.
"""

import json
import resource
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pycrfsuite  # type: ignore[import-untyped]

ITEM_SEPARATOR = "\x1f"
TAGGING_PASSES = 9

Times = dict[str, float]


def now() -> Times:
    return {"wall": time.perf_counter(), "cpu": time.process_time()}


def minus(a: Times, b: Times) -> Times:
    return {clock: a[clock] - b[clock] for clock in a}


def parse(line: str) -> tuple[Any, list[str]]:
    rows = [item.split("\t") for item in line.rstrip("\n").split(ITEM_SEPARATOR)]
    return pycrfsuite.ItemSequence([row[1:] for row in rows]), [row[0] for row in rows]


class TimedTrainer(pycrfsuite.BaseTrainer):  # type: ignore[misc]
    """Notes the time and the objective at each iteration."""

    def __init__(self) -> None:
        super().__init__(algorithm="lbfgs")
        self.origin = now()
        self.features = 0
        self.iterations: list[dict[str, float]] = []

    def message(self, message: str) -> None:
        name, _, value = message.partition(": ")
        if name == "Number of features":
            self.features = int(value)
        elif name == "Loss":
            self.iterations.append({**minus(now(), self.origin), "objective": float(value)})


def train(job: dict[str, Any], model: str) -> dict[str, Any]:
    trainer = TimedTrainer()
    trainer.set_params(
        {
            "c1": job["l1"],
            "c2": job["l2"],
            "feature.possible_transitions": job["allTransitions"],
            "max_iterations": job["maxIterations"],
        }
    )
    elapsed = minus(now(), trainer.origin)
    with Path(job["train"]).open(encoding="utf-8") as lines:
        for line in lines:
            items, labels = parse(line)
            trainer.origin = minus(now(), elapsed)
            trainer.append(items, labels)
            elapsed = minus(now(), trainer.origin)
    trainer.train(model)
    units_per_megabyte = 2**20 if sys.platform == "darwin" else 2**10
    return {
        "features": trainer.features,
        "iterations": trainer.iterations,
        "training": minus(now(), trainer.origin),
        "peakMegabytes": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / units_per_megabyte,
    }


def time_tagging(model: str, path: str) -> dict[str, Any]:
    tagger = pycrfsuite.Tagger()
    tagger.open(model)
    lines = Path(path).read_text(encoding="utf-8").split("\n")[:-1]

    def time_line(tag: Callable[[Any], object], line: str) -> float:
        items, _ = parse(line)
        start = time.perf_counter()
        tag(items)
        return time.perf_counter() - start

    def total(tag: Callable[[Any], object]) -> float:
        passes = [[time_line(tag, line) for line in lines] for _ in range(TAGGING_PASSES)]
        return sum(float(statistics.median(times)) for times in zip(*passes, strict=True))

    return {
        "best": total(tagger.tag),
        "withProbability": total(lambda items: tagger.probability(tagger.tag(items))),
        "labels": [label for line in lines for label in tagger.tag(parse(line)[0])],
    }


def main() -> None:
    job = json.loads(sys.argv[1])
    with tempfile.TemporaryDirectory() as folder:
        model = str(Path(folder) / "model.crfsuite")
        report = train(job, model)
        if "dev" in job:
            report["tagging"] = time_tagging(model, job["dev"])
    print(json.dumps(report))


if __name__ == "__main__":
    main()
