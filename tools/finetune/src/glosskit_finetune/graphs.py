"""Writes a PyTorch module as an ONNX graph, and runs one."""

import logging
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path

import onnxruntime
import torch
from onnx_ir.passes.common import ClearMetadataAndDocStringPass, CommonSubexpressionEliminationPass
from torch import Tensor, nn

from . import FinetuneError

TOLERANCES = {"fp32": 2e-3, "fp16": 0.03}
LEAST_INT8_AGREEMENT = 0.9
LARGEST_SINGLE_FILE = 2**30
ONLY_ERRORS = 3
REMEDIES = {
    "fp32": "Choose another model, and report this one.",
    "fp16": "A GPU will use the fp32 graph, which --int8 leaves out.",
    "int8": "Run the command again without --int8.",
}

Check = dict[str, float]


class Disagreement(FinetuneError):
    """A graph does not give what PyTorch gives."""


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
    for noisy in ("torch.onnx", "onnxscript", "onnx_ir"):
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
    CommonSubexpressionEliminationPass()(program.model)
    # The metadata holds stack traces, and so the paths of the machine that exported it.
    ClearMetadataAndDocStringPass()(program.model)
    weights = [each.const_value for each in program.model.graph.initializers.values()]
    size = sum(weight.nbytes for weight in weights if weight is not None)
    program.save(path, external_data=size > LARGEST_SINGLE_FILE)


class Graph:
    """An exported graph, called like the module that it was made from."""

    def __init__(self, path: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = torch.get_num_threads()
        options.log_severity_level = ONLY_ERRORS
        self.session = onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])

    def __call__(self, inputs: Mapping[str, Tensor]) -> dict[str, Tensor]:
        names = [output.name for output in self.session.get_outputs()]
        values = self.session.run(names, {name: value.numpy() for name, value in inputs.items()})
        return {name: torch.from_numpy(value) for name, value in zip(names, values, strict=True)}


def assert_agreement(exported: Tensor, expected: Tensor, precision: str) -> Check:
    """Compares label probabilities. Each row of the two holds the scores of one decision."""
    exported, expected = exported.softmax(1), expected.softmax(1)
    difference = float((exported - expected).abs().max())
    # A label that PyTorch all but tied with its best is no disagreement.
    chosen = expected.gather(1, exported.argmax(1, keepdim=True))[:, 0]
    agreement = float((chosen >= 0.8 * expected.amax(1)).float().mean())
    # Written so that a difference that is not a number fails.
    if precision == "int8":
        agrees = agreement >= LEAST_INT8_AGREEMENT and difference <= 1
    else:
        agrees = difference <= TOLERANCES[precision]
    if not agrees:
        raise Disagreement(
            f"The {precision} graph was not kept: its probabilities differ from PyTorch's by up to "
            f"{difference:.2g}, and {agreement:.0%} of its labels agree. {REMEDIES[precision]}"
        )
    return {"largestDifference": difference, "labelAgreement": agreement}
