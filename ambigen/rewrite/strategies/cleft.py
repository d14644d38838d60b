"""Clefts (Hill 2015, 4.4.1). The it-cleft serves for people and for prepositional phrases.

He stopped the monster with the laser. -> The monster was what he stopped with the laser.
She waved at the boy with a flag. -> It was at the boy that she waved with a flag.
"""

from __future__ import annotations

from collections.abc import Iterator

from ambigen.detect.contest import Side
from ambigen.lf import lexicon, syntax
from ambigen.lf.graph import LogicalForm
from ambigen.rewrite import edits
from ambigen.rewrite.candidate import Candidate, require


def rewrite(side: Side) -> Iterator[Candidate]:
    lf, found = side.lf, edits.verb_over_sites(side)
    if not found:
        return
    verb, focus = found
    is_object = lf.relation(focus) == "Arg1" and syntax.is_noun(lf, focus)
    if not is_object and not (syntax.is_pp(lf, focus) and not syntax.is_set_off(lf, focus)):
        return
    subject = edits.own_subject(lf, verb)
    require(lf[verb].pred not in ("be", "become", "remain"), "the verb is a copula")
    top = syntax.clause_top(lf, verb)
    require(lf.relation(top) in (None, "First", "Next"), "the clause is subordinate")
    require(not is_object or not syntax.is_passive(lf, verb), "the verb is passive")
    require(not lf.child(verb, "Arg2"), "the verb has a second complement")
    openers = [c for c in lf.children(verb) if syntax.follows(lf, subject, c)]
    require(
        all(lf[c].tag not in ("VBN", "VBG", "JJ") for c in openers), "a participle would dangle"
    )
    edits.require_free_to_move(lf, focus, verb, subject)
    anchors = (side.dependent,)
    if is_object:
        is_person = syntax.entity(lf, focus) in ("person", "organization")
        flaw = '"what" does not fit people' if is_person else None
        yield Candidate(_wh_cleft(lf, verb, subject, focus), anchors, 1.3, "wh-cleft", flaw=flaw)
    else:
        is_thing = syntax.entity(lf, syntax.complement(lf, focus)) in ("person", "animal", "object")
        is_natural = is_thing and syntax.word(lf, focus) not in lexicon.NEVER_CLEFT
        require(is_natural and not lf.child(verb, "Arg1"), "the preposition cannot be clefted")
    yield Candidate(
        _it_cleft(lf, verb, subject, focus), anchors, 1.5 if is_object else 1.8, "it-cleft"
    )


def _open(
    lf: LogicalForm, verb: str, subject: str, focus: str
) -> tuple[LogicalForm, str, str, str]:
    """Put a copula over the clause. Also return the copula, the clause and its first word."""
    top, start = syntax.clause_top(lf, verb), lf.phrase(subject)[0]
    lf, copula = edits.add_finite(lf, "be", edits.tense_of(lf, top), start)
    for opener in lf.children(verb):
        if syntax.follows(lf, start, opener):
            lf = lf.attach(opener, copula, lf.relation(opener) or "Mod")
    return lf.take_place(copula, of=top).detach(focus), copula, top, start


def _wh_cleft(lf: LogicalForm, verb: str, subject: str, focus: str) -> LogicalForm:
    lf, copula, top, start = _open(lf, verb, subject, focus)
    lf, what = edits.add_word(lf.move(lf.phrase(focus), before=copula), "what", "WP", start)
    lf = lf.attach(focus, copula, "Arg0").attach(what, copula, "Arg1")
    return lf.attach(top, what, "GenRel").share(verb, "Arg1", what)


def _it_cleft(lf: LogicalForm, verb: str, subject: str, focus: str) -> LogicalForm:
    lf, copula, top, start = _open(lf, verb, subject, focus)
    lf, it = edits.add_word(lf.move(lf.phrase(focus), after=copula), "it", "PRP", copula)
    lf, that = edits.add_word(lf, "that", "IN", start, marker="mark")
    lf = lf.attach(it, copula, "Arg0").attach(focus, copula, "Arg1")
    return lf.attach(that, copula, "Arg2").attach(top, that, "Arg1")
