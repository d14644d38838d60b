"""Replace a preposition with words for the supersense that it has under this reading.

He stopped the monster with the laser. -> He stopped the monster by using the laser.
He stopped the monster with the laser. -> He stopped the monster that had the laser.
"""

from __future__ import annotations

from collections.abc import Iterator

from ambigen.detect.contest import Side
from ambigen.lf import lexicon, placement, syntax
from ambigen.lf.graph import LogicalForm
from ambigen.rewrite import edits, predicates
from ambigen.rewrite.candidate import Candidate, require

CONFIDENT = 0.5
_HAVING = ("Characteristic", "PartPortion", "Possession")
# After these, "with" names what is added, and not a tool.
_ADDING = lexicon.words("arm blend lace load stuff surround infect flood dilute")
# The words for a preposition and role on a verb, and the participle for one on a noun.
_ON_VERBS = {
    ("with", "Instrument"): "by using",
    ("with", "Means"): "by using",
    ("for", "Explanation"): "because of",
    ("from", "Explanation"): "because of",
    ("to", "Purpose"): "in order to",
    ("in", "Time"): "during",
    ("in", "Circumstance"): "during",
}
_ON_NOUNS = {
    ("in", "Locus"): "locate",
    ("at", "Locus"): "locate",
    ("on", "Locus"): "locate",
    ("near", "Locus"): "locate",
    ("of", "Stuff"): "make",
}


def rewrite(side: Side) -> Iterator[Candidate]:
    lf, node = side.lf, side.dependent
    if side.kind not in ("pp_attachment", "clause_attachment") or not syntax.is_marker(lf, node):
        return
    sense, on_noun = (
        (syntax.word(lf, node), placement.role(lf, node)),
        syntax.is_noun(lf, side.head),
    )
    has = on_noun and sense[0] == "with" and sense[1] in _HAVING
    if not has and sense not in (_ON_NOUNS if on_noun else _ON_VERBS):
        return
    require(float(lf[node].features["confidence"]) >= CONFIDENT, "the sense is uncertain")
    require(not placement.is_selected(lf, node, side.head), "the head demands this preposition")
    if has:
        lf, node = predicates.relative_clause(lf, side.head, node)
    elif on_noun:
        is_fixed = syntax.entity(lf, side.head) in ("place", "organization")
        is_fixed &= syntax.entity(lf, syntax.complement(lf, node)) == "place"
        require(_ON_NOUNS[sense] != "locate" or is_fixed, "only places are located")
        lf, node = _participle(lf, node, _ON_NOUNS[sense])
    else:
        lf = _replaced(lf, node, _ON_VERBS[sense])
        if _ON_VERBS[sense] != "by using" and placement.can_front(lf, node):
            lf = placement.front(lf, node)
    yield Candidate(lf, (node,), 0.8, "plain")


def _replaced(lf: LogicalForm, node: str, words: str) -> LogicalForm:
    if words == "because of":
        require(syntax.entity(lf, syntax.complement(lf, node)) != "time", "the object is a time")
    if words == "by using":
        is_tool = syntax.entity(lf, syntax.complement(lf, node)) in ("object", "substance")
        is_tool &= lf[lf.parent(node) or node].pred not in _ADDING
        require(is_tool, "the object is no tool")
    if words == "during":
        period = syntax.complement(lf, node)
        is_period = syntax.entity(lf, period) in ("time", "event") and lf.child(period, "Det")
        require(is_period, "the object is no period")
    return lf.change(node, pred=words, form=None).mark(node, adverbial="yes")


def _participle(lf: LogicalForm, node: str, verb: str) -> tuple[LogicalForm, str]:
    noun = lf.parent(node) or node
    set_off = "added" if syntax.is_set_off(lf, node) or syntax.is_name(lf, noun) else None
    lf, participle = edits.add_word(lf, verb, "VBN", lf.phrase(node)[0], partic="pass")
    lf = lf.attach(participle, noun, "GenRel").attach(node, participle, "Mod")
    return lf.mark(node, setoff=None).mark(participle, setoff=set_off), participle
