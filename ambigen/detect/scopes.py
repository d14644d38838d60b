"""Contests over whether a modifier covers one conjunct or all, and when not to ask them.

Each rule returns the reason, or None. `lf` is the reading with the narrow scope.
"""

from __future__ import annotations

from ambigen.detect import reasons
from ambigen.detect.contest import Contest
from ambigen.lf import lexicon, placement, sites, syntax
from ambigen.lf.graph import LogicalForm

_NAMING = ("called", "named", "known", "like", *lexicon.EXAMPLES)


def _stacks_on(lf: LogicalForm, modifier: str, other: str) -> bool:
    """Whether the modifier could stand before a later conjunct's own, without contradicting it."""
    if lf[other].tag in ("CD", "JJS", "JJR", "RB") or lf.children(other):
        return False
    if syntax.word(lf, other) in lexicon.SCOPELESS | lexicon.QUANTITY_WORDS:
        return False
    pair = {lf[modifier].pred, lf[other].pred}
    return len(pair) > 1 and not any(pair <= slot for slot in lexicon.ADJECTIVE_SLOTS)


def _before_nouns(lf: LogicalForm, modifier: str, conjunction: str) -> str | None:
    word, members = syntax.word(lf, modifier), syntax.conjuncts(lf, conjunction)
    is_plain = syntax.is_adjective(lf, modifier) and not syntax.is_name(lf, modifier)
    has_title = any((lf[m].form or "a")[0].islower() or lf[m].tag.endswith("S") for m in members)
    if any(syntax.is_name(lf, member) for member in members) and (has_title or not is_plain):
        return reasons.NAME
    own = [m for other in members[1:] for m in syntax.pre_modifiers(lf, other)]
    if lf.relation(modifier) != "Mod" and (own or syntax.pre_modifiers(lf, members[0])):
        return reasons.PARALLEL
    stacks = all(is_plain and _stacks_on(lf, modifier, other) for other in own)
    if syntax.post_modifiers(lf, members[0]) or not stacks:
        return reasons.PARALLEL
    has_article = syntax.has_word(lf, lf.children(conjunction, "Det"), {"a", "an"})
    if own and has_article or syntax.pre_modifiers(lf, conjunction):
        return reasons.STRAINED  # What else the conjuncts share would be a second question.
    above = syntax.word(lf, lf.parent(conjunction) or modifier)
    is_partitive = lf.relation(modifier) != "Mod" and above == "of"
    is_glossed = any(lf.child(member, "ApposRel") for member in members)
    is_formula = syntax.is_noun(lf, modifier) and syntax.entity(lf, members[0]) == "substance"
    has_name_after = lf.child(conjunction, "ApposRel") or "," in syntax.word(lf, members[0])
    if is_partitive or is_formula or has_name_after or is_glossed and syntax.is_noun(lf, modifier):
        return reasons.STRAINED
    if sites.clashes_with_verb(lf, conjunction):
        return reasons.STRAINED  # "The high pressure and heat melts it" treats the two as one.
    counts = lf[modifier].tag == "CD" or word in lexicon.QUANTITY_WORDS
    is_countable = all(lf[member].tag == "NNS" for member in members)
    return reasons.STRAINED if counts and not is_countable else None


def _after_nouns(lf: LogicalForm, modifier: str, conjunction: str) -> str | None:
    word, members = syntax.word(lf, modifier), syntax.conjuncts(lf, conjunction)
    first, last = members[0], members[-1]
    if any(syntax.post_modifiers(lf, member) for member in members[:-1]):
        return reasons.PARALLEL
    if lf.relation(modifier) == "ApposRel" or word in _NAMING:
        return reasons.STRAINED
    shared = [child for child in lf.children(conjunction) if child not in members]
    if not all(lf[child].tag.startswith(("DT", "PRP")) for child in shared):
        return reasons.STRAINED
    if syntax.is_finite(lf, modifier) and not sites.relative_pronoun(lf, modifier):
        return reasons.STRAINED
    if word in ("to", "into", "between", "than") or placement.is_selected(lf, modifier, last):
        return reasons.DEMANDED
    if word == "of" and lf.child(last, "Det", "GenOwn"):
        return reasons.DEMANDED
    if any(syntax.is_name(lf, member) for member in members):
        return reasons.NAME
    echoes = {lf[n].pred for n in lf.phrase(first)} & {lf[syntax.complement(lf, modifier)].pred}
    if echoes or word == syntax.word(lf, lf.parent(conjunction) or first) != "of":
        return reasons.PARALLEL  # "smudges on the girdle or dye on the tip"
    # Where a noun needs the phrase, as "rates of growth" does, its neighbour seldom fits it.
    return reasons.DEMANDED if word == "of" and not shared else None


def _is_plain_action(lf: LogicalForm, member: str) -> bool:
    """Whether an adjunct can follow the conjunct and belong to its verb alone."""
    words = lf.phrase(member)
    verbs = [n for n in words if lf[n].tag.startswith("VB") and not syntax.is_auxiliary(lf, n)]
    inner = [verb for verb in verbs if syntax.post_modifiers(lf, verb) or lf.child(verb, "Arg1")]
    is_stranded = lf[words[-1]].tag == "IN"
    return not is_stranded and set(inner) <= {syntax.main_verb(lf, member)}


def _has_own(lf: LogicalForm, modifier: str, others: list[str]) -> bool:
    """Whether other words already give the time or place that the modifier would."""
    kind, word = placement.circumstance(lf, modifier), syntax.word(lf, modifier)
    return any(kind and placement.circumstance(lf, n) == kind or lf[n].pred == word for n in others)


def _after_verbs(lf: LogicalForm, modifier: str, conjunction: str) -> str | None:
    word, members = syntax.word(lf, modifier), syntax.conjuncts(lf, conjunction)
    last, kind = syntax.main_verb(lf, members[-1]), placement.circumstance(lf, modifier)
    obj, words = syntax.complement(lf, modifier), lf.phrase(conjunction)
    if syntax.is_set_off(lf, modifier) or lf.phrase(modifier)[-1] != words[-1] or obj == modifier:
        return reasons.STRAINED
    if not all(_is_plain_action(lf, m) and not lf.child(m, "Arg0") for m in members[:-1]):
        return reasons.STRAINED
    if placement.is_selected(lf, modifier, last) or kind is None and word not in ("as", "against"):
        return reasons.DEMANDED
    if kind == "place" and word not in ("in", "at", "near", "on", "with", "against", "under"):
        return reasons.DEMANDED
    others = [n for member in members[:-1] for n in lf.phrase(member)]
    if _has_own(lf, modifier, others + lf.children(conjunction, "Mod")):
        return reasons.PARALLEL
    if syntax.is_negated(lf, conjunction):
        return reasons.STRAINED
    return reasons.PARALLEL if syntax.has_word(lf, words, lexicon.LATER_WORDS) else None


def _opener(lf: LogicalForm, modifier: str, conjunction: str) -> str | None:
    kind, members = placement.circumstance(lf, modifier), syntax.conjuncts(lf, conjunction)
    if kind not in ("time", "place") or syntax.word(lf, modifier) in lexicon.SECOND_PLACE_WORDS:
        return reasons.STRAINED
    if syntax.word(lf, conjunction) != "and" or not all(_is_plain_action(lf, m) for m in members):
        return reasons.STRAINED
    inside = [n for n in lf.phrase(conjunction) if n not in lf.phrase(modifier)]
    if _has_own(lf, modifier, inside) or syntax.has_word(lf, inside, lexicon.LATER_WORDS):
        return reasons.PARALLEL
    is_occasion = syntax.entity(lf, syntax.complement(lf, modifier)) == "event"
    return reasons.ONE_MEANING if is_occasion else None


def _around_verbs(lf: LogicalForm, modifier: str, conjunction: str) -> str | None:
    members = syntax.conjuncts(lf, conjunction)
    first, last = syntax.main_verb(lf, members[0]), syntax.main_verb(lf, members[-1])
    obj = lf.child(last, "Arg1")
    is_shared = obj and (lf[obj].tag == "PRP" or lf.phrase(first)[-1] == first)
    if is_shared or lf.child(conjunction, "Arg1"):
        return reasons.ONE_MEANING  # One event: "caught the ball and ran it back".
    if syntax.may_share_passive(lf, conjunction):
        return reasons.FRAGMENT
    if syntax.opens_clause(lf, modifier, first):
        return _opener(lf, modifier, conjunction)
    if syntax.follows(lf, modifier, conjunction):
        return _after_verbs(lf, modifier, conjunction)
    word, adverbs = syntax.word(lf, modifier), syntax.pre_modifiers(lf, first)
    is_manner = (word.endswith("ly") or word == "often") and adverbs[-1:] == [modifier]
    return None if is_manner and not lf.child(members[0], "Arg0") else reasons.STRAINED


def why_not(contest: Contest) -> str | None:
    _, narrow = contest.by_height
    lf, modifier, conjunction = narrow.lf, narrow.dependent, narrow.rival
    members, above = syntax.conjuncts(lf, conjunction), lf.parent(conjunction)
    if syntax.word(lf, modifier) in lexicon.SCOPELESS:
        return reasons.ONE_MEANING
    is_prenominal = above and syntax.is_noun(lf, above) and syntax.follows(lf, above, conjunction)
    is_nested = syntax.is_conjunct(lf, conjunction) or any(syntax.conjuncts(lf, m) for m in members)
    if not members or not lf[conjunction].form or is_prenominal or is_nested:
        return reasons.STRAINED
    is_fixed = (lf[members[0]].pred, lf[members[-1]].pred) in lexicon.FIXED_PAIRS
    if is_fixed or any(syntax.is_quoted(lf, member) for member in members):
        return reasons.NAME
    if all(syntax.is_verb(lf, member) for member in members):
        return _around_verbs(lf, modifier, conjunction)
    if not all(syntax.is_noun(lf, member) for member in members):
        return reasons.STRAINED
    rule = _before_nouns if syntax.follows(lf, conjunction, modifier) else _after_nouns
    return rule(lf, modifier, conjunction)
