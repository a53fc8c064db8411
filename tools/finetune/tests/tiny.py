"""Tiny bases with random weights, and the runs that train them on the repository's fixtures.

`python tests/tiny.py FOLDER` writes the models that the Jest tests keep in fixtures/neural.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import torch
import transformers

from glosskit_finetune.cli import main
from glosskit_finetune.job import glosskit_command
from glosskit_finetune.peer import load_trained, run_peer

REPOSITORY = Path(__file__).resolve().parents[3]
GLOSSED = str(REPOSITORY / "fixtures/neural/glossed.txt")
JOPARA = str(REPOSITORY / "fixtures/neural/jopara.txt")

ENCODER = {
    "hidden_size": 32,
    "intermediate_size": 32,
    "num_hidden_layers": 1,
    "num_attention_heads": 2,
    "max_position_embeddings": 66,
}
T5 = {
    "d_model": 32,
    "d_ff": 32,
    "d_kv": 8,
    "num_heads": 4,
    "num_layers": 2,
    "num_decoder_layers": 2,
    "dropout_rate": 0.0,
    "decoder_start_token_id": 0,
}
QUICK = ["--learning-rate", "0.01", "--checkpoints", "2", "--precision", "fp32"]
WINDOW = ["--max-tokens", "64"]


def vocabulary():
    """Every character of the fixtures, and some words."""
    text = Path(GLOSSED).read_text("utf-8") + Path(JOPARA).read_text("utf-8")
    words = ["the", "The", "house", "book", "PL", "PST", "Che", "pe", "no", "Ana"]
    return sorted(set("".join(text.split()))), words


def unigram(specials):
    characters, words = vocabulary()
    pieces = ["▁", *characters, *words, *(f"▁{word}" for word in words)]
    return [(token, 0.0) for token in specials] + [(piece, -5.0) for piece in pieces]


def make_base(name, folder):
    t = transformers
    torch.manual_seed(0)
    if name == "bert":
        characters, words = vocabulary()
        specials = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
        tokens = [*specials, *characters, *words, *(f"##{each}" for each in characters)]
        ids = {token: i for i, token in enumerate(tokens)}
        tokenizer = t.BertTokenizer(vocab=ids, do_lower_case=False)
        model = t.BertForMaskedLM(t.BertConfig(vocab_size=len(tokenizer), **ENCODER))
    elif name == "xlmr":
        tokenizer = t.XLMRobertaTokenizer(vocab=unigram(["<s>", "<pad>", "</s>", "<unk>"]))
        model = t.XLMRobertaForMaskedLM(t.XLMRobertaConfig(vocab_size=len(tokenizer), **ENCODER))
    elif name == "byt5":
        tokenizer = t.ByT5Tokenizer()
        config = t.T5Config(
            vocab_size=384, feed_forward_proj="gated-gelu", tie_word_embeddings=False, **T5
        )
        model = t.T5ForConditionalGeneration(config)
    else:
        tokenizer = t.T5Tokenizer(vocab=unigram(["<pad>", "</s>", "<unk>"]), extra_ids=1)
        config = t.AutoConfig.for_model(name, vocab_size=len(tokenizer), **T5)
        model = t.AutoModelForSeq2SeqLM.from_config(config)
    path = Path(folder, f"tiny-{name}")
    model.save_pretrained(path)
    tokenizer.save_pretrained(path)
    return str(path)


def glosskit(*arguments):
    command = [*glosskit_command(), *map(str, arguments)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def manifest(model):
    return json.loads((model / "manifest.json").read_text("utf-8"))


def finetune(task, corpus, base, output, *options):
    """Trains on a corpus that is its own dev set, since a tiny model can only learn it by heart."""
    corpora = [corpus] if isinstance(corpus, str) else corpus
    main([task, *corpora, "--dev", *corpora, "--base", base, "-o", str(output), *QUICK, *options])


def reference(work):
    """What PyTorch gives on the dev examples."""
    dev = json.loads((work / "dataset.json").read_text("utf-8"))["dev"]
    examples = [example | {"maxLength": 64} for example in dev]
    request = {"examples": examples, "threads": 1, "device": "cpu", "repeats": 0}
    outputs = run_peer(load_trained(work), request)["outputs"]
    return [{"ids": each["ids"], "output": out} for each, out in zip(dev, outputs, strict=True)]


def write_fixtures(folder):
    runs = {
        "glosser": ("gloss", GLOSSED, "xlmr", "--steps", "100", *WINDOW),
        "tagger": ("codeswitch", JOPARA, "bert", "--steps", "400", "--train-embeddings", *WINDOW),
        "byt5": ("byt5", f"Turkish={GLOSSED}", "byt5", "--steps", "300"),
    }
    with tempfile.TemporaryDirectory() as scratch:
        for name, (task, corpus, base, *options) in runs.items():
            work = Path(scratch, name)
            base_folder = make_base(base, scratch)
            finetune(task, corpus, base_folder, folder / name, "--work", str(work), *options)
            (folder / f"{name}-pytorch.json").write_text(json.dumps(reference(work)))


if __name__ == "__main__":
    write_fixtures(Path(sys.argv[1]))
