"""The judge as an 8-bit ONNX graph that reads one task at a time."""

from __future__ import annotations

from pathlib import Path

import numpy as np
from onnx import TensorProto

from ambigen.judge.inputs import ROLES
from ambigen.training.graph import Graph
from ambigen.training.judge_network import JudgeNetwork


class _Graph(Graph):
    def constant(self, value: object, dtype: type) -> str:
        name = f"c{len(self.constants)}"
        self.constants[name] = np.array(value, dtype)
        return name

    def embeddings(self) -> str:
        words = self.op(
            "Add",
            self.look_up("pieces.weight", "ids"),
            self.op("Gather", self.exact("roles.weight"), "roles"),
        )
        gain, bias = self.exact("norm.weight"), self.exact("norm.bias")
        epsilon = self.config["layer_norm_eps"]
        return self.op("LayerNormalization", words, gain, bias, epsilon=epsilon)

    def distances(self, projection: str, order: tuple[int, int, int]) -> str:
        """The projected embeddings of the distances, which are the same for every task."""
        weight, bias = (self.weights[f"{projection}.{part}"] for part in ("weight", "bias"))
        projected = self.weights["distances"] @ weight.T + bias
        by_head = projected.reshape(len(projected), self.config["num_attention_heads"], -1)
        stored = self.constant(by_head.transpose(order), np.float16)
        return self.op("Cast", stored, to=TensorProto.FLOAT)

    def attend(self, states: str, name: str) -> str:
        heads, quantized = self.config["num_attention_heads"], self.quantize(states)
        by_head = self.constant([0, heads, -1], np.int64)
        query, key, value = (
            self.op("Reshape", self.linear(quantized, f"{name}.{part}_proj"), by_head)
            for part in ("query", "key", "value")
        )
        query, value = (self.op("Transpose", each, perm=[1, 0, 2]) for each in (query, value))
        key = self.op("Transpose", key, perm=[1, 2, 0])
        to_distance = self.op("MatMul", query, self.distances(f"{name}.key_proj", (1, 2, 0)))
        to_word = self.op("MatMul", self.distances(f"{name}.query_proj", (1, 0, 2)), key)
        scores = self.op(
            "Sum",
            self.op("MatMul", query, key),
            self.op("GatherElements", to_distance, "distance", axis=2),
            self.op("GatherElements", to_word, "distance", axis=1),
        )
        scale = self.constant((3 * self.config["hidden_size"] / heads) ** -0.5, np.float32)
        mixed = self.op("MatMul", self.op("Softmax", self.op("Mul", scores, scale)), value)
        joined = self.constant([0, -1], np.int64)
        return self.op("Reshape", self.op("Transpose", mixed, perm=[1, 0, 2]), joined)

    def layer(self, states: str, name: str) -> str:
        attended = self.quantize(self.attend(states, f"{name}.attention.self"))
        mixed = self.linear(attended, f"{name}.attention.output.dense")
        states = self.add_and_normalize(mixed, states, f"{name}.attention.output")
        return self.feed_forward(states, name)

    def verdict(self, states: str) -> str:
        members = self.op("Gather", self.constant(np.eye(ROLES), np.float32), "roles")
        counts = self.op("ReduceSum", members, self.constant([0], np.int64))
        shares = self.op("Div", members, self.op("Max", counts, "one"))
        means = self.op("Flatten", self.op("Gemm", shares, states, transA=1), axis=0)
        weight, bias = self.exact("verdict.weight"), self.exact("verdict.bias")
        return self.op("Gemm", means, weight, bias, transB=1)


def write_judge(network: JudgeNetwork, path: Path) -> None:
    weights = {name: value.numpy() for name, value in network.state_dict().items()}
    graph = _Graph(weights, network.config.to_dict())
    states = graph.embeddings()
    for number in range(len(network.layers)):
        states = graph.layer(states, f"layers.{number}")
    inputs = {
        "ids": ["pieces"],
        "roles": ["pieces"],
        "distance": ["heads", "pieces", "pieces"],
    }
    graph.save(inputs, graph.verdict(states), path)
