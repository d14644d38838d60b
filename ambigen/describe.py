"""The outcome of a search as the record that users see."""

from __future__ import annotations

from collections.abc import Iterable

from ambigen.detect.contest import Contest, Side
from ambigen.judge.model import Verdict
from ambigen.lf import syntax
from ambigen.lf.graph import LogicalForm
from ambigen.records import Ambiguity, Reading, digest, task_id
from ambigen.verify.reparse import token_spans
from ambigen.verify.search import Outcome, Paraphrase


def _positions(lf: LogicalForm, nodes: Iterable[str]) -> list[int]:
    return sorted(position for node in nodes if (position := lf[node].position))


def _merge(spans: Iterable[tuple[int, int]]) -> list[list[int]]:
    """Join spans that only a space, or a comma and a space, keeps apart."""
    merged: list[list[int]] = []
    for start, end in sorted(spans):
        if merged and start - merged[-1][1] <= 2:
            merged[-1][1] = end
        else:
            merged.append([start, end])
    return merged


def _modified(side: Side) -> list[str]:
    """The words that the contested phrase applies to, or is paired with."""
    members = syntax.members(side.lf, side.head) or [side.head]
    return [syntax.lexical_head(side.lf, member) for member in members]


def _marks(side: Side, paraphrase: Paraphrase) -> list[list[int]]:
    """Mark the contested phrase with what it now visibly belongs to."""
    lf, spans = paraphrase.lf, paraphrase.realization.spans
    wanted = {*side.lf.phrase(side.dependent), *_modified(side)}
    nodes = {node for node in lf.order if (lf[node].origin or node) in wanted}
    if len(lf.roots) > 1:
        nodes &= set(lf.phrase(lf.roots[-1]))
    return _merge(spans[node] for node in nodes if node in spans)


def _reading(side: Side, paraphrase: Paraphrase | None) -> Reading:
    features = side.lf[side.dependent].features
    return Reading(
        probability=float(f"{side.probability:.4g}"),
        heads=[word.head for word in side.parse.tree],
        deprels=[word.deprel for word in side.parse.tree],
        strategy=paraphrase.strategy if paraphrase else None,
        paraphrase=paraphrase.realization.text if paraphrase else None,
        marks=_marks(side, paraphrase) if paraphrase else [],
        modifies=_positions(side.lf, _modified(side)),
        sense=[features["role"], features["function"]] if "role" in features else None,
    )


def value(contest: Contest, verdict: Verdict | None) -> float:
    """The expected gain from an answer. A task that was not judged has only the parser's odds."""
    if verdict is None:
        return contest.value
    chance = contest.other.probability if verdict.correction is None else verdict.correction
    return verdict.quality * chance * contest.weight


def describe(
    text: str,
    outcome: Outcome,
    verdict: Verdict | None = None,
    withheld: str | None = None,
    with_refusals: bool = False,
) -> Ambiguity:
    contest = outcome.contest
    lf, node = contest.preferred.lf, contest.dependent
    readings = [_reading(*pair) for pair in zip(contest.sides, outcome.chosen, strict=True)]
    for reading in readings:
        reading.estimated = contest.other.parse.estimated
    # In UD the phrase hangs by its content word, so that word stands for it.
    content = syntax.lexical_head(lf, syntax.main_verb(lf, syntax.complement(lf, node)))
    dependent = lf[content].position or 0
    tokens = token_spans(lf.source)
    extents = [extent for member in lf.phrase(node) if (extent := lf[member].extent)]
    sites = sorted([tokens[p - 1] for p in reading.modifies] for reading in readings)
    return Ambiguity(
        task_id=task_id(text, readings),
        question=digest(text, tokens[dependent - 1], sites),
        kind=contest.kind,
        span=_positions(lf, contest.preferred.span),
        dependent=dependent,
        readings=readings,
        value=float(f"{value(contest, verdict):.4g}"),
        quality=verdict.quality if verdict else None,
        correction=verdict.correction if verdict else None,
        marks=_merge((tokens[first - 1][0], tokens[last - 1][1]) for first, last in extents),
        withheld=withheld,
        refusals=outcome.refusals if with_refusals else [],
    )
