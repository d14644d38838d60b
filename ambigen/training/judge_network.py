"""The judge in PyTorch: a DeBERTa-v3 encoder (He et al. 2023) with heads for verdict and fault.

`ambigen.training.judge_graph` writes the same computation as ONNX.
"""

from __future__ import annotations

import json
from pathlib import Path

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn.functional import gelu, one_hot
from transformers import DebertaV2Model
from transformers.utils import cached_file

from ambigen.judge.inputs import ROLES
from ambigen.judge.model import CHANCES, FAULTS, REACH

BASE = "cross-encoder/nli-deberta-v3-xsmall"
PIECES = 36_000  # The commonest of 128,000. Rarer words are spelled out, which halves the file.


def load_tokenizer(name: str = BASE) -> Tokenizer:
    stored = json.loads(Path(str(cached_file(name, "tokenizer.json"))).read_text(encoding="utf-8"))
    kept = stored["model"]["vocab"][:PIECES]
    stored["model"]["vocab"] = [[piece, round(score, 3)] for piece, score in kept]
    stored |= {"added_tokens": [], "normalizer": {"type": "NFKC"}, "post_processor": None}
    return Tokenizer.from_str(json.dumps(stored))


class JudgeNetwork(nn.Module):
    """Piece 0 is padding."""

    def __init__(self, name: str = BASE) -> None:
        super().__init__()
        base = DebertaV2Model.from_pretrained(name, dtype=torch.float32)
        size, middle = base.config.hidden_size, base.config.position_buckets
        self.config = base.config
        self.pieces = nn.Embedding.from_pretrained(base.embeddings.word_embeddings.weight[:PIECES])
        self.norm, self.layers = base.embeddings.LayerNorm, base.encoder.layer
        distances = base.encoder.get_rel_embedding()[middle - REACH : middle + REACH + 1]
        self.distances = nn.Parameter(distances.detach(), requires_grad=False)
        self.roles = nn.Embedding(ROLES, size)
        self.verdict = nn.Linear(ROLES * size, CHANCES + len(FAULTS))
        for new in (self.roles, self.verdict):
            nn.init.zeros_(new.weight)

    def forward(self, ids: Tensor, roles: Tensor) -> Tensor:
        """Return what each task's words add to its two log odds, then a score for each fault."""
        states = self.norm(self.pieces(ids) + self.roles(roles))
        places = torch.arange(ids.shape[1])
        distance = (places[:, None] - places).clamp(-REACH, REACH) + REACH
        padding = (ids == 0)[:, None, None] * -1e4
        for layer in self.layers:
            attention = layer.get_submodule("attention")
            attended = self._attend(attention.get_submodule("self"), states, distance, padding)
            states = self._add(attention.get_submodule("output"), attended, states)
            wide = gelu(layer.get_submodule("intermediate.dense")(states))
            states = self._add(layer.get_submodule("output"), wide, states)
        members = one_hot(roles, ROLES).mT * (ids > 0)[:, None]
        means = members / members.sum(dim=-1, keepdim=True).clamp(min=1) @ states
        return self.verdict(means.flatten(1)).float()

    def _add(self, output: nn.Module, values: Tensor, residual: Tensor) -> Tensor:
        values = output.get_submodule("dense")(values)
        return output.get_submodule("LayerNorm")(values + residual.to(values.dtype))

    def _attend(self, own: nn.Module, states: Tensor, distance: Tensor, padding: Tensor) -> Tensor:
        """Disentangled attention: word to word, word to distance and distance to word."""

        def project(name: str, values: Tensor) -> Tensor:
            projected = own.get_submodule(f"{name}_proj")(values)
            return projected.unflatten(-1, (self.config.num_attention_heads, -1)).transpose(-2, -3)

        query, key, value = (project(name, states) for name in ("query", "key", "value"))
        scores = query @ key.mT
        index = distance.expand_as(scores)
        scores = scores + (query @ project("key", self.distances).mT).gather(-1, index)
        scores = scores + (project("query", self.distances) @ key.mT).gather(-2, index)
        scale = (3 * query.shape[-1]) ** -0.5
        weights = torch.add(padding.to(scores.dtype), scores, alpha=scale).softmax(dim=-1)
        return (weights @ value).transpose(1, 2).flatten(2)
