"""Writes a PyTorch module as an ONNX graph, and runs one."""

import logging
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path

import onnx
import onnxruntime
import torch
from onnx_ir.passes.common import ClearMetadataAndDocStringPass
from onnxruntime.quantization import quantize_dynamic
from onnxruntime.quantization.matmul_nbits_quantizer import MatMulNBitsQuantizer
from torch import Tensor, nn

from . import FinetuneError

TOLERANCE = 2e-3
LEAST_INT8_AGREEMENT = 0.9
INT8_ARITHMETIC = 4
LARGEST_SINGLE_FILE = 2**30

# Importing the quantizer turns on every library's informational log.
logging.getLogger().setLevel(logging.ERROR)


class Positional(nn.Module):
    """Lets the exporter call a module that takes a dictionary of tensors and returns one."""

    def __init__(self, module: nn.Module, names: Sequence[str]) -> None:
        super().__init__()
        self.module = module
        self.names = names

    def forward(self, inputs: list[Tensor]) -> list[Tensor]:
        return list(self.module(dict(zip(self.names, inputs, strict=True))).values())


def write_graph(
    module: nn.Module,
    inputs: Mapping[str, Tensor],
    axes: Mapping[str, Mapping[int, str]],
    path: Path,
) -> None:
    """`axes` names each input's variable dimensions, which must be 2 or more in `inputs`."""
    for noisy in ("torch.onnx", "onnxscript", "onnx_ir", MatMulNBitsQuantizer.__module__):
        logging.getLogger(noisy).setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            Positional(module, list(inputs)).eval(),
            (list(inputs.values()),),
            input_names=list(inputs),
            output_names=list(module(inputs)),
            dynamic_shapes=([dict(axes[name]) for name in inputs],),
            opset_version=20,
            verbose=False,
        )
    # The metadata holds stack traces, and so the paths of the machine that exported it.
    ClearMetadataAndDocStringPass()(program.model)
    weights = [each.const_value for each in program.model.graph.initializers.values()]
    size = sum(weight.nbytes for weight in weights if weight is not None)
    program.save(path, external_data=size > LARGEST_SINGLE_FILE)


def quantize_in_blocks(path: Path) -> None:
    """For a graph that writes a token at a time. Each block of 128 values has its own scale."""
    matrices = MatMulNBitsQuantizer(
        onnx.load(path), bits=8, block_size=128, is_symmetric=True, accuracy_level=INT8_ARITHMETIC
    )
    matrices.process()
    options = {"DefaultTensorType": onnx.TensorProto.FLOAT}
    quantize_dynamic(
        matrices.model.model, path, op_types_to_quantize=["Gather"], extra_options=options
    )
    path.with_suffix(".onnx.data").unlink(missing_ok=True)


class Graph:
    """An exported graph, called like the module that it was made from."""

    def __init__(self, path: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = torch.get_num_threads()
        self.session = onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])

    def __call__(self, inputs: Mapping[str, Tensor]) -> dict[str, Tensor]:
        names = [output.name for output in self.session.get_outputs()]
        values = self.session.run(names, {name: value.numpy() for name, value in inputs.items()})
        return {name: torch.from_numpy(value) for name, value in zip(names, values, strict=True)}


def assert_agreement(exported: Tensor, expected: Tensor, int8: bool) -> dict[str, float]:
    """Compares label probabilities. Each row of the two holds the scores of one decision."""
    exported, expected = exported.softmax(1), expected.softmax(1)
    difference = float((exported - expected).abs().max())
    # A label that PyTorch all but tied with its best is no disagreement.
    chosen = expected.gather(1, exported.argmax(1, keepdim=True))[:, 0]
    agreement = float((chosen >= 0.8 * expected.amax(1)).float().mean())
    if int8 and not (agreement >= LEAST_INT8_AGREEMENT and difference <= 1):
        raise FinetuneError(
            f"The int8 graph agrees with PyTorch on only {agreement:.0%} of labels, so it was not "
            "kept. Run the command again without --int8."
        )
    if not int8 and not difference <= TOLERANCE:
        raise FinetuneError(
            f"The ONNX graph's probabilities differ from PyTorch's by {difference:.2g}, so it was "
            "not kept. Choose another --base, and report this one."
        )
    return {"largestDifference": difference, "labelAgreement": agreement}
