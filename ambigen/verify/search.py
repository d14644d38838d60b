"""Find the best verified pair of paraphrases for a contest, reparsing as few as possible."""

from __future__ import annotations

from collections.abc import Generator, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import product

from ambigen.detect.contest import Contest, Side
from ambigen.engines.base import Engine, Parses, Realization
from ambigen.lf.graph import LogicalForm
from ambigen.records import Refusal
from ambigen.rewrite.candidate import Candidate, Declined
from ambigen.rewrite.strategies import Strategy
from ambigen.verify.reparse import reparse_fault, sentence_span
from ambigen.verify.structure import structural_fault

MIXED_PAIR_COST = 0.7
RANK_COST = 0.05
MAX_REPARSES = 8


@dataclass(eq=False)
class Paraphrase:
    """A realized candidate that passed the structural checks. `passed` is None until reparsed."""

    reading: int
    strategy: str
    candidate: Candidate
    lf: LogicalForm
    realization: Realization
    cost: float
    passed: bool | None = None
    fluency: float = 0.0

    @property
    def to_reparse(self) -> str:
        start, end = sentence_span(self.lf, self.realization, self.candidate.anchors[0])
        return self.realization.text[start:end]


@dataclass
class Outcome:
    contest: Contest
    chosen: list[Paraphrase | None] = field(default_factory=lambda: [None, None])
    refusals: list[Refusal] = field(default_factory=list)

    @property
    def sides(self) -> int:
        return sum(paraphrase is not None for paraphrase in self.chosen)


def _in_realized_order(lf: LogicalForm, realization: Realization) -> LogicalForm:
    order = realization.order
    for node in lf.order:
        if node not in realization.spans:  # A list's wordless conjunction keeps its neighbour.
            order.insert(order.index(lf.order[lf.index[node] - 1]) + 1, node)
    return replace(lf, order=tuple(order))


def _is_mixed(pair: Sequence[Paraphrase]) -> bool:
    return pair[0].candidate.shape != pair[1].candidate.shape


def _pair_cost(pair: Sequence[Paraphrase]) -> float:
    return pair[0].cost + pair[1].cost + MIXED_PAIR_COST * _is_mixed(pair)


class Search:
    """Its generators yield the sentences to reparse, so that a caller can batch them."""

    def __init__(
        self, contest: Contest, engine: Engine, strategies: Mapping[str, Strategy], fluency: float
    ) -> None:
        self.engine, self.strategies, self.source_fluency = engine, strategies, fluency
        self.outcome = Outcome(contest)
        self._found: set[tuple[str, ...]] = set()
        self.pools = [list(self._pool(n, side)) for n, side in enumerate(contest.sides)]

    def _refuse(self, reading: int, strategy: str, text: str | None, reason: str) -> None:
        self.outcome.refusals.append(Refusal(reading, strategy, text, reason))

    def _pool(self, reading: int, side: Side) -> Iterator[Paraphrase]:
        for name, rewrite in self.strategies.items():
            try:
                for candidate in rewrite(side):
                    yield from self._realize(reading, side, name, candidate)
            except Declined as declined:
                self._refuse(reading, name, None, str(declined))

    def _realize(
        self, reading: int, side: Side, name: str, candidate: Candidate
    ) -> Iterator[Paraphrase]:
        realizations = self.engine.realize(candidate.lf, candidate.realizations)
        if not realizations:
            self._refuse(reading, name, None, "it cannot be realized")
        for rank, realization in enumerate(realizations):
            lf = _in_realized_order(candidate.lf, realization)
            if fault := candidate.flaw or structural_fault(side, lf, candidate.anchors):
                self._refuse(reading, name, realization.text, fault)
            else:
                cost = candidate.cost + RANK_COST * rank
                yield Paraphrase(reading, name, candidate, lf, realization, cost)

    def _verify(
        self, paraphrases: Sequence[Paraphrase]
    ) -> Generator[list[str], list[Parses], None]:
        """Reparse one at a time, and stop at the first failure."""
        for each in paraphrases:
            if each.passed is None:
                (reparse,) = yield [each.to_reparse]
                anchors = each.candidate.anchors
                fault = reparse_fault(
                    each.lf, anchors, each.realization, reparse, self.source_fluency
                )
                each.passed, each.fluency = fault is None, reparse.fluency
                if fault:
                    self._refuse(each.reading, each.strategy, each.realization.text, fault)
            if not each.passed:
                return

    def _may_try(self, paraphrases: Sequence[Paraphrase]) -> bool:
        spent = sum(each.passed is not None for pool in self.pools for each in pool)
        return spent < MAX_REPARSES and all(each.passed is not False for each in paraphrases)

    def forms(self) -> Iterator[tuple[Paraphrase, ...]]:
        """A pair, not yet reparsed, for each two strategies and shapes that could be combined."""
        pools = ({(p.strategy, p.candidate.shape): p for p in pool} for pool in self.pools)
        return product(*(pool.values() for pool in pools))

    def next_pair(self) -> Generator[list[str], list[Parses], list[Paraphrase]]:
        """Return the cheapest pair that passes and is worded in a new way, or an empty list."""
        for pair in sorted(product(*self.pools), key=_pair_cost):
            texts = tuple(each.realization.text for each in pair)
            keys = {texts, tuple(each.strategy + each.candidate.shape for each in pair)}
            is_new = not keys & self._found and not (self._found and _is_mixed(pair))
            if is_new and texts[0] != texts[1] and self._may_try(pair):
                yield from self._verify(pair[::-1])  # The rival's is the likelier to fail.
                if all(each.passed for each in pair):
                    self._found |= keys
                    return list(pair)
        return []

    def find_one(self) -> Generator[list[str], list[Parses], bool]:
        """Settle for one side, taking what is already verified first."""
        singles = sorted(
            (p for pool in self.pools for p in pool), key=lambda p: (not p.passed, p.cost)
        )
        for each in singles:
            if each.passed or self._may_try([each]):
                yield from self._verify([each])
                if each.passed:
                    self.outcome.chosen[each.reading] = each
                    return True
        return False
