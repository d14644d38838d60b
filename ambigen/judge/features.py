"""What the parser and the rules know of a task, as names that the judge has weights for."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Iterator, Sequence

from ambigen.detect.contest import Contest, Side
from ambigen.detect.reliable import is_reliable
from ambigen.lf import lexicon, placement, syntax
from ambigen.lf.graph import LogicalForm
from ambigen.verify.search import Paraphrase

_PROBABILITIES = (0.002, 0.01, 0.05, 0.2, 0.4)
_SHARES = (0.5, 0.7, 0.85, 0.95)
_FLUENCIES = (-1.0, 0.0, 1.0, 2.0, 3.0, 4.0)
_LENGTHS = (2, 3, 5, 8)


def _category(lf: LogicalForm, node: str) -> str:
    return "verb" if syntax.is_verb(lf, node) else "noun" if syntax.is_noun(lf, node) else "other"


def shape(contest: Contest) -> str:
    """Name what attaches to what, as in "participle verb noun"; the higher head comes first."""
    high, low = contest.by_height
    lf, node = low.lf, contest.dependent
    if low.conjunction:
        return f"conjunct {_category(lf, node)}"
    if low.is_head:
        return "shared head"
    if contest.kind == "coordination":
        place = "before" if syntax.follows(lf, low.head, node) else "after"
        return f"scope {place} {_category(lf, low.head)}"
    phrase = contest.kind
    if phrase == "clause_attachment" and not syntax.is_marker(lf, node):
        phrase = "relative" if syntax.is_finite(lf, node) else "participle"
    return f"{phrase} {_category(lf, high.head)} {_category(lf, low.head)}"


def _of_side(side: Side, paraphrase: Paraphrase) -> Iterator[str]:
    lf, node = side.lf, side.dependent
    head = syntax.lexical_head(lf, side.head)
    above = lf.parent(side.head) or side.head
    is_link = syntax.is_marker(lf, above) or lf[above].pred == "be"
    yield f"entity {syntax.entity(lf, head)}"
    yield f"tag {lf[head].tag}"
    yield f"word {lf[head].pred if not syntax.is_name(lf, head) else None}"
    yield f"relation {lf.relation(side.head)}"
    yield f"under {lf[above].pred if is_link else None}"
    yield f"determined {lf.child(head, 'Det', 'GenOwn') is not None}"
    yield f"transparent {lf[head].pred in lexicon.TRANSPARENT_NOUNS}"
    yield f"passive {syntax.is_passive(lf, head)}"
    yield f"conjuncts {len(syntax.conjuncts(lf, side.conjunction or side.head))}"
    yield f"role {placement.role(lf, node)}"
    yield f"selected {placement.is_selected(lf, node, side.head)}"
    yield f"strategy {paraphrase.strategy} {paraphrase.candidate.shape}"
    if paraphrase.passed:
        yield f"fluency {bisect(_FLUENCIES, paraphrase.fluency)}"


def features(contest: Contest, pair: Sequence[Paraphrase], doubt: str | None) -> list[str]:
    """`pair` follows the contest's sides, and `doubt` is what the rules hold against asking.

    Fluency is known only once a paraphrase has been reparsed.
    """
    high, low = contest.by_height
    lf, node, name = low.lf, contest.dependent, shape(contest)
    rival, both = contest.other.probability, high.probability + low.probability
    link = syntax.word(lf, node) if syntax.is_marker(lf, node) else syntax.tag(lf, node)
    general = [
        f"doubt {doubt}",
        f"rival {bisect(_PROBABILITIES, rival)}",
        f"both heads {bisect(_SHARES, both)}",
        f"tree {bisect(_PROBABILITIES, contest.preferred.parse.probability)}",
        f"prefers {'high' if high is contest.preferred else 'low'}",
        f"link {link}",
        f"word {lf[node].pred if not syntax.is_name(lf, node) else None}",
        f"modified {bool(syntax.pre_modifiers(lf, node))}",
        f"sure of shape {is_reliable(contest)}",
        f"same entity {syntax.entity(lf, high.head) == syntax.entity(lf, low.head)}",
        f"set off {syntax.is_set_off(lf, node)}",
        f"object {syntax.entity(lf, syntax.complement(lf, node))}",
        f"words {bisect(_LENGTHS, len(lf.phrase(node)))}",
        f"path {bisect(_LENGTHS, len(contest.path))}",
        f"last {lf.phrase(node)[-1] == lf.order[-1]}",
    ]
    if all(each.passed for each in pair):
        general.append(f"fluency {bisect(_FLUENCIES, min(each.fluency for each in pair))}")
    for side, paraphrase in zip(contest.sides, pair, strict=True):
        height = "high" if side is high else "low"
        general += [f"{height} {feature}" for feature in _of_side(side, paraphrase)]
    general.append(" / ".join(paraphrase.strategy for paraphrase in pair))
    return [name, *general, *(f"{name}: {feature}" for feature in general)]
