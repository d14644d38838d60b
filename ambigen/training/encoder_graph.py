"""The BERT encoder as an 8-bit ONNX graph, and back.

The weights keep their PyTorch names, so that training can resume from the graph.
"""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import numpy_helper

from ambigen.parser.decode import Floats
from ambigen.training.graph import CONTRIB, Graph


class _Graph(Graph):
    def embeddings(self) -> str:
        name = "encoder.embeddings"
        words = self.look_up(f"{name}.word_embeddings.weight", "ids")
        shaped = self.op("Add", words, self.op("Gather", self.exact("shapes.weight"), "shapes"))
        self.constants["segment"] = np.array(0, np.int64)
        segment = self.op("Gather", self.exact(f"{name}.token_type_embeddings.weight"), "segment")
        places = self.op("Gather", self.exact(f"{name}.position_embeddings.weight"), "positions")
        return self.add_and_normalize(shaped, self.op("Add", places, segment), name)

    def layer(self, states: str, name: str) -> str:
        quantized = self.quantize(states)
        parts = [
            self.linear(quantized, f"{name}.attention.self.{p}") for p in ("query", "key", "value")
        ]
        heads = self.config["num_attention_heads"]
        attended = self.op("MultiHeadAttention", *parts, num_heads=heads, domain=CONTRIB)
        mixed = self.linear(self.quantize(attended), f"{name}.attention.output.dense")
        states = self.add_and_normalize(mixed, states, f"{name}.attention.output")
        return self.feed_forward(states, name)


def write_encoder(weights: Mapping[str, Floats], config: Mapping[str, Any], path: Path) -> None:
    graph = _Graph(weights, config)
    states = graph.embeddings()
    for number in range(config["num_hidden_layers"]):
        states = graph.layer(states, f"encoder.encoder.layer.{number}")
    shapes = {"ids": ["batch", "pieces"], "shapes": ["batch", "pieces"], "positions": ["pieces"]}
    graph.save(shapes, states, path)


def read_encoder(path: Path) -> dict[str, Floats]:
    """Return the graph's weights as floats, under their PyTorch names."""
    stored = {t.name: numpy_helper.to_array(t) for t in onnx.load(path).graph.initializer}
    weights = {}
    for name, values in stored.items():
        if (scale := stored.get(f"{name}.scale")) is not None:
            weights[name] = (values * scale).T if scale.ndim == 1 else values * scale
        elif name.endswith((".weight", ".bias")):
            weights[name] = values
    return weights
