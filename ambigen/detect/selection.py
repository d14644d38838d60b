"""Which grammatical contests are worth paying for."""

from __future__ import annotations

from collections.abc import Sequence

from ambigen.detect import attachments, conjuncts, reasons, scopes
from ambigen.detect.contest import Contest
from ambigen.detect.futile import why_futile
from ambigen.detect.reliable import is_reliable
from ambigen.lf import syntax
from ambigen.lf.graph import LogicalForm

UNSURE = 0.15
# The least probability of a rival. Under the first, 500 answers would not correct the parser once.
FLOORS = {"strict": 2e-3, "broad": 1e-4}


def _is_sentence(lf: LogicalForm) -> bool:
    """Whether there is a finite verb and a subject, with no stray noun or adjective before it."""
    root = lf.roots[0]
    verb = syntax.lexical_head(lf, root)
    subject = syntax.subject(lf, verb)
    if subject is None or not syntax.is_finite(lf, root):
        return False
    openers = [
        node
        for head in {root, syntax.main_verb(lf, verb)}
        for node in lf.children(head, "Mod", "Dep")
        if syntax.follows(lf, subject, node) and not syntax.is_set_off(lf, node)
    ]
    return not any(lf[n].tag.startswith(("NNP", "JJ", "CD")) for n in openers)


def _has_unsure_end(contest: Contest, contests: Sequence[Contest]) -> bool:
    """Whether the words after the phrase may well belong to it, and would be left behind."""
    inside = set(contest.preferred.lf.phrase(contest.dependent))
    return any(
        other.other.probability >= UNSURE
        and other.other.head in inside
        and other.dependent not in inside
        for other in contests
    )


def _why_not_shape(contest: Contest) -> str | None:
    if contest.preferred.is_head:
        return reasons.DOUBTFUL
    if conjunction := contest.preferred.conjunction:
        return conjuncts.why_not(contest, conjunction)
    return (scopes if contest.kind == "coordination" else attachments).why_not(contest)


def why_not_ask(contest: Contest, selection: str) -> str | None:
    """Return the reason to withhold a contest however well it could be put."""
    if not _is_sentence(contest.preferred.lf):
        return reasons.FRAGMENT
    if contest.other.probability < FLOORS[selection]:
        return reasons.IMPROBABLE
    return why_futile(contest)


def doubt(contest: Contest, contests: Sequence[Contest]) -> str | None:
    """Return what the rules hold against a contest, given all those of its sentence."""
    if reason := _why_not_shape(contest):
        return reason
    if _has_unsure_end(contest, contests):
        return reasons.UNSURE
    return None if is_reliable(contest) else reasons.DOUBTFUL


def why_covered(contest: Contest, asked: Sequence[Contest]) -> str | None:
    return reasons.COVERED if any(contest.overlaps(other) for other in asked) else None
