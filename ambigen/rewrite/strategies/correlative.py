"""Bracket a low coordination with "both" or "either".

It eats fish such as cod and eels. -> It eats fish such as both cod and eels.
She holds a book or a pen and a bag. -> She holds a book or both a pen and a bag.
She holds a book or a pen and a bag. -> She holds a bag and either a book or a pen.
"""

from __future__ import annotations

from collections.abc import Iterator

from ambigen.detect.contest import Side
from ambigen.lf import syntax
from ambigen.rewrite import conjuncts
from ambigen.rewrite.candidate import Candidate, require


def rewrite(side: Side) -> Iterator[Candidate]:
    lf, conjunction = side.lf, side.conjunction
    if not conjunction or not syntax.is_noun(lf, conjunction):
        return
    if earlier := [head for head in (side.head, side.rival) if syntax.conjuncts(lf, head)]:
        words = {syntax.word(lf, node) for node in (conjunction, earlier[0])}
        require(words == conjuncts.OPENERS.keys(), "the grouping makes no difference")
        if side.head in earlier:
            lf, conjunction = conjuncts.rotate(lf, conjunction, side.head), side.head
        yield Candidate(conjuncts.bracket(lf, conjunction), (conjunction,), 0.6, "bracketed")
    elif side.rival in lf.ancestors(conjunction) and lf.relation(conjunction) == "Arg1":
        conjuncts.require_separable(lf, conjunction, side.rival)
        others = {"and", "or"} - {syntax.word(lf, conjunction)}
        require(not syntax.has_word(lf, lf.phrase(conjunction), others), "a conjunct is a list")
        is_counted = any(syntax.is_counted(lf, each) for each in syntax.conjuncts(lf, conjunction))
        require(not is_counted, '"both" cannot stand before a number')
        lf = conjuncts.distribute_determiner(lf, conjunction)
        yield Candidate(conjuncts.bracket(lf, conjunction), (conjunction,), 1.35, "swapped")
