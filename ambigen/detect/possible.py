"""Rivals that English rules out. Each rule returns the reason, or None."""

from __future__ import annotations

from ambigen.detect.contest import Contest, Side
from ambigen.lf import sites, syntax
from ambigen.lf.graph import LogicalForm

AGREEMENT = "agreement rules a reading out"
GRAMMAR = "a reading is ungrammatical"
PUNCTUATION = "punctuation rules a reading out"
_COUNTED = ("person", "animal", "time")


def _category(lf: LogicalForm, node: str) -> str:
    tag = syntax.tag(lf, node)
    return "noun" if tag.startswith(("NN", "PRP", "CD", "DT")) else tag


def _conjunct(side: Side) -> str | None:
    lf, conjunction = side.lf, side.conjunction or side.dependent
    first, *_, last = syntax.conjuncts(lf, conjunction)
    if not lf[conjunction].form:
        return PUNCTUATION
    if syntax.is_in_preposition(lf, first) and syntax.post_modifiers(lf, first):
        return GRAMMAR
    if _category(lf, first) != _category(lf, last) or syntax.is_marker(
        lf, first
    ) != syntax.is_marker(lf, last):
        return GRAMMAR
    subject = lf.child(conjunction, "Arg0")
    if subject and lf[subject].tag[0] != "W" and not sites.fits_verb(lf, subject, last):
        return AGREEMENT
    return AGREEMENT if sites.clashes_with_verb(lf, conjunction) else None


def _unjoins_subject(contest: Contest) -> str | None:
    """In "a vase of lilies and candles stand there", the verb needs both vase and candles."""
    high, low = contest.by_height
    is_rival = low is contest.other and low.conjunction is not None
    return AGREEMENT if is_rival and sites.clashes_with_verb(low.lf, high.head) else None


def _shared_head(side: Side) -> str | None:
    """Standing alone, the first conjunct must be a whole noun phrase, as "dinosaur" is not."""
    lf, noun = side.lf, side.dependent
    if syntax.conjuncts(lf, side.head):
        return AGREEMENT if sites.clashes_with_verb(lf, noun) else None
    first = syntax.lexical_head(lf, side.rival)
    has_article = any(lf.child(node, "Det", "GenOwn") for node in (first, side.rival))
    is_counted = lf[first].tag == "NN" and syntax.entity(lf, first) in _COUNTED
    if not syntax.is_noun(lf, first) or is_counted and not has_article or not lf[side.rival].form:
        return GRAMMAR
    return AGREEMENT if sites.clashes_with_verb(lf, side.rival) else None


def _modifier(side: Side) -> str | None:
    lf, node = side.lf, side.dependent
    if lf.relation(node) in ("Det", "GenOwn") and side.kind != "coordination":
        return GRAMMAR
    if syntax.follows(lf, side.head, node):
        is_phrase = syntax.is_marker(lf, node) and lf.relation(node) != "GenOwn"
        is_late = lf.relation(node) in ("GenRel", "ApposRel")
        return GRAMMAR if is_late or is_phrase and syntax.is_noun(lf, side.head) else None
    if lf.relation(node) == "ApposRel":
        if not (syntax.is_set_off(lf, node) and syntax.is_noun(lf, node)):
            return GRAMMAR
        return None if syntax.is_noun(lf, side.head) else GRAMMAR
    is_relative = lf.relation(node) == "GenRel" and syntax.is_finite(lf, node)
    if is_relative and not sites.agrees(lf, node, side.head):
        return AGREEMENT
    if side.kind == "coordination" and syntax.is_adjective(lf, side.head):
        return None
    return None if sites.accepts_after(lf, side.head, node) else GRAMMAR


def _commas(contest: Contest) -> str | None:
    """A phrase cannot leave a part that commas set off, unless a comma closes that part."""
    _, low = contest.by_height
    lf, node = low.lf, low.dependent
    if low.conjunction:
        is_closed = "serial" in lf[low.conjunction].features
    elif syntax.follows(lf, low.head, node):
        is_pair = contest.kind == "coordination" and len(syntax.conjuncts(lf, low.rival)) == 2
        parted = is_pair and "serial" in lf[low.rival].features and syntax.is_noun(lf, low.head)
        return PUNCTUATION if parted else None
    else:
        is_closed = syntax.is_set_off(lf, node)
    if not is_closed and any(syntax.is_set_off(lf, step) for step in contest.path):
        return PUNCTUATION
    return None


def why_impossible(contest: Contest) -> str | None:
    if not contest.preferred.lf[contest.dependent].form:
        return GRAMMAR  # A list with no conjunction is a misparse more often than a modifier.
    if contest.preferred.is_head:
        return _shared_head(contest.preferred) or _shared_head(contest.other)
    rule = _conjunct if contest.preferred.conjunction else _modifier
    reason = rule(contest.preferred) or rule(contest.other)
    return reason or _unjoins_subject(contest) or _commas(contest)
