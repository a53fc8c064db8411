"""Finds the nodes of a graph that ONNX Runtime's CUDA provider would leave to the CPU."""

from collections import defaultdict
from functools import cache
from pathlib import Path

import onnx

KERNELS = Path(__file__).with_name("cuda") / "kernels.txt"
# These turn a shape into a tensor of that size, which is no longer shape arithmetic.
GROWING = {"Range", "Expand", "ConstantOfShape", "Tile"}


@cache
def kernels():
    """By domain and operator: each kernel's first and last version, and the types that it takes."""
    found = defaultdict(list)
    for line in KERNELS.read_text().splitlines()[1:]:
        domain, operator, versions, *constraints = line.split()
        first, last = versions.split("-")
        types = {name: each.split("|") for name, each in (c.split("=") for c in constraints)}
        # The runtime uses a kernel with no last version for its first version alone.
        found[domain, operator].append((int(first), int(last or first), types))
    return found


def has_kernel(node, opset, type_of):
    candidates = kernels().get((node.domain or "ai.onnx", node.op_type))
    if not candidates:
        return False
    schema = onnx.defs.get_schema(node.op_type, opset, node.domain)
    # A kernel constrains a type variable, such as T, or a parameter by its name.
    uses = [
        (key, type_of[name])
        for names, formals in ((node.input, schema.inputs), (node.output, schema.outputs))
        for i, name in enumerate(names)
        for formal in [formals[min(i, len(formals) - 1)]]
        for key in (formal.type_str, formal.name)
        if name
    ]
    return any(
        first <= schema.since_version <= last
        and all(used in types[key] for key, used in uses if key in types)
        for first, last, types in candidates
    )


def cpu_fallbacks(path):
    """Their operators. Arithmetic on shapes is meant to stay on the CPU, and is not counted."""
    model = onnx.shape_inference.infer_shapes(onnx.load(path))
    graph, opsets = model.graph, {each.domain: each.version for each in model.opset_import}
    values = [*graph.input, *graph.value_info, *graph.output]
    codes = {value.name: value.type.tensor_type.elem_type for value in values}
    codes |= {weight.name: weight.data_type for weight in graph.initializer}
    type_of = {name: onnx.TensorProto.DataType.Name(code).lower() for name, code in codes.items()}
    shapes = {weight.name for weight in graph.initializer if len(weight.dims) <= 1}
    fallbacks = set()
    for node in graph.node:
        if node.op_type == "Shape" or (shapes >= set(node.input) and node.op_type not in GROWING):
            shapes.update(node.output)
        elif not has_kernel(node, opsets[node.domain], type_of):
            fallbacks.add(node.op_type)
    return fallbacks


def assert_runs_on_cuda(folder, *files):
    assert {file: cpu_fallbacks(folder / file) for file in files} == dict.fromkeys(files, set())
