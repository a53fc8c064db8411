"""A tiny ByT5 that knows one corpus by heart, in the prompts of GlossLM and of PolyGloss.

`python tests/tiny_glossers.py FOLDER` writes the one that the Jest tests keep in fixtures/neural.
"""

import json
import random
import re
import sys
import tempfile
from itertools import product
from pathlib import Path

import torch
import transformers
from tiny import GLOSSED, make_base

from glosskit_finetune.cli import main
from glosskit_finetune.seq2seq import Seq2Seq

STEPS = 900
UNSEEN = {"t": "Okullar büyük.", "m": "okul-lAr büyük", "g": "school-PL big", "l": "Big schools."}


def sentences():
    for block in Path(GLOSSED).read_text("utf-8").strip().split("\n\n"):
        yield {line[1]: line[3:] for line in block.splitlines()}


def interleaved(sentence):
    glosses, morphs = (re.split("([-= ])", sentence[line]) for line in "gm")
    pairs = enumerate(zip(glosses, morphs, strict=True))
    return "".join(morph if i % 2 else f"{gloss}({morph})" for i, (gloss, morph) in pairs)


def prompts_and_targets(sentence):
    for is_segmented, translation in product((True, False), (sentence["l"], None)):
        source = sentence["m" if is_segmented else "t"]
        yield (
            "Provide the glosses for the following transcription in Turkish.\n\n"
            f"Transcription in Turkish: {source}\n"
            f"Transcription segmented: {'yes' if is_segmented else 'no'}\n"
            + (f"Translation in English: {translation}\n" if translation else "")
            + "Glosses: ",
            sentence["g"],
        )
        text = (
            f"for the following text in Turkish.\n\nText in Turkish: {source}\n"
            f"Translation in English: {translation}\n\n"
        )
        if is_segmented:
            yield f"Predict the glosses {text}Glosses: ", sentence["g"]
        else:
            task = "Predict the glosses and morphological segmentation (in parentheses)"
            yield f"{task} {text}Output: ", interleaved(sentence)


def train(base, pairs):
    tokenizer = transformers.ByT5Tokenizer()
    examples = [{"ids": tokenizer.encode(a), "target": tokenizer.encode(b)} for a, b in pairs]
    model = Seq2Seq(transformers.AutoModelForSeq2SeqLM.from_pretrained(base))
    optimizer = torch.optim.AdamW(model.parameters(), 0.01, betas=(0.9, 0.99))
    schedule = transformers.get_linear_schedule_with_warmup(optimizer, STEPS // 10, STEPS)
    random.seed(0)
    for _ in range(STEPS):
        model(model.collate(random.sample(examples, 4))).backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimizer.step()
        schedule.step()
        model.zero_grad()
    return model.model.eval()


def reference(model, prompts):
    """What `generate` writes for each prompt, with the beams of either glosser."""
    for prompt, beams in product(prompts, (2, 3)):
        ids = transformers.ByT5Tokenizer().encode(prompt)
        written = model.generate(torch.tensor([ids]), max_new_tokens=100, num_beams=beams)
        yield {"ids": ids, "beams": beams, "output": written[0, 1:].tolist()}


def write_fixtures(folder):
    pairs = [pair for sentence in sentences() for pair in prompts_and_targets(sentence)]
    prompts = [prompt for prompt, _ in [*pairs[::13], *prompts_and_targets(UNSEEN)]]
    with tempfile.TemporaryDirectory() as scratch:
        model = train(make_base("byt5", scratch), pairs)
        checkpoint = Path(scratch, "tiny-published")
        model.save_pretrained(checkpoint)
        main(["convert", str(checkpoint), "-o", str(folder / "published")])
    (folder / "published-pytorch.json").write_text(json.dumps([*reference(model, prompts)]))


if __name__ == "__main__":
    write_fixtures(Path(sys.argv[1]))
