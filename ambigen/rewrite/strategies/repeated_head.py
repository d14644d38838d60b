"""Repeat the words above a coordination, so that no conjunct can attach elsewhere.

It holds drawings of horses and spears. -> It holds drawings of horses and drawings of spears.
He was a captain of the team and the club. -> He was a captain of the team and of the club.
It is in the works of Plato and Seneca. -> It is in the works of Plato and in Seneca.
They met film and radio stars. -> They met film stars and radio stars.
"""

from __future__ import annotations

from collections.abc import Iterator

from ambigen.detect.contest import Side
from ambigen.lf import lexicon, syntax
from ambigen.lf.graph import LogicalForm
from ambigen.lf.morphology import is_plural
from ambigen.lf.units import ASIDE
from ambigen.rewrite import conjuncts, edits
from ambigen.rewrite.candidate import Candidate, require

MAX_REPEATED_WORDS = 7
# "caps with visors and caps with badges" would make two groups of one.
_OF_ONE_GROUP = lexicon.words("with without outside excluding except")


def rewrite(side: Side) -> Iterator[Candidate]:
    lf, conjunction = side.lf, side.conjunction
    if side.is_head and syntax.conjuncts(lf, side.head):
        yield from _after_modifiers(lf, side.head, side.dependent)
    if not conjunction or any(syntax.conjuncts(lf, head) for head in (side.head, side.rival)):
        return
    if side.rival in lf.ancestors(conjunction):
        yield from _low(side, conjunction)
    elif side.head in lf.ancestors(side.rival):
        yield from _high(side, conjunction)


def _high(side: Side, conjunction: str) -> Iterator[Candidate]:
    """The upper preposition shows the reading, unless the lower one is the same word."""
    lf, marker = side.lf, side.lf.parent(conjunction)
    if not marker or not syntax.is_pp(lf, marker) or not syntax.is_noun(lf, conjunction):
        return
    word = syntax.word(lf, marker)
    require(word not in lexicon.EXAMPLES | {"than", "like"}, "the link cannot be said twice")
    require(not syntax.has_word(lf, lf.phrase(conjunction), {word}), "the links are the same word")
    conjuncts.require_separable(lf, conjunction, lf.parent(marker) or marker)
    lf = conjuncts.distribute_determiner(conjuncts.keep_determiner(lf, conjunction), conjunction)
    members = syntax.conjuncts(lf, conjunction)
    require(lf.children(conjunction) == members, "the conjuncts share other words")
    yield Candidate(_raise(lf, conjunction, marker), (conjunction,), 1.0, "linked")


def _after_modifiers(lf: LogicalForm, conjunction: str, noun: str) -> Iterator[Candidate]:
    """Give each of the modifiers its own noun, with all else that the noun has."""
    is_one = syntax.has_word(lf, lf.children(noun, "Det"), {"a", "an", "each", "every", "this"})
    words, inside = lf.phrase(noun), lf.phrase(conjunction)
    require(
        not is_one and all(lf[w].tag != "CD" for w in words), "the phrase is counted as a whole"
    )
    require(
        not any(syntax.is_set_off(lf, w) or lf[w].tag == ASIDE for w in words if w != noun),
        "an aside cannot be said twice",
    )
    first, *others = syntax.conjuncts(lf, conjunction)
    require(lf.children(conjunction) == [first, *others], "the conjuncts share other words")
    shared = [node for node in words if node not in inside]
    require(len(shared) * len(others) <= MAX_REPEATED_WORDS, "the repetition would be too long")
    before = [node for node in shared if syntax.follows(lf, first, node)]
    after = shared[len(before) :]
    lf = lf.move(after, after=lf.phrase(first)[-1]).attach(first, noun, "Mod")
    lf = lf.mark(conjunction, setoff=lf[noun].features.get("setoff")).mark(noun, setoff=None)
    lf = lf.take_place(conjunction, of=noun).attach(noun, conjunction, "First")
    for other in others:
        own = lf.phrase(other)
        lf, ids = edits.repeat(lf, shared, after=own[-1])
        lf = lf.move([ids[node] for node in before], before=own[0])
        lf = lf.attach(ids[noun], conjunction, "Next").attach(other, ids[noun], "Mod")
    yield Candidate(lf, (conjunction,), 1.0, "swapped")


def _low(side: Side, conjunction: str) -> Iterator[Candidate]:
    lf = side.lf
    marker = lf.parent(conjunction) or side.rival
    require(syntax.is_marker(lf, marker), "no preposition or subordinator heads the conjuncts")
    require(syntax.word(lf, marker) != "including", "the link cannot be said twice")
    conjuncts.require_separable(lf, conjunction, side.rival)
    lf = conjuncts.distribute_determiner(lf, conjunction)
    members = syntax.conjuncts(lf, conjunction)
    require(lf.children(conjunction) == members, "the conjuncts share other words")
    if syntax.word(lf, marker) != "such as":
        linked = _raise(lf, conjunction, marker)
        yield Candidate(linked, (conjunction,), 1.3, "swapped")
        yield Candidate(linked, (conjunction,), 1.25, "linked")
    repeated = [n for n in lf.phrase(side.rival) if n not in lf.phrase(conjunction)]
    counted = any(lf[node].tag in ("CD", "JJS") for node in repeated)
    counted |= syntax.has_word(lf, repeated, lexicon.QUANTITY_WORDS)
    if syntax.word(lf, marker) == "such as":
        require(len(members) == 2 and not syntax.is_set_off(lf, marker), "it would read as a list")
    is_last = lf.phrase(side.rival)[-1] == lf.phrase(conjunction)[-1]
    if (
        is_plural(lf, side.rival)
        and is_last
        and not counted
        and syntax.word(lf, marker) not in _OF_ONE_GROUP
        and len(repeated) * (len(members) - 1) <= MAX_REPEATED_WORDS
    ):
        raised = _raise(lf, conjunction, side.rival)
        yield Candidate(raised, (conjunction,), 1.05, "swapped")
        # The other reading swaps the conjuncts, so a swap here leaves neither closer to the source.
        swapped = conjuncts.rotate(raised, conjunction, side.rival)
        yield Candidate(swapped, (conjunction,), 1.0, "swapped")


def _raise(lf: LogicalForm, conjunction: str, top: str) -> LogicalForm:
    """Coordinate copies of the phrase of `top`, one for each conjunct."""
    first, *others = syntax.conjuncts(lf, conjunction)
    inside, holder = lf.phrase(conjunction), lf.parent(conjunction) or top
    above = [node for node in lf.phrase(top) if node not in inside]
    set_off = lf[top].features.get("setoff")
    lf = lf.mark(top, setoff=None).mark(conjunction, setoff=set_off)
    lf = lf.take_place(first, of=conjunction).take_place(conjunction, of=top)
    lf = lf.attach(top, conjunction, "First")
    for other in others:
        lf, ids = edits.repeat(lf, above, before=lf.phrase(other)[0])
        lf = lf.attach(ids[top], conjunction, "Next").attach(other, ids[holder], "Arg1")
    return lf
