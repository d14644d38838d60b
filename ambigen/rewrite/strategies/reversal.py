"""Reverse realization (Hill 2015, 4.3): the same graph in another word order.

He stopped the monster with the laser. -> With the laser, he stopped the monster.
"""

from __future__ import annotations

from collections.abc import Iterator

from ambigen.detect.contest import Side
from ambigen.lf import syntax
from ambigen.rewrite.candidate import Candidate

N_BEST = 25


def rewrite(side: Side) -> Iterator[Candidate]:
    lf, node = side.lf, side.dependent
    is_participle = syntax.is_verb(lf, node) and not syntax.is_finite(lf, node)
    is_fixed = side.conjunction or side.is_head or side.is_wide  # No order shows a wide scope.
    if not (is_fixed or side.kind == "noun_bracketing" or is_participle):
        yield Candidate(lf, (node,), 1.0, "plain", realizations=N_BEST)
