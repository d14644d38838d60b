"""The word for a node: its source form, or an inflection that agrees with its subject."""

from __future__ import annotations

import re
from functools import lru_cache

from lemminflect import getAllInflections, getAllLemmas, getInflection

from ambigen.lf.graph import LogicalForm
from ambigen.lf.lexicon import MASS_NOUNS, words

AUXILIARIES = {"PASS": "be", "PROG": "be", "PERF": "have"}
OBJECTIVE = {"I": "me", "he": "him", "she": "her", "we": "us", "they": "them", "who": "whom"}
SUBJECTIVE = {objective: subjective for subjective, objective in OBJECTIVE.items()}
_PLURAL_WORDS = words("we us they them you these those both many several few")
_NUMBERED = {"a", "one", "this", "these", "those", "two", "three", "several", "many"}
_PARTITIVES = {"most", "some", "all", "half", "none", "any", "rest", "majority", "lot", "percent"}
_VOWEL_SOUND = re.compile(
    r"""["“‘']?(?: (?!(?i:u[bcfklrstv][aeiou]|uni[^dmn]|eu|ew|onc?e\b))(?i:[aeiou])(?![A-Z.])
        | (?i:hour|hono|hones|heir) | [AEFHILMNORSX](?:[A-Z.]|\b)
        | 8 | 1[18](?:\d\d)?(?!\d) )""",
    re.VERBOSE,
)


@lru_cache(maxsize=10_000)
def is_common_word(word: str) -> bool:
    return bool(getAllLemmas(word))


@lru_cache(maxsize=10_000)
def verb_lemma(form: str, guess: str) -> str:
    """Check the tagger's lemma against the dictionary, since a wrong one would be inflected."""
    known = getAllLemmas(form, "VERB").get("VERB", ())
    return guess if guess in known or not known else known[0]


@lru_cache(maxsize=10_000)
def inflect(lemma: str, tag: str) -> str:
    return next(iter(getInflection(lemma, tag)), lemma)


def past_participle(lemma: str, past: str | None = None) -> str:
    """Where the participle equals the past tense, keep the source's spelling ("travelled")."""
    known = getAllInflections(lemma, "VERB")
    if past and set(known.get("VBN", ())[:1]) <= set(known.get("VBD", ())):
        return past if past.endswith("ed") or not known else inflect(lemma, "VBN")
    return inflect(lemma, "VBN")


def is_mass(lf: LogicalForm, noun: str) -> bool:
    """Whether a singular needs no article: "education", "clay"."""
    lemma = lf[noun].pred
    plurals = getAllInflections(lemma, "NOUN").get("NNS", (lemma,))
    is_stuff = lf[noun].features.get("entity") in ("abstract", "substance")
    return lemma in MASS_NOUNS or lemma in plurals and is_stuff


def indefinite_article(following: str) -> str:
    """
    >>> [indefinite_article(word) for word in ("egg", "unique", "hour", "NFL", "80-yard", "1890")]
    ['an', 'a', 'an', 'an', 'an', 'an']
    """
    return "an" if _VOWEL_SOUND.match(following) else "a"


def is_plural(lf: LogicalForm, node: str) -> bool:
    """Whether a noun phrase takes a plural verb."""
    word = (lf[node].form or lf[node].pred).lower()
    if conjuncts := lf.children(node, "First", "Next"):
        if word == "as well as":
            return is_plural(lf, conjuncts[0])
        return word not in ("or", "nor") or is_plural(lf, conjuncts[-1])
    if word in _PARTITIVES or word.endswith("%"):
        for modifier in lf.children(node, "Mod"):
            if lf[modifier].pred == "of" and (whole := lf.child(modifier, "Arg1")):
                return is_plural(lf, whole)
    counts = [(lf[c].form or "").rpartition(" ")[2] for c in lf.children(node, "Det", "Mod")]
    if any((lf[child].form or "") in ("a", "an") for child in lf.children(node, "Det")):
        return lf[node].tag == "NNS" and bool(set(counts) & {"few", "dozen", "hundred", "many"})
    if word.endswith(("species", "series")) and (shown := set(counts) & _NUMBERED):
        return not shown & {"a", "one", "this"}
    if word.endswith("ae") and (lf[node].form or "").islower():
        return True
    if lf[node].tag == "CD":
        return word not in ("one", "1") and lf[node].features.get("entity") != "time"
    return word in _PLURAL_WORDS or lf[node].features.get("num") == "pl"


def _agreement(lf: LogicalForm, verb: str) -> tuple[bool, bool]:
    """Whether the verb's subject is plural, and whether it is "I"."""
    for holder in (verb, *lf.ancestors(verb)):
        if subject := lf.child(holder, "Arg0"):
            antecedent = lf.parent(holder)
            if lf[subject].tag in ("WDT", "WP") and antecedent:
                subject = antecedent
            return is_plural(lf, subject), lf[subject].pred == "I"
    return False, False


def _finite(lemma: str, tense: str, plural: bool, first_person: bool) -> str:
    if lemma == "be":
        if tense == "past":
            return "were" if plural else "was"
        return "am" if first_person else "are" if plural else "is"
    if tense == "past":
        return inflect(lemma, "VBD")
    return lemma if plural or first_person else inflect(lemma, "VBZ")


def word_for(lf: LogicalForm, node: str) -> str:
    word = lf[node]
    if word.form is not None:
        return word.form
    lemma = AUXILIARIES.get(word.pred, word.pred)
    if tense := word.features.get("tense"):
        return _finite(lemma, tense, *_agreement(lf, node))
    if word.tag == "VBN":
        return past_participle(lemma)
    return inflect(lemma, word.tag) if word.tag in ("VBG", "NNS") else lemma
