"""The shapes of contest whose tasks blind audits found good more often than the rest."""

from __future__ import annotations

from ambigen.detect import attachments
from ambigen.detect.contest import Contest
from ambigen.lf import placement, syntax
from ambigen.lf.graph import LogicalForm

_BOTH_HEADS = 0.8  # Under this, a third head may well be the right one.
_THINGS = ("object", "animal", "plant", "substance")


def _is_date_or_place(lf: LogicalForm, modifier: str) -> bool:
    """Whether a phrase can hold one of two events and not the other, as "the first half" cannot."""
    word, obj = syntax.word(lf, modifier), syntax.complement(lf, modifier)
    is_named = placement.circumstance(lf, modifier) == "place" and syntax.is_name(lf, obj)
    is_fixed = word in ("in", "on", "at", "near") and (syntax.is_date(lf, obj) or is_named)
    return is_fixed or word in ("after", "because", "because of", "due to")


def _conjunct(contest: Contest, conjunction: str) -> bool:
    high, low = contest.by_height
    lf, above = low.lf, low.lf.parent(high.head) or high.head
    if any(syntax.conjuncts(side.lf, side.head) for side in contest.sides):
        return True  # "a book or a pen and a bag"
    # In "six catches for 90 yards and a touchdown", the tallies hold under both readings.
    is_tally = syntax.is_counted(lf, high.head)
    is_predicate = lf[above].pred == "be" and lf.relation(high.head) == "Arg1"
    is_pair = syntax.word(lf, conjunction) == "and" and len(lf.children(conjunction)) == 2
    return is_pair and not is_tally and not (is_predicate and low is contest.preferred)


def _scope(contest: Contest) -> bool:
    wide, narrow = contest.by_height
    lf, modifier = narrow.lf, narrow.dependent
    first, *others = syntax.conjuncts(lf, narrow.rival)
    is_before = syntax.follows(lf, narrow.rival, modifier)
    if syntax.is_verb(lf, first):  # Readers carry an opening phrase over, however it is put.
        return not is_before and _is_date_or_place(lf, modifier)
    if is_before:  # Adjectives have an order, and "social meaningful ties" breaks it.
        is_alone = not any(syntax.pre_modifiers(lf, other) for other in others)
        return is_alone and lf[modifier].tag != "CD"
    # Even "the jaws of the lizard and the teeth" is heard as its teeth.
    links = {syntax.word(lf, node) for node in (modifier, lf.parent(narrow.rival) or first)}
    return wide is contest.preferred and len(others) == 1 and "of" not in links


def _verb_and_noun(contest: Contest) -> bool:
    verb, noun = contest.by_height
    lf, node, kind = noun.lf, noun.dependent, syntax.entity(noun.lf, noun.head)
    word, is_active = syntax.word(lf, node), not syntax.is_passive(lf, verb.head)
    if word == "with":  # A game that ends with a goal also has it; a thing has one holder.
        is_thing = syntax.entity(lf, syntax.complement(lf, node)) in _THINGS
        return is_thing and is_active and kind not in attachments.ABSTRACT
    if not syntax.is_set_off(lf, node):
        is_doer = kind in ("person", "animal") and not syntax.is_name(lf, noun.head)
        return is_doer and syntax.tag(lf, node) == "VBG"
    if syntax.tag(lf, node) != "VBG" or word == "including":
        return True
    is_shared = attachments.is_result(lf, node, noun.head) or attachments.is_deed(contest)
    return is_active and word != "using" and not is_shared


def is_reliable(contest: Contest) -> bool:
    high, low = contest.by_height
    lf, node = low.lf, low.dependent
    if low.conjunction:
        return _conjunct(contest, low.conjunction)
    if contest.kind == "coordination":
        return not low.is_head and _scope(contest)
    if high.probability + low.probability < _BOTH_HEADS:
        return False
    if syntax.is_verb(lf, low.head):
        return _is_date_or_place(lf, node)
    if syntax.is_verb(lf, high.head):
        return _verb_and_noun(contest)
    # After a noun it is often a gerund: "the chances of a male guarding cubs".
    return syntax.is_set_off(lf, node) or syntax.is_marker(lf, node) or lf[node].tag != "VBG"
