import numpy
import pytest
import torch
import transformers
from onnx.reference import ReferenceEvaluator

from glosskit_finetune import fp16
from glosskit_finetune.calibration import calibrate
from glosskit_finetune.graphs import assert_agreement, write_graph
from glosskit_finetune.job import Precisions
from glosskit_finetune.precision import export_variants, variant_of
from glosskit_finetune.seq2seq_export import SOURCE_AXES
from glosskit_finetune.t5_graphs import EncoderGraph

PROMPT = {"ids": torch.arange(3, 13).view(2, 5).int(), "mask": torch.ones(2, 5).int()}


@pytest.fixture
def t5(base):
    with torch.no_grad():
        yield transformers.AutoModelForSeq2SeqLM.from_pretrained(base("byt5")).eval()


def test_a_t5_whose_values_pass_the_range_of_fp16_still_agrees(t5, tmp_path, monkeypatch):
    encoder, (first, last) = EncoderGraph(t5, for_gpu=True), t5.encoder.block
    first.layer[0].SelfAttention.o.weight *= 1e5
    inputs = calibrate(t5, lambda: encoder(PROMPT))
    # This one overflows only after calibration, as it might on other text.
    last.layer[1].DenseReluDense.wo.weight *= 1e6
    expected = encoder(PROMPT)["source"]

    with variant_of(t5, "fp16", inputs).applied():
        write_graph(encoder, PROMPT, dict.fromkeys(PROMPT, SOURCE_AXES), tmp_path / "encoder.onnx")
    # Unlike ONNX Runtime on a CPU, this computes in fp16 wherever the graph says so.
    graph = ReferenceEvaluator(str(tmp_path / "encoder.onnx"))
    (source,) = graph.run(None, {name: value.numpy() for name, value in PROMPT.items()})
    numpy.testing.assert_allclose(source, expected, atol=0.02)

    monkeypatch.setattr(fp16, "HEADROOM", 0)
    with variant_of(t5, "fp16", inputs).applied():
        assert not encoder(PROMPT)["source"].isfinite().all()


def test_fp16_graphs_that_disagree_are_left_out(t5, tmp_path, capsys):
    def export(variant):
        (tmp_path / variant.file("model")).touch()
        scores = torch.eye(2) * (torch.inf if variant.precision == "fp16" else 1)
        return [assert_agreement(scores, torch.eye(2), variant.precision)]

    details = export_variants(t5, lambda: None, export, tmp_path, Precisions(int8=False, fp16=True))
    assert "fp16" not in details
    assert [file.name for file in tmp_path.iterdir()] == ["model.onnx"]
    assert "The fp16 graph was not kept" in capsys.readouterr().err
