"""The training loop: batches, losses and the learning-rate schedule."""

from __future__ import annotations

import logging
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy
from torch.nn.utils.rnn import pad_sequence
from tqdm import tqdm

from ambigen.errors import AmbigenError
from ambigen.parser.inputs import Pieces, PieceTokenizer
from ambigen.training.examples import TAGSETS, Example
from ambigen.training.network import Network

log = logging.getLogger(__name__)
Batch = list[tuple[Example, Pieces]]
IGNORE = -100
TAG_WEIGHTS = {"upos": 0.3, "xpos": 0.5, "feats": 0.3, "lemma": 0.3, "entity": 1.0, "target": 1.0}
SENSE_WEIGHT = 2.0
FLUENCY_WEIGHT = 2.0


@dataclass(frozen=True)
class Schedule:
    epochs: int = 8
    encoder_rate: float = 2.5e-4
    head_rate: float = 2e-3
    batch_pieces: int = 800
    masking: float = 0.06
    seed: int = 1


def autocast() -> torch.autocast:
    """bfloat16 halves the time where the processor has it, and is far slower elsewhere."""
    return torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported())


def padded(rows: Sequence[Sequence[int]], value: int = 0) -> Tensor:
    tensors = [torch.tensor(row, dtype=torch.long) for row in rows]
    return pad_sequence(tensors, batch_first=True, padding_value=value)


def _batches(encoded: Batch, size: int, rng: random.Random) -> Iterator[Batch]:
    """Group sentences of like length, so that little time goes on padding."""
    batch: Batch = []
    for item in sorted(encoded, key=lambda item: len(item[1].ids) + 2 * rng.random()):
        if batch and (len(batch) + 1) * len(item[1].ids) > size:
            yield batch
            batch = []
        batch.append(item)
    if batch:
        yield batch


class Losses:
    """The summed loss of all heads on a batch."""

    def __init__(self, network: Network, mask_id: int, masking: float) -> None:
        self.network, self.mask_id, self.masking = network, mask_id, masking
        self.index = {
            name: {label: number for number, label in enumerate(labels)}
            for name, labels in network.labels.items()
        }

    def __call__(self, batch: Batch) -> Tensor:
        examples = [example for example, _ in batch]
        states = self.network.heads.dropout(self._encode(batch))
        total = self._trees(states, examples) + SENSE_WEIGHT * self._senses(states, examples)
        total = total + FLUENCY_WEIGHT * self._fluency(states, examples)
        for name in TAGSETS:
            gold = self._gold(name, [example.tags.get(name) for example in examples], states)
            scores = self.network.heads.layers[name](states[gold != IGNORE])
            total = total + TAG_WEIGHTS[name] * _loss(scores, gold[gold != IGNORE])
        return total

    def _encode(self, batch: Batch) -> Tensor:
        ids = padded([pieces.ids for _, pieces in batch])
        shapes = padded([pieces.shapes for _, pieces in batch])
        hidden = (torch.rand(ids.shape) < self.masking) & (shapes > 0)
        with autocast():
            return self.network(
                ids.masked_fill(hidden, self.mask_id),
                shapes,
                ids > 0,
                padded([pieces.first for _, pieces in batch]),
                padded([pieces.last for _, pieces in batch]),
            )

    def _gold(
        self, name: str, rows: Sequence[Sequence[str | None] | None], states: Tensor
    ) -> Tensor:
        numbers = [[self.index[name].get(tag or "", IGNORE) for tag in row or ()] for row in rows]
        return _by_word(numbers, states)

    def _trees(self, states: Tensor, examples: Sequence[Example]) -> Tensor:
        heads = _by_word([example.heads or [] for example in examples], states)
        deprels = self._gold("deprel", [example.deprels for example in examples], states)
        positions = torch.arange(states.shape[1])
        lengths = torch.tensor([len(example.forms) for example in examples])
        impossible = (positions > lengths[:, None])[:, None] | (positions == positions[:, None])
        arcs = self.network.heads.arcs(states).masked_fill(impossible, -1e4)
        rows, words = (heads != IGNORE).nonzero(as_tuple=True)
        gold = heads[rows, words]
        labels = self.network.heads.deprels(states[rows, words], states[rows, gold])
        weights = [w for e in examples for w in e.arc_weights or [1.0] * len(e.heads or ())]
        by_arc = cross_entropy(arcs[rows, words], gold, reduction="none") * torch.tensor(weights)
        return by_arc.sum() + 0.7 * _loss(labels, deprels[rows, words])

    def _senses(self, states: Tensor, examples: Sequence[Example]) -> Tensor:
        found = [(row, sense) for row, example in enumerate(examples) for sense in example.senses]
        if not found:
            return torch.zeros(())
        rows = torch.tensor([[row] for row, _ in found])
        triples = torch.tensor([[s.target, s.governor, s.object] for _, s in found])
        roles, functions = self.network.heads.senses(states[rows, triples].flatten(1))
        gold_roles = [self.index["role"].get(s.role, IGNORE) for _, s in found]
        gold_functions = [self.index["function"].get(s.function, IGNORE) for _, s in found]
        return _loss(roles, torch.tensor(gold_roles)) + _loss(
            functions, torch.tensor(gold_functions)
        )

    def _fluency(self, states: Tensor, examples: Sequence[Example]) -> Tensor:
        """A sentence is as fluent as its worst word, so the lowest word score stands for it."""
        known = [(row, e) for row, e in enumerate(examples) if e.fluent is not None]
        if not known:
            return torch.zeros(())
        scores = self.network.heads.layers["fluency"](states)[..., 0]
        lowest = torch.stack([scores[row, : len(e.forms) + 1].min() for row, e in known])
        gold = torch.tensor([float(bool(e.fluent)) for _, e in known])
        return binary_cross_entropy_with_logits(lowest, gold, reduction="sum")


def _by_word(rows: Sequence[Sequence[int]], states: Tensor) -> Tensor:
    """Line labels up with `states`, whose first entry is the root."""
    width = states.shape[1] - 1
    return torch.tensor([[IGNORE, *row, *[IGNORE] * (width - len(row))] for row in rows])


def _loss(scores: Tensor, gold: Tensor) -> Tensor:
    return cross_entropy(scores, gold, ignore_index=IGNORE, reduction="sum")


def _restore(checkpoint: Path, network: Network, optimizer: torch.optim.Optimizer) -> int:
    """Return how many epochs are done."""
    try:
        saved = torch.load(checkpoint, weights_only=True)
        network.load_state_dict(saved["network"])
        optimizer.load_state_dict(saved["optimizer"])
        return int(saved["epochs"])
    except Exception as error:  # A damaged pickle can raise nearly anything.
        raise AmbigenError(f"{checkpoint} is damaged; remove it to start again") from error


def fit(
    network: Network,
    tokenizer: PieceTokenizer,
    draw: Callable[[random.Random], Sequence[Example]],
    schedule: Schedule,
    checkpoint: Path | None = None,
) -> None:
    """Train in place on what `draw` gives for each epoch, resuming from `checkpoint`."""
    new = [*network.heads.parameters(), *network.shapes.parameters()]
    pretrained = [weight for weight in network.encoder.parameters() if weight.requires_grad]
    rates = (schedule.encoder_rate, schedule.head_rate)
    optimizer = torch.optim.AdamW(
        [{"params": pretrained}, {"params": new}], betas=(0.9, 0.98), fused=True
    )
    start = 0
    if checkpoint and checkpoint.exists():
        start = _restore(checkpoint, network, optimizer)
    losses = Losses(network, tokenizer.mask, schedule.masking)
    network.train()
    for epoch in range(start, schedule.epochs):
        rng = random.Random(f"{schedule.seed}:{epoch}")
        torch.manual_seed(rng.getrandbits(32))
        encoded = [(example, tokenizer.encode(example.forms)) for example in draw(rng)]
        batches = list(_batches(encoded, schedule.batch_pieces, rng))
        rng.shuffle(batches)
        total = 0.0
        shown = tqdm(batches, f"epoch {epoch + 1}", unit=" batches", leave=False, disable=None)
        for step, batch in enumerate(shown):
            progress = (epoch + (step + 0.5) / len(batches)) / schedule.epochs
            for group, rate in zip(optimizer.param_groups, rates, strict=True):
                group["lr"] = rate * min(progress / 0.04, (1 - progress) / 0.96)
            loss = losses(batch) / schedule.batch_pieces
            optimizer.zero_grad()
            loss.backward()
            torch.nn.utils.clip_grad_norm_([*pretrained, *new], 2.0, foreach=True)
            optimizer.step()
            total += loss.item()
            log.debug("step %d of %d: loss %.3f", step + 1, len(batches), loss.item())
        log.info("epoch %d of %d: loss %.3f", epoch + 1, schedule.epochs, total / len(batches))
        if checkpoint:
            state = {"network": network.state_dict(), "optimizer": optimizer.state_dict()}
            torch.save({**state, "epochs": epoch + 1}, checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
    network.eval()
