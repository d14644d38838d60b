"""Contests over which word a conjunct is paired with, and when not to ask them.

Each rule returns the reason, or None.
"""

from __future__ import annotations

from ambigen.detect import reasons
from ambigen.detect.contest import Contest
from ambigen.lf import lexicon, syntax


def _splits_unit(contest: Contest, conjunction: str) -> bool:
    """Whether the conjuncts are parts of one name, measure or set phrase."""
    high, low = contest.by_height
    lf, last = low.lf, low.dependent
    return (
        (lf[low.head].pred, lf[last].pred) in lexicon.FIXED_PAIRS
        or all(syntax.is_name(lf, node) for node in (high.head, low.head, last))
        or {lf[low.head].pred, lf[last].pred} <= lexicon.MEASURES
        or syntax.word(lf, low.head) in lexicon.COMPASS  # "East and West Germany"
        or lf.relation(conjunction) == "Mod"
        or lf[high.head].pred in lexicon.NAMED_BY_OF
        and syntax.is_name(lf, low.head)
    )


def _needs_article(contest: Contest, conjunction: str) -> bool:
    """Whether a later conjunct may lean on an article that it would lose in one reading."""
    _, low = contest.by_height
    lf, last = low.lf, low.dependent
    bare = [m for m in syntax.conjuncts(lf, conjunction)[1:] if not lf.child(m, "Det", "GenOwn")]
    if lf.child(low.head, "Det") and any(syntax.is_name(lf, member) for member in bare):
        return True
    is_counted = syntax.is_counted(lf, last)
    shares = {bool(side.lf.child(conjunction, "Det", "GenOwn")) for side in contest.sides}
    return last in bare and lf[last].tag == "NN" and not is_counted and len(shares) > 1


def _is_strained(contest: Contest, conjunction: str) -> bool:
    """Whether the words around the conjuncts allow only one pairing."""
    high, low = contest.by_height
    lf, last = low.lf, low.dependent
    above, opening = lf.parent(high.head) or high.head, lf.phrase(last)[0]
    middle = syntax.conjuncts(lf, conjunction)[1:-1]
    around = [*lf.phrase(high.head), above, *lf.children(above)]
    return (
        any(syntax.post_modifiers(lf, each) or not syntax.is_noun(lf, each) for each in middle)
        or syntax.has_word(lf, around, {"both", "either", "between", "neither", "such", "there"})
        or syntax.word(lf, conjunction) not in ("and", "or")
        or syntax.is_idiom_noun(lf, high.head)
        or syntax.word(lf, high.head) in ("one", "ones")
        or syntax.is_adverb(lf, opening)
        or syntax.word(lf, opening) == "no"
        or _needs_article(contest, conjunction)
    )


def _nouns(contest: Contest, conjunction: str) -> str | None:
    high, low = contest.by_height
    lf, last = low.lf, low.dependent
    link = lf.parent(conjunction) or last
    if (
        _splits_unit(contest, conjunction)
        or syntax.is_marker(lf, link)
        and syntax.is_name(lf, link)
    ):
        return reasons.NAME
    words = {syntax.word(lf, node) for node in (high.head, low.head, conjunction)}
    if any(syntax.conjuncts(s.lf, s.head) for s in contest.sides) and not {"and", "or"} <= words:
        return reasons.ONE_MEANING
    if lf[high.head].pred in lexicon.AMOUNTS or syntax.word(lf, link) == "like":
        return reasons.ONE_MEANING
    if "serial" in lf[conjunction].features and len(syntax.conjuncts(lf, conjunction)) == 2:
        return reasons.STRAINED  # A comma does not part a low pair.
    is_bare = lf[low.head].tag == "NN" and not syntax.pre_modifiers(lf, low.head)
    if is_bare and syntax.pre_modifiers(lf, last) and not lf.child(last, "Det"):
        return reasons.UNSURE  # "a termite or ant mound" may be one phrase.
    if _is_strained(contest, conjunction):
        return reasons.STRAINED
    is_alike = syntax.has_word(lf, syntax.post_modifiers(lf, last), {syntax.word(lf, link)})
    is_gapped = is_alike and (syntax.word(lf, link) != "of" or high is contest.preferred)
    return reasons.PARALLEL if is_gapped else None  # "Ann at guard and Bo at center"


def _verbs(contest: Contest) -> str | None:
    """Who did the last thing? It is no question where both subjects may be one."""
    high, low = contest.by_height
    upper, lower = (syntax.subject(side.lf, side.head) for side in (high, low))
    if upper is None or lower is None or syntax.tag(low.lf, lower) == "PRP":
        return reasons.ONE_MEANING
    if syntax.is_adverb(low.lf, low.lf.phrase(low.dependent)[0]):
        return reasons.STRAINED
    if high.lf[high.head].pred in ("be", "become") or "Dep" in map(low.lf.relation, contest.path):
        return reasons.ONE_MEANING
    return None


def why_not(contest: Contest, conjunction: str) -> str | None:
    lf, last = contest.preferred.lf, contest.dependent
    if syntax.is_verb(lf, last):
        return _verbs(contest)
    return _nouns(contest, conjunction) if syntax.is_noun(lf, last) else reasons.STRAINED
