"""Give each of two coordinated verbs a sentence, so that a closing phrase stays where it belongs.

She left Ohio and wrote a book in May. -> She left Ohio. She wrote a book in May.
She left Ohio and wrote a book in May. -> She left Ohio in May. She wrote a book in May.

Readers carry an opening phrase over to the next sentence, so its scope cannot be shown this way.
"""

from __future__ import annotations

from collections.abc import Iterator

from ambigen.detect.contest import Side
from ambigen.lf import lexicon, placement, syntax
from ambigen.lf.graph import LogicalForm
from ambigen.rewrite import conjuncts, edits, mentions
from ambigen.rewrite.candidate import Candidate, require

MAX_REPEATED_WORDS = 10


def rewrite(side: Side) -> Iterator[Candidate]:
    lf, node = side.lf, side.dependent
    if not side.is_scope:
        return
    conjunction = side.head if side.is_wide else side.rival
    is_main = syntax.is_verb(lf, conjunction) and [syntax.clause_top(lf, conjunction)] == lf.roots
    if not is_main or lf.phrase(node)[-1] != lf.order[-1]:
        return
    _require_separable(lf, conjunction, node)
    if side.is_wide:
        lf, (_, node) = conjuncts.distribute(lf, conjunction, node)  # The copy is the anchor.
    yield Candidate(_separate(lf, conjunction), (node,), 0.7, "split")


def _require_separable(lf: LogicalForm, conjunction: str, node: str) -> None:
    members, words = syntax.conjuncts(lf, conjunction), lf.phrase(node)
    require(syntax.word(lf, conjunction) == "and", "the conjunction has a meaning of its own")
    require(len(members) == 2, "the verbs are a list")
    edits.require_statement(lf)
    is_short = len(words) <= MAX_REPEATED_WORDS and not syntax.is_set_off(lf, node)
    require(is_short and not edits.has_pronoun(lf, node), "the phrase cannot be said twice")
    first, last = members
    is_time = placement.circumstance(lf, node) == "time"
    is_outcome = syntax.word(lf, node) == "for" and placement.role(lf, node) == "Purpose"
    is_bound = is_outcome or syntax.joins_clauses(lf, conjunction)
    require(is_time or not is_bound, "the phrase fits only the last event")
    has_object = lf.child(syntax.main_verb(lf, last), "Arg1") is not None
    is_last = lf.order[-len(words) - 1] in lf.phrase(last)
    is_open = lf[lf.phrase(first)[-1]].tag.startswith(("VB", "IN", "TO")) and has_object
    require(is_last and not is_open, "the verbs may share an object")
    require(not syntax.may_share_passive(lf, conjunction), "the last verb may be passive too")
    shared = list(lf.order[: lf.index[syntax.main_verb(lf, first)]])
    require(
        not syntax.has_word(lf, shared, lexicon.CLAUSE_RESTRICTORS | {"both"}),
        'the verbs may share a negation or "only"',
    )


def _separate(lf: LogicalForm, conjunction: str) -> LogicalForm:
    """The first sentence keeps what the verbs share; the second repeats subject and auxiliaries."""
    first, last = syntax.conjuncts(lf, conjunction)
    subject = None if lf.child(last, "Arg0") else syntax.subject(lf, last)
    auxiliaries = list(lf.ancestors(conjunction))
    for shared in lf.children(conjunction):
        if shared not in (first, last):
            relation = lf.relation(shared) or "Mod"
            head = first if relation == "Arg0" else syntax.main_verb(lf, first)
            lf = lf.attach(shared, head, relation)
    lf = lf.take_place(first, of=conjunction).remove([conjunction]).mark(last, setoff=None)
    if auxiliaries:
        lf, ids = edits.repeat(lf, auxiliaries[::-1], before=lf.phrase(last)[0])
        lf, last = lf.attach(last, ids[auxiliaries[0]], "Arg1"), ids[auxiliaries[-1]]
    if subject:
        lf, again = mentions.same_subject(lf, subject, lf.phrase(last)[0])
        lf = lf.attach(again, last, "Arg0")
    require(syntax.is_finite(lf, last) and lf.child(last, "Arg0"), "a verb makes no sentence")
    return lf
