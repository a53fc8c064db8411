import json

import pytest
import torch
import transformers
from cuda_kernels import assert_runs_on_cuda
from tiny import GLOSSED, glosskit, manifest

from glosskit_finetune import convert
from glosskit_finetune.cli import main
from glosskit_finetune.graphs import Graph


def test_a_byt5_with_no_tokenizer_converts_for_a_preset(base, tmp_path):
    checkpoint, model = tmp_path / "checkpoint", tmp_path / "model"
    transformers.AutoModelForSeq2SeqLM.from_pretrained(base("byt5")).save_pretrained(checkpoint)
    main(["convert", str(checkpoint), "--preset", "glosslm", "--int8", "-o", str(model)])
    assert manifest(model)["preset"] == "glosslm"
    assert manifest(model)["encoding"] == {"tokenizer": "bytes"}
    assert_runs_on_cuda(model, "encoder.fp16.onnx", "decoder.fp16.onnx")

    step = Graph(model / "decoder.fp16.onnx").session.get_inputs()
    large = {each.name.split(".")[0]: each.type for each in step if len(each.shape) > 2}
    assert large == dict.fromkeys(("source", "keys", "values"), "tensor(float16)")
    assert "\\t Evler büyük." in glosskit("gloss", GLOSSED, "-m", model)


def test_a_token_classifier_converts_to_the_layout_of_the_hub(base, tmp_path):
    checkpoint, model, text = tmp_path / "checkpoint", tmp_path / "model", tmp_path / "text.txt"
    torch.manual_seed(0)
    labels = dict(enumerate(["O", "B-PER", "I-PER"]))
    tagger = transformers.BertForTokenClassification.from_pretrained(base("bert"), id2label=labels)
    tagger.classifier.bias.data[1] = 5
    tagger.save_pretrained(checkpoint)
    transformers.AutoTokenizer.from_pretrained(base("bert")).save_pretrained(checkpoint)
    main(["convert", str(checkpoint), "-o", str(model)])
    assert json.loads((model / "config.json").read_text())["id2label"]["1"] == "B-PER"
    assert_runs_on_cuda(model, "model.onnx", "model_fp16.onnx")
    text.write_text("Ana\n")
    assert "per" in glosskit("codeswitch", "tag", text, "-m", model).lower()


def test_a_published_name_chooses_its_preset(monkeypatch, tmp_path):
    presets = []
    config = {"model_type": "t5"}, {}
    monkeypatch.setattr(transformers.PreTrainedConfig, "get_config_dict", lambda _: config)
    monkeypatch.setattr(convert, "convert_t5", lambda _job, _class, name, _: presets.append(name))
    for name in ("lecslab/GlossLM", "google-t5/t5-small"):
        main(["convert", name, "-o", str(tmp_path / "model")])
    assert presets == ["glosslm", None]


def test_what_is_not_a_trained_model_is_refused(base, tmp_path):
    def refused(checkpoint, message):
        with pytest.raises(SystemExit, match=message):
            main(["convert", str(checkpoint), "-o", str(tmp_path / "model")])
        assert not (tmp_path / "model").exists()

    refused(base("bert"), "not that of a T5 or a token classifier")
    transformers.T5EncoderModel.from_pretrained(base("t5")).save_pretrained(tmp_path / "half")
    refused(tmp_path / "half", "has no weights for decoder")
    transformers.AutoModelForSeq2SeqLM.from_pretrained(base("t5")).save_pretrained(tmp_path / "t5")
    refused(tmp_path / "t5", "has no tokenizer.json")
