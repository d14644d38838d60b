"""Edits on a coordination: reordering its conjuncts and repeating what they share."""

from __future__ import annotations

from dataclasses import replace
from itertools import pairwise

from ambigen.lf import lexicon, syntax
from ambigen.lf.graph import Edge, LogicalForm
from ambigen.lf.morphology import is_mass, is_plural
from ambigen.rewrite import edits
from ambigen.rewrite.candidate import require

OPENERS = {"and": "both", "or": "either"}
_REPEATABLE = {"the", "a", "an", "its", "his", "her", "their"}


def require_plain(lf: LogicalForm, conjunction: str, modifier: str) -> None:
    """Decline where another modifier's scope would move along with this one's."""
    members = syntax.conjuncts(lf, conjunction)
    outer = [m for m in syntax.pre_modifiers(lf, conjunction) if m != modifier]
    is_stacked = syntax.is_noun(lf, conjunction) and any(syntax.is_adjective(lf, m) for m in outer)
    require(not is_stacked, "an adjective before the first conjunct may belong to it alone")
    if syntax.follows(lf, modifier, conjunction):
        return
    trailing = syntax.post_modifiers(lf, members[-1])
    shared = [] if syntax.is_verb(lf, conjunction) else syntax.post_modifiers(lf, conjunction)
    is_completed = syntax.has_word(lf, shared, {"of", "to"})  # "early feminists and foes of it"
    is_completed |= any(syntax.is_clause(lf, m) and not syntax.is_set_off(lf, m) for m in shared)
    require(not is_completed, "a phrase after the last conjunct may belong to it alone")
    is_parallel = syntax.post_modifiers(lf, members[0]) or syntax.is_verb(lf, conjunction)
    require(not trailing or is_parallel, "a phrase after the last conjunct may belong to all")


def require_separable(lf: LogicalForm, conjunction: str, noun: str) -> None:
    """Decline where the conjuncts count only together: "a link between", "a mixture of"."""
    marker = syntax.word(lf, lf.parent(conjunction) or noun)
    is_joint = marker in ("between", "among") or lf[noun].pred in lexicon.COLLECTIVES
    require(not is_joint, "the conjuncts act together")
    start = lf.index[lf.phrase(noun)[0]]
    opening = list(lf.order[max(start - 1, 0) : start + 1])
    require(not syntax.has_word(lf, opening, {*OPENERS.values()}), '"both" marks another pair')


def distribute(
    lf: LogicalForm, conjunction: str, shared: str
) -> tuple[LogicalForm, tuple[str, ...]]:
    """Give each conjunct its own copy of a shared phrase; also return the copies."""
    words, relation = lf.phrase(shared), lf.relation(shared) or "Mod"
    members = syntax.conjuncts(lf, conjunction)
    precedes = syntax.follows(lf, conjunction, shared)
    keeper, copies = members[0 if precedes else -1], [shared]
    for member in members:
        if member != keeper:
            phrase = lf.phrase(member)
            place = {"before": phrase[0]} if precedes else {"after": phrase[-1]}
            lf, ids = edits.repeat(lf, words, **place)
            lf = lf.attach(ids[shared], syntax.main_verb(lf, member), relation)
            copies.append(ids[shared])
    return lf.attach(shared, syntax.main_verb(lf, keeper), relation), tuple(copies)


def _is_one_person(lf: LogicalForm, conjunction: str) -> bool:
    """Whether a second article would make two people of one: "the son of a smith and sheriff"."""
    are_roles = all(
        lf[each].tag == "NN" and syntax.entity(lf, each) == "person"
        for each in syntax.conjuncts(lf, conjunction)
    )
    is_named = any(lf.child(node, "ApposRel") for node in lf.phrase(conjunction))
    is_object = syntax.word(lf, lf.parent(conjunction) or conjunction) in ("of", "by", "with", "to")
    is_indefinite = syntax.has_word(lf, lf.children(conjunction, "Det"), {"a", "an"})
    return are_roles and (is_named or is_object and is_indefinite)


def distribute_determiner(lf: LogicalForm, conjunction: str) -> LogicalForm:
    """Repeat an article or possessive pronoun that stands right before the first conjunct."""
    if _is_one_person(lf, conjunction):
        return lf
    first = lf.phrase(syntax.conjuncts(lf, conjunction)[0])[0]
    for shared in lf.children(conjunction, "Det", "GenOwn"):
        if lf.index[shared] + 1 == lf.index[first] and syntax.word(lf, shared) in _REPEATABLE:
            return distribute(lf, conjunction, shared)[0]
    return lf


def keep_determiner(lf: LogicalForm, conjunction: str) -> LogicalForm:
    """Leave a shared determiner with the first conjunct, where the others need none."""
    first, *others = syntax.conjuncts(lf, conjunction)
    if all(lf[other].tag == "NNS" or is_mass(lf, other) for other in others):
        for shared in lf.children(conjunction, "Det", "GenOwn"):
            lf = lf.attach(shared, first, lf.relation(shared) or "Det")
    return lf


def _require_unordered(lf: LogicalForm, conjunction: str) -> None:
    members = syntax.conjuncts(lf, conjunction)
    later = [node for member in members[1:] for node in lf.phrase(member)]
    require(
        syntax.word(lf, conjunction) in ("and", "or", "as well as"),
        "the conjunction fixes the order",
    )
    require(
        not syntax.has_word(lf, later, lexicon.SECOND_PLACE_WORDS),
        "a word refers to an earlier conjunct",
    )
    words = [syntax.word(lf, node) for node in lf.order]
    is_ordered = {"respectively", "latter"} & {*words} or ("the", "former") in pairwise(words)
    require(not is_ordered, "the order matters")
    require(
        not any(lf.child(member, "Arg0") for member in members), "the conjuncts are whole clauses"
    )
    is_linked = syntax.has_word(lf, lf.phrase(members[0]), {"however", "therefore", "thus"})
    require(not is_linked, "a word refers to an earlier sentence")
    first_has_pronoun = edits.has_pronoun(lf, members[0])
    refers_back = (
        any(edits.has_pronoun(lf, member) for member in members[1:]) and not first_has_pronoun
    )
    objects = [lf.child(member, "Arg1") for member in syntax.members(lf, conjunction)[1:]]
    refers_back |= any(obj and lf[obj].tag == "PRP" for obj in objects)
    require(not refers_back, "a pronoun would precede its antecedent")
    is_owned = syntax.has_word(lf, lf.children(members[0], "GenOwn"), {"its"})
    is_captured = is_owned and not any(lf.child(member, "GenOwn") for member in members[1:])
    require(not is_captured, "a pronoun would get a new antecedent")


def _is_part_of_bare(lf: LogicalForm, conjunction: str, first: str) -> bool:
    """Whether putting this conjunct first would give "many of towns"."""
    above = [syntax.word(lf, node) for node in lf.ancestors(conjunction)][:2]
    is_part = len(above) == 2 and above[0] == "of" and above[1] in lexicon.PARTITIVES
    is_definite = any(lf.child(node, "Det", "GenOwn") for node in (first, conjunction))
    return is_part and not is_definite and lf[first].tag in ("NN", "NNS")


def _upsets_there(lf: LogicalForm, conjunction: str, first: str) -> bool:
    """Whether putting this conjunct first would give "there was rooms and a gym"."""
    verb, old = lf.parent(conjunction), syntax.conjuncts(lf, conjunction)[0]
    is_existential = verb is not None and any(lf[c].tag == "EX" for c in lf.children(verb))
    return is_existential and is_plural(lf, first) != is_plural(lf, old)


def _shares_count(lf: LogicalForm, conjunction: str) -> bool:
    """Whether one number may count all the conjuncts: "six halls and schools"."""
    first, *others = syntax.conjuncts(lf, conjunction)
    is_counted = syntax.is_counted(lf, first)
    return is_counted and all(lf[n].tag == "NNS" and lf.phrase(n)[0] == n for n in others)


def _joins_owner(lf: LogicalForm, first: str, second: str) -> bool:
    """Whether this order would give "Bo and Ann's letters"."""
    owner = lf.child(second, "GenOwn")
    is_named = owner is not None and syntax.is_name(lf, lf.phrase(owner)[0])
    return is_named and syntax.is_name(lf, first) and not lf.children(first)


def rotate(lf: LogicalForm, conjunction: str, member: str) -> LogicalForm:
    """Move the conjunct that is or holds `member` from one end of the list to the other."""
    _require_unordered(lf, conjunction)
    require(not _shares_count(lf, conjunction), "the number may count all the conjuncts")
    lf = distribute_determiner(lf, conjunction)
    members = syntax.conjuncts(lf, conjunction)
    from_front = member in lf.phrase(members[0])
    members = [*members[1:], members[0]] if from_front else [members[-1], *members[:-1]]
    require(not _is_part_of_bare(lf, conjunction, members[0]), "a part needs a definite whole")
    require(not _upsets_there(lf, conjunction, members[0]), "the verb agrees with the first")
    require(not _joins_owner(lf, *members[-2:]), "two names would share a possessive")
    words = [word for each in members[:-1] for word in lf.phrase(each)]
    words += [conjunction, *lf.phrase(members[-1])]
    start = min(lf.index[word] for word in words)
    order = (*lf.order[:start], *words, *(n for n in lf.order[start:] if n not in words))
    kept = [e for e in lf.edges if e.shared or e.dependent not in members]
    joined = [Edge(conjunction, "Next" if n else "First", each) for n, each in enumerate(members)]
    return replace(lf, edges=(*kept, *joined), order=order)


def bracket(lf: LogicalForm, conjunction: str) -> LogicalForm:
    """Open a pair with "both" or "either"."""
    require(syntax.word(lf, conjunction) in OPENERS, "the conjunction takes no opener")
    require(len(lf.children(conjunction)) == 2, "the conjuncts share other words")
    require("serial" not in lf[conjunction].features, "a comma parts the conjuncts")
    word, start = OPENERS[syntax.word(lf, conjunction)], lf.phrase(conjunction)[0]
    lf, opener = edits.add_word(lf, word, "CC", start)
    return lf.attach(opener, conjunction, "Dep")
