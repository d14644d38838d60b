"""Fit the judge to graded tasks."""

from __future__ import annotations

import random
from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, pad
from tqdm import tqdm

from ambigen.judge.model import CHANCES
from ambigen.training.judge_network import JudgeNetwork
from ambigen.training.loop import IGNORE, autocast, padded

EPOCHS = 2
BATCH = 32
ENCODER_RATE, NEW_RATE = 1.2e-4, 3e-4
ANSWER_WEIGHT, FAULT_WEIGHT = 0.3, 0.3
TRUST = 0.7  # The network is surer than it is right on new tasks, so its log odds are scaled.
LENIENCY = 0.5  # Audits pass more than the grades predict, by this much in log odds.


class Graded(NamedTuple):
    """An encoded task with its grades.

    `priors` are the log odds by features, and `targets` the chances by the grades, that it is good
    and that its second reading is meant. The second is None where the graders saw no answer.
    """

    ids: list[int]
    roles: list[int]
    priors: tuple[float, float]
    targets: tuple[float, float | None]
    fault: int = IGNORE


def predict(network: JudgeNetwork, batch: Sequence[Graded]) -> Tensor:
    ids, roles = padded([task.ids for task in batch]), padded([task.roles for task in batch])
    extra = (0, -ids.shape[1] % 8)  # PyTorch compiles a kernel for each new shape, so have few.
    with autocast():
        return network(pad(ids, extra), pad(roles, extra))


def _loss(network: JudgeNetwork, batch: Sequence[Graded]) -> Tensor:
    scores = predict(network, batch)
    odds = scores[:, :CHANCES] + torch.tensor([task.priors for task in batch])
    targets = torch.tensor([[target or 0.0 for target in task.targets] for task in batch])
    weights = torch.tensor([[1, ANSWER_WEIGHT * (task.targets[1] is not None)] for task in batch])
    by_chance = binary_cross_entropy_with_logits(odds, targets, weights, reduction="sum")
    faults = torch.tensor([task.fault for task in batch])
    by_fault = cross_entropy(scores[:, CHANCES:], faults, ignore_index=IGNORE, reduction="sum")
    return (by_chance + FAULT_WEIGHT * by_fault) / BATCH


def fit(network: JudgeNetwork, tasks: Sequence[Graded], seed: int = 1) -> None:
    rng, batches = random.Random(seed), []
    for _ in range(EPOCHS):
        by_length = sorted(tasks, key=lambda task: (-(-len(task.ids) // 8), rng.random()))
        cut = [by_length[start : start + BATCH] for start in range(0, len(tasks), BATCH)]
        batches += rng.sample(cut, len(cut))
    groups = [network.layers], [network.roles, network.verdict]
    weights = [[weight for part in group for weight in part.parameters()] for group in groups]
    optimizer = torch.optim.AdamW([{"params": w} for w in weights], betas=(0.9, 0.98), fused=True)
    network.train()
    for step, batch in enumerate(tqdm(batches, unit=" batches", leave=False, disable=None)):
        progress = (step + 0.5) / len(batches)
        for group, rate in zip(optimizer.param_groups, (ENCODER_RATE, NEW_RATE), strict=True):
            group["lr"] = rate * min(progress / 0.06, (1 - progress) / 0.94)
        optimizer.zero_grad()
        _loss(network, batch).backward()
        torch.nn.utils.clip_grad_norm_([*weights[0], *weights[1]], 1.0, foreach=True)
        optimizer.step()
    with torch.no_grad():
        for weight in network.verdict.parameters():
            weight[:CHANCES] *= TRUST
        network.verdict.bias[0] += LENIENCY
    network.eval()
