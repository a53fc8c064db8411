"""A plain python-crfsuite tagger with the features of Pugh & Tyers (2023), to time end to end.

python tag_crfsuite.py train gua_spa_train.txt FOLDER
python tag_crfsuite.py tag FOLDER text.txt > tagged.txt
"""

import re
import sys
from pathlib import Path

import pycrfsuite  # type: ignore[import-untyped]

TASKS = ("language", "entity", "code-class")
TOKEN = re.compile(r"[@#]?\w+(?:['\u2019-]\w+)*|\S")
LONGEST_AFFIX = 5


def word_features(word: str) -> list[str]:
    lower = word.lower()
    case = "upper" if word.isupper() else "title" if word.istitle() else "lower"
    features = [f"w={lower}", f"case={case}"]
    for length in range(1, min(LONGEST_AFFIX, len(lower)) + 1):
        features += [f"p={lower[:length]}", f"s={lower[-length:]}"]
    for length in (2, 3):
        features += [f"g={lower[at : at + length]}" for at in range(len(lower) - length + 1)]
    return features


def items_of(words: list[str]) -> object:
    own = [["edge"], *map(word_features, words), ["edge"]]
    return pycrfsuite.ItemSequence(
        [
            [*own[at], *(f"-1:{f}" for f in own[at - 1]), *(f"+1:{f}" for f in own[at + 1])]
            for at in range(1, len(words) + 1)
        ]
    )


def labels_of(tag: str) -> tuple[str, str, str]:
    language, _, span = tag.partition("-")
    is_entity = language == "ne"
    return language, (span if is_entity else "") or "o", ("" if is_entity else span) or "o"


def train(corpus: Path, folder: Path) -> None:
    trainers = [pycrfsuite.Trainer(verbose=False) for _ in TASKS]
    for block in corpus.read_text(encoding="utf-8").split("\n\n"):
        rows = [line.split("\t") for line in block.splitlines() if line[:1].isdigit()]
        items = items_of([row[1] for row in rows])
        for task, trainer in enumerate(trainers):
            trainer.append(items, [labels_of(row[2])[task] for row in rows])
    folder.mkdir(parents=True, exist_ok=True)
    for name, trainer in zip(TASKS, trainers, strict=True):
        trainer.train(str(folder / name))


def tag(folder: Path, text: Path) -> None:
    taggers = [pycrfsuite.Tagger() for _ in TASKS]
    for name, tagger in zip(TASKS, taggers, strict=True):
        tagger.open(str(folder / name))
    with text.open(encoding="utf-8") as lines:
        for line in lines:
            words = TOKEN.findall(line)
            items = items_of(words)
            rows = zip(words, *(tagger.tag(items) for tagger in taggers), strict=True)
            sys.stdout.write(" ".join("/".join(row) for row in rows) + "\n")


if __name__ == "__main__":
    command, first, second = sys.argv[1:]
    {"train": train, "tag": tag}[command](Path(first), Path(second))
