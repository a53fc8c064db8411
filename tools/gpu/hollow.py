"""Writes the graphs that `glosskit gpu` runs by default: real exports, without their weights.

Each weight points into one shared run of values of its type, which the check fills at random.
docs/devices.md has the command.
"""

import argparse
import gzip
import json
from pathlib import Path

import numpy as np
import onnx
from onnx import TensorProto, numpy_helper

TYPES: dict[int, str] = {TensorProto.FLOAT: "float32", TensorProto.FLOAT16: "float16"}
# Keeps two weights of one shape from being equal, and each aligned for any device.
STAGGER = 64


def hollow(path: Path) -> tuple[bytes, dict[str, int]]:
    """Returns the graph, and how many values of each type it needs."""
    model = onnx.load(path)
    lengths: dict[str, int] = {}
    for place, tensor in enumerate(model.graph.initializer):
        if tensor.data_type not in TYPES or np.prod(tensor.dims) <= 1:
            continue
        values = numpy_helper.to_array(tensor)
        if values.ndim == 1 and (values > 0).mean() > 0.9:
            # The gain of a normalisation: random ones would wipe the signal out.
            tensor.CopyFrom(numpy_helper.from_array(np.ones_like(values), tensor.name))
            continue
        name, start = TYPES[tensor.data_type], place * STAGGER
        lengths[name] = max(lengths.get(name, 0), start + values.size)
        tensor.ClearField("raw_data")
        tensor.ClearField("external_data")
        tensor.data_location = TensorProto.EXTERNAL
        where = {"location": name, "offset": start * values.itemsize, "length": values.nbytes}
        for key, value in where.items():
            tensor.external_data.add(key=key, value=str(value))
    return gzip.compress(model.SerializeToString(), mtime=0), lengths


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, help="exports in fp32 and fp16")
    parser.add_argument("-o", "--output", type=Path, required=True)
    arguments = parser.parse_args()
    arguments.output.mkdir(exist_ok=True)
    models: dict[str, list[dict[str, object]]] = {}
    weights: dict[str, dict[str, int]] = {}
    for folder in arguments.folders:
        roles = ["model"] if (folder / "model.onnx").exists() else ["encoder", "decoder"]
        for precision, suffix in (("fp32", ".onnx"), ("fp16", ".fp16.onnx")):
            names = {role: f"{folder.name}.{role}{suffix}" for role in roles}
            for role, name in names.items():
                graph, weights[name] = hollow(folder / f"{role}{suffix}")
                (arguments.output / f"{name}.gz").write_bytes(graph)
            models.setdefault(folder.name, []).append({"precision": precision, "names": names})
    index = json.dumps({"models": models, "weights": weights}, indent=2)
    (arguments.output / "index.json").write_text(index + "\n")


if __name__ == "__main__":
    main()
