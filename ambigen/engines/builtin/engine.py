"""The embedded engine."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from ambigen.engines.base import Parse, Parses, Realization
from ambigen.engines.builtin.convert import Conversion, unit_heads
from ambigen.engines.builtin.reorder import reorderings
from ambigen.engines.builtin.rivals import (
    OPENER_ODDS,
    moved,
    other_openers,
    reattachments,
    wide_scope_probability,
)
from ambigen.engines.builtin.shared_heads import shared_heads
from ambigen.lf.graph import LogicalForm
from ambigen.lf.surface import write
from ambigen.lf.units import find_units
from ambigen.parser.decode import is_projective_tree
from ambigen.parser.model import Parser
from ambigen.parser.scores import Scores
from ambigen.settings import Settings
from ambigen.ud import Word


class BuiltinEngine:
    strategies: frozenset[str] | None = None

    def __init__(self, settings: Settings) -> None:
        self.parser = Parser(settings.model)

    @property
    def fingerprint(self) -> str:
        return self.parser.fingerprint

    def parse(
        self, sentences: Sequence[Sequence[Word]], n_best: int, floor: float = 0.0
    ) -> list[Parses]:
        return [_parses(scores, n_best, floor) for scores in self.parser.score(sentences)]

    def realize(self, lf: LogicalForm, n_best: int) -> list[Realization]:
        return list(islice(filter(None, map(write, chain([lf], reorderings(lf)))), n_best))

    def close(self) -> None:
        """The model holds nothing that needs releasing."""


def _parses(scores: Scores, n_best: int, floor: float) -> Parses:
    tree = scores.annotate(scores.best_heads)
    units = find_units(tree)
    best = Conversion(tree, units)
    if not units:
        return Parses(scores.tokens, (), scores.fluency)
    if n_best == 1:
        return Parses(scores.tokens, _scopings(best, 1.0, all_of_them=False), scores.fluency)
    ranked = scores.best(n_best, floor=floor)
    probability, seen = ranked[0][0], {unit_heads(scores.best_heads, units)}
    rivals = []
    listed = ((chance, heads, None) for chance, heads in ranked[1:])
    for chance, heads, deprels in chain(_reattached(scores, best, probability, floor), listed):
        if (shape := unit_heads(heads, units)) not in seen:
            seen.add(shape)
            rival = Conversion(scores.annotate(heads, deprels), units)
            rivals.append(_scopings(rival, chance, all_of_them=False)[0])
    first, *scopings = _scopings(best, probability)
    rivals = sorted([*scopings, *rivals], key=lambda parse: -parse.probability)
    return Parses(scores.tokens, [first, *rivals], scores.fluency)


def _reattached(
    scores: Scores, best: Conversion, probability: float, floor: float
) -> Iterator[tuple[float, list[int], list[str]]]:
    for dependent, head, label in reattachments(best):
        row = scores.arcs[dependent]
        odds = math.exp(min(0.0, row[head] - row[best.word(dependent).head]))
        if odds >= floor and (heads := moved(best.tree, dependent, head)):
            deprels = [word.deprel for word in best.tree]
            deprels[dependent - 1] = label
            yield probability * odds, heads, deprels
    for modifier, moves in shared_heads(best):
        row = scores.arcs[modifier]  # The other arcs follow from this one, and would count twice.
        odds = math.exp(min(0.0, row[moves[modifier][0]] - row[best.word(modifier).head]))
        arcs = [moves.get(p, (word.head, word.deprel)) for p, word in enumerate(best.tree, 1)]
        heads, deprels = [head for head, _ in arcs], [label for _, label in arcs]
        if odds >= floor and is_projective_tree(heads):
            yield probability * odds, heads, deprels


def _scopings(ud: Conversion, probability: float, all_of_them: bool = True) -> list[Parse]:
    """The tree's likeliest logical form, then those in which one modifier has the other scope."""
    chances = {}
    for modifier, first in ud.open_scopes():
        others = ud.conjuncts(first)
        own = any(ud.has(other, "amod", "compound", "nummod", "advmod") for other in others)
        own |= any(first < d < others[0] and ud.base[d] in ("nmod", "acl") for d in ud.below[first])
        words = [ud.word(other) for other in others]
        chances[modifier] = wide_scope_probability(ud.word(modifier), ud.word(first), words, own)
    wide = {modifier for modifier, chance in chances.items() if chance > 0.5}
    parses = [Parse(ud.logical_form(wide), probability, ud.tree)]
    if not all_of_them:
        return parses
    for lf in other_openers(parses[0].lf):
        parses.append(Parse(lf, probability * OPENER_ODDS, ud.tree, estimated=True))
    for modifier, chance in chances.items():
        odds = min(chance, 1 - chance) / max(chance, 1 - chance)
        lf = ud.logical_form(wide ^ {modifier})
        if lf.dependencies != parses[0].lf.dependencies:
            parses.append(Parse(lf, probability * odds, ud.tree, estimated=True))
    return parses
