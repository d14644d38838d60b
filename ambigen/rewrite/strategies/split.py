"""Say the modifier in a sentence of its own, whose subject names what it describes.

She met the driver of the chief who is rash. -> She met the driver of the chief. The chief is rash.
Ohio beat Iowa, finishing third. -> Ohio beat Iowa. Ohio finished third.
"""

from __future__ import annotations

from collections.abc import Iterator

from ambigen.detect.contest import Side
from ambigen.lf import lexicon, sites, syntax
from ambigen.lf.graph import LogicalForm
from ambigen.lf.morphology import is_plural
from ambigen.rewrite import edits, gaps, mentions, predicates
from ambigen.rewrite.candidate import Candidate, require

_RELATIVE_VERBS = lexicon.words("follow precede ensue result remain")


def rewrite(side: Side) -> Iterator[Candidate]:
    if side.conjunction:
        yield from _last_clause(side, side.conjunction)
    if side.kind not in ("pp_attachment", "clause_attachment", "other"):
        return
    lf = side.lf
    if sites.sums_up(lf, side.dependent, side.head):
        yield _of_whole_clause(side)
        return
    noun, other = (syntax.described(lf, side.dependent, h) for h in (side.head, side.rival))
    if sites.sums_up(lf, side.dependent, side.rival):
        other = syntax.doer(lf, side.rival)
    if noun is None or other is None:
        return
    _require_assertable(side)
    for each in (noun, other):
        require(mentions.is_nameable(lf, each), "a head cannot be named again")
    require(lf[noun].pred != lf[other].pred, "the two heads are the same word")
    if syntax.word(lf, side.dependent) == "including" and syntax.is_verb(lf, side.head):
        require(not _is_individual(lf, noun), "a person includes nothing")
    if syntax.is_finite(lf, side.dependent) and not sites.relative_pronoun(lf, side.dependent):
        lf, anchor = gaps.fill(lf, noun, other, side.dependent)
        yield Candidate(lf, (anchor,), 0.85, "split")
        return
    is_aside = syntax.is_set_off(lf, side.dependent)
    if is_aside and lf.relation(side.dependent) in ("GenRel", "ApposRel"):
        noun = mentions.bearer(lf, noun, other)
    lf, verb = predicates.finite(lf, noun, side.dependent, edits.tense_of(lf, side.head), other)
    lf = lf.move(lf.phrase(verb))
    lf, subject = mentions.mention(lf, noun, other, lf.phrase(verb)[0], is_aside)
    yield Candidate(lf.attach(subject, verb, "Arg0"), (subject,), 0.85, "split")


def _is_individual(lf: LogicalForm, noun: str) -> bool:
    is_person = syntax.entity(lf, noun) == "person" or syntax.word(lf, noun) in ("he", "she", "i")
    return is_person and not is_plural(lf, noun)


def _of_whole_clause(side: Side) -> Candidate:
    """They met in Ohio, which pleased us. -> They met in Ohio. This pleased us."""
    _require_assertable(side)
    tense = edits.tense_of(side.lf, side.head)
    lf, verb = predicates.finite(side.lf, side.rival, side.dependent, tense)
    lf = lf.move(lf.phrase(verb))
    lf, this = edits.add_word(lf, "this", "DT", lf.phrase(verb)[0], num="sg")
    return Candidate(lf.attach(this, verb, "Arg0"), (this,), 0.85, "split")


def _last_clause(side: Side, conjunction: str) -> Iterator[Candidate]:
    """Ann said that it rained and Bo left. -> Ann said that it rained. Bo left."""
    lf = side.lf
    first, last, *_ = syntax.conjuncts(lf, conjunction)
    is_whole = lf.roots == [conjunction] and lf.children(conjunction) == [first, last]
    if is_whole and lf.child(last, "Arg0") and side.head in lf.ancestors(side.rival):
        require(syntax.word(lf, conjunction) == "and", "the conjunction has a meaning of its own")
        yield Candidate(lf.remove([conjunction]), (lf.children(last, "Arg0")[0],), 1.0, "swapped")


def _restricts(side: Side) -> bool:
    """Whether the phrase narrows what a negation, "only", "every" or a superlative covers."""
    lf, words = side.lf, side.lf.phrase(side.dependent)
    rest = [node for node in lf.order if node not in words]
    above = {side.head, side.rival, *lf.ancestors(side.head)}
    beside = [n for head in above if syntax.is_noun(lf, head) for n in lf.children(head)]
    beside = [n for child in beside if child not in above for n in lf.phrase(child) if n in rest]
    return (
        syntax.has_word(lf, rest, lexicon.CLAUSE_RESTRICTORS)
        or syntax.has_word(lf, beside, lexicon.NOUN_RESTRICTORS)
        or any(lf[node].tag in ("JJS", "RBS") for node in beside)
        or any(lf[node].tag == "RBS" for node in words)
    )


def _is_fact(side: Side) -> bool:
    """Whether the phrase stands clear of its clause's modal and negation."""
    lf, node = side.lf, side.dependent
    is_modal = any(lf[above].tag == "MD" for above in lf.ancestors(side.head))
    if syntax.is_verb(lf, side.head):
        return not is_modal and not syntax.is_negated(lf.detach(node), side.head)
    return not (is_modal and lf[node].tag == "VBG" and syntax.is_set_off(lf, node))


def _stands_alone(side: Side) -> bool:
    """Not so in "the art that followed", nor in "had statues placed there", which owns none."""
    lf, node = side.lf, side.dependent
    if any(lf[above].pred in ("must", "should") for above in lf.ancestors(side.head)):
        return False
    if lf[node].tag != "VBN":
        return lf[node].pred not in _RELATIVE_VERBS or len(lf.phrase(node)) > 2
    noun = lf.order[lf.index[lf.phrase(node)[0]] - 1]
    governors = list(lf.ancestors(noun))[:3]
    is_caused = any(
        lf[verb].pred in ("get", "see") or lf[verb].form in ("have", "having")
        for verb in governors
        if not syntax.is_auxiliary(lf, verb)
    )
    has_the = syntax.has_word(lf, lf.children(noun, "Det"), {"the"})
    return not is_caused and not (has_the and syntax.has_word(lf, governors[:1], {"with"}))


def _require_assertable(side: Side) -> None:
    lf, last = side.lf, side.lf.phrase(side.dependent)[-1]
    after = lf.order[lf.index[last] + 1 :]
    edits.require_statement(lf)
    is_reported = any(
        lf.relation(node) == "Arg1" and lf.parent(node) in after
        for node in (side.head, *lf.ancestors(side.head))
    )
    require(not is_reported, "the phrase is part of what someone said")
    if syntax.is_set_off(lf, side.dependent):
        is_closed = not after or lf.source[(lf[last].extent or (0, 0))[1]].form == ","
        require(is_closed, "the words after the phrase may belong to it")
        require(not syntax.has_word(lf, [*after], {"there"}), "a later word refers to the phrase")
    else:
        reason = 'the phrase restricts a negation, "only", "every" or a superlative'
        require(not _restricts(side), reason)
        is_clause = syntax.is_clause(lf, side.dependent) and len(lf.phrase(side.dependent)) > 1
        require(is_clause or not after, "the rest of the sentence relies on the phrase")
        require(_stands_alone(side), "the phrase says nothing apart from its noun")
        require(syntax.follows(lf, side.dependent, side.head), "the phrase precedes its noun")
    require(_is_fact(side), "the clause is no fact")
    require(syntax.tense(lf, lf.roots[0]), "the sentence has no finite verb")
