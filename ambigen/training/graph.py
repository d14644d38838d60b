"""Build an ONNX graph whose matrices are stored and multiplied in 8 bits.

Each token's activations get their own scale. ONNX Runtime's dynamic quantization takes one scale
for the whole batch, which would make a sentence's result depend on its neighbours.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from ambigen.parser.decode import Floats

CONTRIB = "com.microsoft"


class Graph:
    def __init__(self, weights: Mapping[str, Floats], config: Mapping[str, Any]) -> None:
        self.weights, self.config = weights, config
        self.nodes: list[onnx.NodeProto] = []
        self.constants: dict[str, Any] = {
            "one": np.array(1, np.float32),
            "step": np.array(1 / 127, np.float32),
            "zero_point": np.array(128, np.uint8),
        }

    def op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        output = f"v{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, inputs, [output], **attributes))
        return output

    def exact(self, name: str) -> str:
        self.constants[name] = self.weights[name]
        return name

    def rounded(self, name: str, *, transposed: bool) -> tuple[str, str]:
        """Store a matrix as int8, with a scale for each of its rows."""
        scale = np.maximum(np.abs(self.weights[name]).max(axis=1, keepdims=True), 1e-8) / 127
        integers = np.round(self.weights[name] / scale).astype(np.int8)
        self.constants[name] = integers.T if transposed else integers
        self.constants[f"{name}.scale"] = scale[:, 0] if transposed else scale
        return name, f"{name}.scale"

    def quantize(self, values: str) -> tuple[str, str]:
        scale = self.op("Mul", self.op("ReduceMax", self.op("Abs", values), axes=[-1]), "step")
        scaled = self.op("Mul", values, self.op("Reciprocal", scale))
        return self.op("QuantizeLinear", scaled, "one", "zero_point"), scale

    def linear(self, quantized: tuple[str, str], name: str) -> str:
        integers, token_scale = quantized
        weight, weight_scale = self.rounded(f"{name}.weight", transposed=True)
        inputs = integers, weight, "one", weight_scale, "zero_point"
        product = self.op("MatMulIntegerToFloat", *inputs, domain=CONTRIB)
        return self.op("Add", self.op("Mul", product, token_scale), self.exact(f"{name}.bias"))

    def add_and_normalize(self, values: str, residual: str, name: str) -> str:
        gain, bias = self.exact(f"{name}.LayerNorm.weight"), self.exact(f"{name}.LayerNorm.bias")
        total = self.op("Add", values, residual)
        return self.op(
            "LayerNormalization", total, gain, bias, epsilon=self.config["layer_norm_eps"]
        )

    def look_up(self, name: str, ids: str) -> str:
        table, scale = self.rounded(name, transposed=False)
        integers = self.op("Cast", self.op("Gather", table, ids), to=TensorProto.FLOAT)
        return self.op("Mul", integers, self.op("Gather", scale, ids))

    def feed_forward(self, states: str, layer: str) -> str:
        wide = self.linear(self.quantize(states), f"{layer}.intermediate.dense")
        active = self.op("Gelu", wide, domain=CONTRIB)
        narrow = self.linear(self.quantize(active), f"{layer}.output.dense")
        return self.add_and_normalize(narrow, states, f"{layer}.output")

    def save(self, inputs: Mapping[str, Sequence[str]], output: str, path: Path) -> None:
        """`inputs` gives the names of the axes of each input; all hold integers."""
        proto = helper.make_graph(
            self.nodes,
            "encoder",
            [helper.make_tensor_value_info(k, TensorProto.INT64, v) for k, v in inputs.items()],
            [helper.make_tensor_value_info(output, TensorProto.FLOAT, None)],
            [numpy_helper.from_array(value, name) for name, value in self.constants.items()],
        )
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid(CONTRIB, 1)]
        onnx.save(helper.make_model(proto, opset_imports=opsets, ir_version=8), path)
