"""Coordination (Hill 2015, 4.4.2): swap the conjuncts, and repeat what they share.

They found broken teeth and claws. -> They found claws and broken teeth.
They found broken teeth and claws. -> They found broken claws and broken teeth.
"""

from __future__ import annotations

from collections.abc import Iterator

from ambigen.detect.contest import Side
from ambigen.lf import lexicon, syntax
from ambigen.lf.graph import LogicalForm
from ambigen.rewrite import conjuncts
from ambigen.rewrite.candidate import Candidate, require

MAX_REPEATED_WORDS = 14
RISKY_SWAP_COST = 0.9


def rewrite(side: Side) -> Iterator[Candidate]:
    lf = side.lf
    if side.is_head:
        if not syntax.conjuncts(lf, side.head):
            swapped = conjuncts.rotate(lf, side.rival, side.dependent)
            yield Candidate(swapped, (side.rival,), 1.0, "swapped")
    elif side.kind != "coordination":
        conjunction = lf.parent(side.head)
        if (
            conjunction
            and lf.relation(side.head) == "Next"
            and side.rival in lf.ancestors(conjunction)
        ):
            yield Candidate(
                conjuncts.rotate(lf, conjunction, side.head), (side.dependent,), 0.6, "plain"
            )
    elif side.conjunction:
        if side.head in lf.ancestors(side.rival) and not syntax.conjuncts(lf, side.head):
            lf = conjuncts.keep_determiner(lf, side.conjunction)
            swapped = conjuncts.rotate(lf, side.conjunction, side.head)
            yield Candidate(swapped, (side.conjunction,), 1.0, "swapped")
    elif side.is_wide:
        yield from _wide(side)
    elif syntax.opens_clause(lf, side.dependent, side.head):
        yield from _narrow_opener(side)
    else:
        conjuncts.require_plain(lf, side.rival, side.dependent)
        require(not _keeps_order(side, side.rival), "the events would change their order")
        swapped = conjuncts.rotate(lf, side.rival, side.head)
        cost = _swap_cost(side, side.rival)
        yield Candidate(swapped, (side.dependent,), cost, "swapped")
        if _could_run_on(swapped, side):
            marked = conjuncts.bracket(swapped, side.rival)
            yield Candidate(marked, (side.dependent,), cost - 0.1, "swapped")


def _could_run_on(lf: LogicalForm, side: Side) -> bool:
    """Whether the phrase could take in the next conjunct: "distrust among friends and fear"."""
    conjunction = side.rival
    if not syntax.is_noun(lf, conjunction) or not syntax.follows(lf, side.dependent, side.head):
        return False
    is_plain = len(lf.children(conjunction)) == 2 and "serial" not in lf[conjunction].features
    is_joint = syntax.has_word(lf, list(lf.ancestors(conjunction)), {"between", "among"})
    return is_plain and not is_joint and syntax.word(lf, conjunction) in conjuncts.OPENERS


def _keeps_order(side: Side, conjunction: str) -> bool:
    """Whether events follow each other, and a closing phrase lets them: "left and, in May, won"."""
    lf = side.lf
    if not syntax.is_verb(lf, conjunction) or syntax.word(lf, conjunction) != "and":
        return False
    first = syntax.conjuncts(lf, conjunction)[0]
    is_sequence = syntax.tense(lf, conjunction) == "past" or not lf.children(first)
    return is_sequence and syntax.follows(lf, side.dependent, conjunction)


def _swap_cost(side: Side, conjunction: str) -> float:
    """A swap is the last resort for past events, and where it gives a phrase a new neighbour."""
    lf = side.lf
    is_story = syntax.is_verb(lf, conjunction) and syntax.tense(lf, conjunction) == "past"
    is_followed = set(syntax.post_modifiers(lf, conjunction)) - {side.dependent}
    return 1.0 + RISKY_SWAP_COST * bool(is_story or is_followed)


def _narrow_opener(side: Side) -> Iterator[Candidate]:
    """In 1950, he wrote and taught. -> He taught and, in 1950, wrote."""
    lf, words, anchors = side.lf, side.lf.phrase(side.dependent), (side.dependent,)
    rest = [node for node in lf.phrase(syntax.clause_top(lf, side.head)) if node not in words]
    closing = lf.move(words, after=rest[-1]).mark(side.dependent, setoff=None)
    yield Candidate(closing, anchors, 1.1, "in order")
    lf = lf.move(words, before=rest[0]).mark(side.dependent, setoff="added")
    swapped = conjuncts.rotate(lf, side.rival, side.head)
    yield Candidate(swapped, anchors, _swap_cost(side, side.rival), "swapped")


def _wide(side: Side) -> Iterator[Candidate]:
    lf, conjunction = side.lf, side.head
    conjuncts.require_plain(lf, conjunction, side.dependent)
    tags = {lf[member].tag for member in syntax.conjuncts(lf, conjunction)}
    is_pronoun = "PRP" in tags or syntax.has_word(lf, lf.children(conjunction), lexicon.INDEFINITES)
    is_before = syntax.follows(lf, conjunction, side.dependent)
    require(not (is_pronoun and is_before), "a pronoun takes no modifier before it")
    if is_before and syntax.is_noun(lf, conjunction):
        _require_stackable(lf, conjunction, side.dependent)
    added = len(lf.phrase(side.dependent)) * (len(syntax.conjuncts(lf, conjunction)) - 1)
    require(added <= MAX_REPEATED_WORDS, "the repetition would be too long")
    if syntax.opens_clause(lf, side.dependent, conjunction):
        words = lf.phrase(side.dependent)
        lf = lf.move(words, after=[n for n in lf.phrase(conjunction) if n not in words][-1])
        lf = lf.mark(side.dependent, setoff=None)
    lf, anchors = conjuncts.distribute(lf, conjunction, side.dependent)
    yield Candidate(conjuncts.distribute_determiner(lf, conjunction), anchors, 1.1, "in order")
    if not _keeps_order(side, conjunction):
        swapped = conjuncts.rotate(lf, conjunction, side.rival)
        yield Candidate(swapped, anchors, _swap_cost(side, conjunction), "swapped")


def _require_stackable(lf: LogicalForm, conjunction: str, modifier: str) -> None:
    """Decline where a copy would give "five zero sacks" or "especially legs, especially wings"."""
    members = syntax.conjuncts(lf, conjunction)[1:]
    openers = [lf.phrase(member)[0] for member in members]
    is_counted = any(
        lf[node].tag == "CD" or syntax.word(lf, node) in lexicon.QUANTITY_WORDS - {"other"}
        for node in openers
    )
    require(not is_counted, "a conjunct has a number of its own")
    later = [node for member in members for node in syntax.pre_modifiers(lf, member)]
    said = lexicon.FOCUS_WORDS | {syntax.word(lf, n) for each in later for n in lf.phrase(each)}
    require(syntax.word(lf, modifier) not in said, "the word cannot be said twice")
