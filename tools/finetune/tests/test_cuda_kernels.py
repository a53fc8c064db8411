"""The check itself. The tests that export a graph apply it to that graph."""

import json

import onnx
import pytest
from cuda_kernels import KERNELS, assert_runs_on_cuda, cpu_fallbacks
from tiny import REPOSITORY


def test_the_list_is_that_of_the_runtime_in_use():
    package = json.loads((REPOSITORY / "node_modules/onnxruntime-node/package.json").read_text())
    listed = KERNELS.read_text().splitlines()[0]
    assert listed == f"onnxruntime-gpu {package['version']}", "Run tests/cuda/list-kernels."


@pytest.mark.parametrize(
    ("kind", "body", "expected"),
    [
        ("int64", "y = Clip(x)", set()),
        ("int32", "y = Clip(x)", {"Clip"}),
        ("int32", "s = Shape(x) n = Cast<to=6>(s) y = Clip(n)", set()),
    ],
)
def test_a_type_with_no_kernel_counts_except_in_shapes(tmp_path, kind, body, expected):
    header = '<ir_version: 9, opset_import: ["": 20]>'
    model = onnx.parser.parse_model(f"{header} g ({kind}[N] x) => ({kind}[M] y) {{ {body} }}")
    onnx.save(model, tmp_path / "model.onnx")
    assert cpu_fallbacks(tmp_path / "model.onnx") == expected


def test_the_int8_graph_of_an_earlier_release_falls_back():
    graph = REPOSITORY / "fixtures/neural/tagger-int8/model.onnx"
    assert "MatMulIntegerToFloat" in cpu_fallbacks(graph)


def test_the_fp32_graphs_of_an_earlier_release_run_on_cuda():
    files = ["glosser/model.onnx", "tagger/model.onnx", "byt5/encoder.onnx", "byt5/decoder.onnx"]
    assert_runs_on_cuda(REPOSITORY / "fixtures/neural", *files)
