"""The judge's weights for features: a logistic regression."""

from __future__ import annotations

import zlib
from collections import Counter
from collections.abc import Sequence

import torch
from torch.nn.functional import binary_cross_entropy_with_logits

from ambigen.judge.inputs import Case
from ambigen.judge.model import BIAS, prior
from ambigen.training.loop import padded

MIN_COUNT = 5
PENALTY = 10.0
FOLDS = 5


def fit_weights(cases: Sequence[Case], targets: Sequence[float | None]) -> dict[str, float]:
    """Fit the chances in `targets`, leaving out the tasks that have none."""
    known = [(case, t) for case, t in zip(cases, targets, strict=True) if t is not None]
    counts = Counter(name for case, _ in known for name in case.features)
    names = [BIAS, *sorted(name for name, count in counts.items() if count >= MIN_COUNT)]
    index = {name: column for column, name in enumerate(names, 1)}
    columns = padded([[index.get(name, 0) for name in (BIAS, *case.features)] for case, _ in known])
    weights = torch.zeros(len(names) + 1, requires_grad=True)
    chances, is_known = torch.tensor([target for _, target in known]), columns > 0
    optimizer = torch.optim.LBFGS([weights], max_iter=100, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimizer.zero_grad()
        odds = (weights.index_select(0, columns.flatten()).view_as(columns) * is_known).sum(dim=1)
        total = binary_cross_entropy_with_logits(odds, chances, reduction="sum")
        total = total + PENALTY * weights[2:].square().sum()
        total.backward()
        return total

    optimizer.step(loss)
    return {name: round(w, 3) for name, w in zip(names, weights[1:].tolist(), strict=True)}


def unseen_priors(cases: Sequence[Case], targets: Sequence[float | None]) -> list[float]:
    """Each task's log odds by weights that never saw its sentence, as for a new task."""
    folds = [zlib.crc32(case.text.encode()) % FOLDS for case in cases]
    weights = [
        fit_weights(cases, [None if f == fold else t for f, t in zip(folds, targets, strict=True)])
        for fold in range(FOLDS)
    ]
    return [prior(weights[fold], case.features) for case, fold in zip(cases, folds, strict=True)]
