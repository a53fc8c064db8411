"""Trains and exports each variant, and has Node run it. These need `npm ci` to have been run."""

import json
import subprocess
import sys

from cuda_kernels import assert_runs_on_cuda, cpu_fallbacks
from tiny import GLOSSED, JOPARA, REPOSITORY, WINDOW, finetune, glosskit, manifest


def assert_node_equals_pytorch(model, corpus):
    benchmark = ["node", REPOSITORY / "tools/benchmark/dist/main.js", "neural", "parity"]
    options = ["--dev", corpus, "--repeats", "0", "--max-length", "40", "--python", sys.executable]
    subprocess.run([*benchmark, f"{model}.training", model, *options], check=True)


def stages(model):
    return [stage["stage"] for stage in manifest(model)["training"]["stages"]]


def glosses(model, *options, corpus=GLOSSED):
    """What the CLI gives each morph of the corpus."""
    lines = (REPOSITORY / corpus).read_text("utf-8").splitlines(keepends=True)
    covered = model.with_suffix(".txt")
    covered.write_text("".join(line for line in lines if not line.startswith("\\g")), "utf-8")
    output = glosskit(
        "gloss", covered, "-m", model, "--to", "jsonl", "--min-confidence", 0, *options
    )
    words = [word for line in output.splitlines() for word in json.loads(line)["words"]]
    return [morph["gloss"] for word in words for morph in word["morphs"]]


def test_xlmr_after_augmentation_in_fp32_and_int8(base, tmp_path):
    model, small, artificial = tmp_path / "model", tmp_path / "small", tmp_path / "artificial.txt"
    glosskit("augment", GLOSSED, "-o", artificial)
    options = ["--steps", "80", "--pretrain", str(artificial), *WINDOW]
    finetune("gloss", GLOSSED, base("xlmr"), model, *options, "--no-fp16")
    assert stages(model) == ["pretrain", "train"]
    assert_node_equals_pytorch(model, GLOSSED)
    assert_runs_on_cuda(model, "model.onnx")

    work = ["--work", f"{model}.training"]
    finetune("gloss", GLOSSED, base("xlmr"), small, *options, *work, "--int8")
    assert manifest(small)["training"] == manifest(model)["training"]
    assert "MatMulIntegerToFloat" in cpu_fallbacks(small / "model.onnx")
    assert_runs_on_cuda(small, "model.fp16.onnx")
    assert glosses(small)[:5] == ["house", "PL", "big", "Ali", "house"]


def test_mbert_multi_task_after_masked_language_modelling(base, tmp_path):
    model, text = tmp_path / "model", tmp_path / "text.txt"
    text.write_text("Che aha escuela pe.\nPedro oho mercado pe.\n", "utf-8")
    options = ["--steps", "40", "--unlabelled", str(text), "--pretrain-steps", "4", *WINDOW]
    finetune("codeswitch", JOPARA, base("bert"), model, *options)
    assert stages(model) == ["pretrain", "train"]
    assert [each is not None for each in manifest(model)["transitions"]] == [False, True, True]
    assert_runs_on_cuda(model, "model.onnx", "model.fp16.onnx")
    assert_node_equals_pytorch(model, JOPARA)


def test_t5_encoder_on_a_single_task(base, tmp_path):
    model = tmp_path / "model"
    options = ["--tasks", "entity", "--unlabelled", JOPARA, "--freeze-layers", "1"]
    finetune("codeswitch", JOPARA, base("t5"), model, "--steps", "40", *options)
    assert [head["name"] for head in manifest(model)["encoding"]["heads"]] == ["entity"]
    assert_runs_on_cuda(model, "model.onnx", "model.fp16.onnx")
    assert_node_equals_pytorch(model, JOPARA)


def test_byt5_on_mixed_languages_after_a_first_stage(base, tmp_path):
    model, lezgi = tmp_path / "model", tmp_path / "lezgi.txt"
    lezgi.write_text("\\t кӀвале\n\\m кӀвал-е\n\\g house-IN\n", "utf-8")
    options = ["--pretrain", GLOSSED, "--romanize", "Lezgi", "--preset", "he2023"]
    options += ["--steps", "12", "--accumulate", "2", "--no-fp16"]
    corpora = [f"Turkish={GLOSSED}", f"Lezgi={lezgi}"]
    finetune("byt5", corpora, base("byt5"), model, *options)
    languages = manifest(model)["encoding"]["languages"]
    transliterations = {each["name"]: each.get("transliteration") for each in languages}
    assert transliterations == {"Turkish": None, "Lezgi": "lezgi-ipa"}
    assert stages(model) == ["pretrain", "train"]
    assert_node_equals_pytorch(model, GLOSSED)
    assert_runs_on_cuda(model, "encoder.onnx", "decoder.onnx")


def test_mt5_from_scratch_with_characters_that_it_lacked(base, tmp_path):
    model, extra = tmp_path / "model", tmp_path / "extra.txt"
    extra.write_text("\\t ŋa\n\\m ŋa\n\\g ᴅᴇᴍ\n", "utf-8")
    options = ["--from-scratch", "--optimizer", "muon", "--prompt", "{source}", "--steps", "150"]
    finetune(
        "byt5", [GLOSSED, str(extra)], base("mt5"), model, *options, "--no-dropout", "--no-fp16"
    )
    assert_node_equals_pytorch(model, GLOSSED)
    assert glosses(model, "--beams", 2)[:3] == ["house", "PL", "big"]
    assert glosses(model, corpus=extra) == ["ᴅᴇᴍ"]
