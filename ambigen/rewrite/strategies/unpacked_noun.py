"""Unpack a stack of noun modifiers.

She met an ancient history teacher. -> She met a teacher of ancient history.
She met an ancient history teacher. -> She met an ancient teacher of history.
She met an ancient history teacher. -> She met a history teacher who was ancient.
She drew more detailed maps. -> She drew more maps that were detailed.
Most detailed maps omit it. -> Most of the detailed maps omit it.
"""

from __future__ import annotations

from collections.abc import Iterator

from ambigen.detect.contest import Side
from ambigen.lf import lexicon, syntax
from ambigen.lf.graph import LogicalForm
from ambigen.lf.morphology import is_mass
from ambigen.rewrite import edits
from ambigen.rewrite.candidate import Candidate, require

_GRADED_BY_MOST = tuple(lexicon.words("ed ent ant ous ive ble ful ern ular mon plex al ic ate ing"))
_DERIVED = tuple(
    lexicon.words("er or ist ion ment ance ence ing age ure sis ery ity ness ship ory")
)
_NEVER_PREDICATES = lexicon.SCOPELESS | lexicon.QUANTITY_WORDS | lexicon.ATTRIBUTIVE_ONLY


def rewrite(side: Side) -> Iterator[Candidate]:
    lf, adjective = side.lf, side.dependent
    if side.kind != "noun_bracketing":
        return
    inner, outer = sorted((side.head, side.rival), key=lf.index.__getitem__)
    if syntax.word(lf, adjective) == "most":
        yield _most(lf, adjective, inner, outer, side.head)
        return
    if syntax.word(lf, adjective) in ("more", "less"):
        yield _more(lf, adjective, inner, outer)
        return
    require(_can_describe(lf, adjective), "the modifier fits only one noun")
    require(
        lf.parent(inner) == outer and lf.index[inner] + 1 == lf.index[outer],
        "the stack is too deep",
    )
    has_name = any(syntax.is_name(lf, noun) for noun in (inner, outer))
    require(lf[inner].tag in ("NN", "NNS") and not has_name, "the stack holds a name")
    require(lf.phrase(outer)[-1] == outer, "the noun already has a phrase after it")
    is_stacked = outer in syntax.pre_modifiers(lf, lf.parent(outer) or outer)
    require(not is_stacked and syntax.word(lf, inner).isalpha(), "the stack is too deep")
    is_predicative = _is_predicative(lf, adjective)
    require(is_predicative or _takes_of(lf, outer), 'the noun takes no "of"')
    if side.head == inner or _takes_of(lf, outer):
        yield Candidate(_of_phrase(lf, inner, outer), (adjective,), 1.0, "of")
    if side.head == outer and is_predicative:
        lf, clause = _relative_clause(lf, adjective, outer)
        yield Candidate(lf, (clause,), 1.0, "unpacked")


def _can_describe(lf: LogicalForm, modifier: str) -> bool:
    is_plain = syntax.word(lf, modifier) not in lexicon.SCOPELESS | lexicon.QUANTITY_WORDS
    return is_plain and lf[modifier].tag in ("JJ", "NN", "NNP", "VBN")


def _takes_of(lf: LogicalForm, noun: str) -> bool:
    """Whether the noun names an act, its doer or a group, so that "of" can name the object."""
    lemma = lf[noun].pred
    return lemma.endswith(_DERIVED) or lemma in lexicon.TRANSPARENT_NOUNS


def _more(lf: LogicalForm, more: str, adjective: str, noun: str) -> Candidate:
    """Either "maps that are more detailed" or "more maps that are detailed"."""
    is_bare = not lf.child(noun, "Det", "GenOwn") and lf.phrase(noun)[-1] == noun
    is_bare &= lf[noun].tag == "NNS" and lf[more].pred != "less" or is_mass(lf, noun)
    is_plain = is_bare and lf.parent(adjective) == noun and _is_graded(lf, adjective, more)
    require(is_plain, "the word has only one sense here")
    require(not syntax.has_word(lf, list(lf.order), {"than"}), 'it would be parted from "than"')
    return Candidate(_relative_clause(lf, adjective, noun)[0], (more,), 1.0, "unpacked")


def _is_graded(lf: LogicalForm, adjective: str, degree: str) -> bool:
    """Whether "more" or "most" could grade an adjective, as it cannot "big"."""
    word = syntax.word(lf, adjective)
    is_long = len(word) > 5 and word.isalpha() and word.endswith(_GRADED_BY_MOST)
    return is_long and lf.index[adjective] == lf.index[degree] + 1


def _most(lf: LogicalForm, most: str, adjective: str, noun: str, head: str) -> Candidate:
    """Either "the most detailed maps" or "most of the detailed maps"."""
    is_bare = lf[noun].tag == "NNS" and lf.phrase(noun)[0] == most
    require(is_bare and lf[adjective].tag in ("JJ", "VBN"), '"most" has only one sense here')
    require(_is_graded(lf, adjective, most), '"most" cannot grade it')
    lf, the = edits.add_word(lf, "the", "DT", most if head == adjective else adjective)
    lf = lf.attach(the, noun, "Det")
    if head == noun:
        lf, of = edits.add_word(lf, "of", "IN", the, marker="case")
        lf = lf.take_place(most, of=noun).attach(of, most, "Mod").attach(noun, of, "Arg1")
    return Candidate(lf, (the,), 1.0, "unpacked")


def _is_predicative(lf: LogicalForm, adjective: str) -> bool:
    word = syntax.word(lf, adjective)
    return lf[adjective].tag == "JJ" and word.isalpha() and word not in _NEVER_PREDICATES


def _of_phrase(lf: LogicalForm, inner: str, outer: str) -> LogicalForm:
    words = lf.phrase(inner)
    lf, of = edits.add_word(lf.move(words, after=outer), "of", "IN", words[0], marker="case")
    lf = lf.attach(of, outer, "Mod").attach(inner, of, "Arg1")
    is_gerund = lf[inner].pred.endswith("ing")
    if lf[inner].tag == "NN" and not (is_gerund or is_mass(lf, inner)):
        lf = lf.change(inner, tag="NNS", form=None).mark(inner, num="pl")
    return lf


def _relative_clause(lf: LogicalForm, adjective: str, noun: str) -> tuple[LogicalForm, str]:
    words, word = lf.phrase(adjective), edits.relative_word(lf, noun)
    lf, be = edits.add_finite(lf.move(words, after=noun), "be", edits.tense_of(lf, noun), words[0])
    lf, pronoun = edits.add_word(lf, word, "WP" if word == "who" else "WDT", be)
    lf = lf.attach(be, noun, "GenRel").attach(pronoun, be, "Arg0")
    return lf.attach(adjective, be, "Arg1"), be
