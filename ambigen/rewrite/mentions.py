"""Refer to a noun again, so that no other noun could be meant."""

from __future__ import annotations

from ambigen.lf import lexicon, syntax
from ambigen.lf.graph import LogicalForm
from ambigen.lf.morphology import is_mass, is_plural
from ambigen.rewrite import edits
from ambigen.rewrite.candidate import require

MAX_MODIFIERS = 4
MAX_LIST_WORDS = 6
_NOT_AFTER_THE = lexicon.QUANTITY_WORDS | lexicon.SCOPELESS - {"first", "last", "next"} | {"one"}
_AGREES = {"VBZ": "sg", "was": "sg", "VBP": "pl", "were": "pl"}


def is_nameable(lf: LogicalForm, node: str) -> bool:
    if syntax.conjuncts(lf, node):
        words = _list_words(lf, node)
        is_flat = all(lf[each].tag.startswith(("NN", "JJ", "CC", "CD")) for each in words)
        is_flat &= len({lf[each].tag == "NNP" for each in syntax.conjuncts(lf, node)}) == 1
        return is_flat and syntax.word(lf, node) == "and" and len(words) <= MAX_LIST_WORDS
    is_indefinite = syntax.word(lf, node).startswith(("some", "any", "every", "noth", "other"))
    is_word = not is_indefinite and not syntax.is_quoted(lf, node)
    is_word &= lf[node].pred not in lexicon.UNNAMED_AMOUNTS
    is_word &= not syntax.has_word(lf, lf.children(node, "Det"), {"each", "every", "no"})
    return is_word and lf[node].tag.startswith(("NN", "PRP"))


def bearer(lf: LogicalForm, noun: str, other: str) -> str:
    """What a predicate noun is said of, which names it better: "the film was a success"."""
    verb = lf.parent(noun)
    is_predicate = verb is not None and lf[verb].pred == "be" and lf.relation(noun) == "Arg1"
    subject = syntax.subject(lf, verb) if verb and is_predicate else None
    if subject is None or not syntax.has_word(lf, lf.children(noun, "Det"), {"a", "an"}):
        return noun
    is_named = syntax.is_noun(lf, subject) and is_nameable(lf, subject)
    return subject if is_named and lf[subject].pred != lf[other].pred else noun


def _list_words(lf: LogicalForm, conjunction: str) -> list[str]:
    members = syntax.conjuncts(lf, conjunction)
    words = [conjunction, *(node for member in members for node in lf.phrase(member))]
    return sorted(words, key=lf.index.__getitem__)


def _could_stand_for(lf: LogicalForm, pronoun: str, noun: str) -> bool:
    word, kind, plural = syntax.word(lf, pronoun), syntax.entity(lf, noun), is_plural(lf, noun)
    if word == "they":
        return kind == "organization" or plural and kind not in ("event", "time")
    if word == "it":
        return not plural and kind != "person"
    return word in ("he", "she") and kind == "person" and not plural


def _modifiers(lf: LogicalForm, noun: str) -> list[str]:
    """The words before the noun, if all of them can follow "the"."""
    modifiers = [m for m in syntax.pre_modifiers(lf, noun) if not syntax.is_set_off(lf, m)]
    words = [node for modifier in modifiers for node in lf.phrase(modifier)]
    is_plain = all(lf[n].tag in ("JJ", "NN", "NNS", "NNP", "NNPS", "VBN", "CD") for n in words)
    is_plain &= not syntax.has_word(lf, words, _NOT_AFTER_THE)
    is_plain &= not any(lf[n].tag == "CD" and " " in syntax.word(lf, n) for n in words)
    return words if is_plain and len(words) <= MAX_MODIFIERS else []


def _whole(lf: LogicalForm, noun: str, other: str) -> list[str]:
    """The short "of" phrase without which a noun names nothing: "the rest of the season"."""
    phrases = [m for m in syntax.post_modifiers(lf, noun) if syntax.word(lf, m) == "of"]
    words = lf.phrase(phrases[0]) if phrases and lf[noun].pred in lexicon.TRANSPARENT_NOUNS else []
    return words if other not in words and len(words) <= MAX_MODIFIERS else []


def _number(lf: LogicalForm, noun: str, is_bare: bool) -> str:
    """The tagger often misses the number of a name, so its verb and its type count first."""
    verb = lf.parent(noun) if lf.relation(noun) == "Arg0" else None
    if verb and (shown := _AGREES.get(lf[verb].tag) or _AGREES.get(syntax.word(lf, verb))):
        return shown
    is_one_person = is_bare and syntax.entity(lf, noun) == "person" and lf[noun].tag != "PRP"
    is_one_person &= not syntax.is_counted(lf, noun)
    return "pl" if is_plural(lf, noun) and not is_one_person else "sg"


def _with_the(lf: LogicalForm, noun: str) -> LogicalForm:
    lf, article = edits.add_word(lf, "the", "DT", lf.phrase(noun)[0])
    return lf.attach(article, noun, "Det")


def _mention_list(lf: LogicalForm, conjunction: str, before: str) -> tuple[LogicalForm, str]:
    are_names = all(lf[member].tag == "NNP" for member in syntax.conjuncts(lf, conjunction))
    is_bare = are_names and not lf.child(conjunction, "Det")
    lf, ids = edits.repeat(lf, _list_words(lf, conjunction), before=before)
    if not is_bare:
        lf = _with_the(lf, ids[conjunction])
    return lf.mark(ids[conjunction], setoff=None), ids[conjunction]


def _is_generic(lf: LogicalForm, noun: str, modifiers: list[str]) -> bool:
    """Whether a mass noun has only these modifiers, and so needs no article when said again."""
    is_plain = lf.children(noun) == modifiers and all(lf[m].tag in ("JJ", "NN") for m in modifiers)
    is_notion = syntax.entity(lf, noun) == "abstract" and is_mass(lf, noun)
    return is_plain and is_notion and not syntax.is_conjunct(lf, noun)


def _has_namesake(lf: LogicalForm, noun: str, modifiers: list[str], before: str) -> bool:
    """Whether the mention would fit another noun too: "plans for war and plans for peace"."""
    wanted = {syntax.word(lf, node) for node in (*modifiers, noun)}
    return any(
        node != noun
        and syntax.word(lf, node) == syntax.word(lf, noun)
        and lf[node].tag == lf[noun].tag
        and wanted <= {syntax.word(lf, each) for each in lf.phrase(node)}
        and lf.relation(node) != "Mod"
        for node in lf.order[: lf.index[before]]
    )


def _can_own_again(lf: LogicalForm, owner: str) -> bool:
    """A second "a horse's head" would be another horse's."""
    words = lf.phrase(owner)
    return len(words) <= 3 and not syntax.has_word(lf, words, {"a", "an", "whose"})


def mention(
    lf: LogicalForm, noun: str, other: str, before: str, is_aside: bool = False
) -> tuple[LogicalForm, str]:
    """Add the noun's pronoun or name, or the noun with its owner or "the"; also return its head.

    An aside does not narrow a noun, so a bare singular stays bare: "English football".
    """
    if syntax.conjuncts(lf, noun):
        return _mention_list(lf, noun, before)
    if lf[noun].tag == "PRP":
        is_late = syntax.word(lf, noun) == "they" and lf.relation(noun) == "Arg0"
        earlier = [n for n in lf.order[: lf.index[noun]] if lf.relation(n) == "Arg0" and is_late]
        is_unclear = any(_could_stand_for(lf, noun, each) for each in (other, *earlier))
        require(not is_unclear, "the pronoun could stand for either head")
    owner = lf.child(noun, "GenOwn")
    is_name = (
        lf[noun].tag.startswith(("NNP", "PRP"))
        or any(map(str.isdigit, syntax.word(lf, noun)))
        and (syntax.is_name(lf, noun) or syntax.word(lf, noun)[-1].isdigit())
    )
    is_bare = is_name and not owner and not lf.child(noun, "Det")
    number = _number(lf, noun, is_bare)
    words = [] if is_bare and lf[noun].tag != "NNPS" else _modifiers(lf, noun)
    is_owned = owner is not None and _can_own_again(lf, owner) and not lf.child(noun, "Det")
    if not words and syntax.pre_modifiers(lf, noun):
        is_owned = False  # Not "Ohio's town" for its largest.
    words = [*lf.phrase(owner), *words] if owner and is_owned else words
    require(is_name or not _has_namesake(lf, noun, words, before), "two nouns have that name")
    is_generic = is_aside and number == "sg" and _is_generic(lf, noun, words)
    lf, ids = edits.repeat(lf, [*words, noun, *_whole(lf, noun, other)], before=before)
    lf = lf.mark(ids[noun], setoff=None, num=number)
    if not (is_bare or is_owned or is_generic):
        lf = _with_the(lf, ids[noun])
    return lf, ids[noun]


def same_subject(lf: LogicalForm, subject: str, before: str) -> tuple[LogicalForm, str]:
    """Add a subject that stands for the last one, as "the teams" does not for "no teams"."""
    is_name = syntax.is_noun(lf, subject) and syntax.is_name(lf, subject)
    if (is_name or lf[subject].tag == "PRP") and not lf.children(subject):
        lf, ids = edits.repeat(lf, [subject], before=before)
        return lf, ids[subject]
    is_definite = syntax.has_word(lf, lf.children(subject, "Det"), {"the", "a", "an"})
    is_definite |= lf[subject].tag == "NNP" or lf.child(subject, "GenOwn") is not None
    require(is_definite and is_nameable(lf, subject), "the subject cannot be named again")
    return mention(lf, subject, subject, before)
