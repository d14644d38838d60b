"""The ambiguous pairs that get no paraphrases, because none would be reliable."""

from __future__ import annotations

from collections.abc import Sequence

from ambigen.lf.lexicon import words as wordset
from ambigen.scope.lexicon import is_count
from ambigen.scope.operators import Operator
from ambigen.scope.roles import Dependence, Negation, above_infinitives
from ambigen.scope.syntax import Syntax

_HIDDEN_NEGATION = wordset("hardly scarcely rarely seldom nor lack fail refuse deny unaware")
_GUESSES = wordset("may might must should")
_ORDINALS = wordset("second third fourth fifth sixth seventh eighth ninth tenth")
_HEDGES = wordset("almost nearly virtually practically")


def obstacle(syntax: Syntax, pair: Dependence | Negation, others: Sequence[Operator]) -> str | None:
    """Say why a pair cannot be worded, if so. `others` are the sentence's other operators."""
    if isinstance(pair, Negation):
        phrases, reason = [pair.phrase], _negation_obstacle(syntax, pair)
    else:
        phrases, reason = [pair.distributor, pair.share], _dependence_obstacle(syntax, pair)
    if reason:
        return reason
    if not _is_asserted(syntax, pair.predicate):
        return "the clause is not the main statement"
    universals = sum(syntax.lower(p) in ("each", "every") for p in syntax.positions)
    if universals > 1 or _has_third_operator(syntax, pair.predicate, others):
        return "a third operator takes part"
    if any(_is_complex(syntax, phrase) for phrase in phrases):
        return "a phrase is coordinated or hedged"
    if any(_is_range(syntax, phrase) for phrase in phrases):
        return "a number is a range"
    return None


def _dependence_obstacle(syntax: Syntax, pair: Dependence) -> str | None:
    is_exact = {pair.share.group, pair.distributor.group} <= {"numeral", "exactly"}
    if pair.is_cumulative and not (is_exact and pair.distributor.function == "subject"):
        return "a total needs two exact numbers, the first in the subject"
    if pair.share.is_partitive and not syntax.is_plural(pair.share.noun):
        return "a phrase cannot be named again"
    if pair.distributor.group == "any" and pair.distributor.position < pair.share.position:
        return '"any" states a rule, not a fact'
    named = [syntax[phrase.noun] for phrase in (pair.distributor, pair.share)]
    is_cut = any(syntax.lower(phrase.noun + 1) == "-" for phrase in (pair.distributor, pair.share))
    is_cut |= pair.distributor.floated and named[0].xpos == "NNP"
    is_cut |= pair.is_cumulative and named[0].form.lower() == "others"
    nouns = [word.lemma for word in syntax.tree if word.upos == "NOUN"]
    if named[0].lemma == named[1].lemma or nouns.count(named[1].lemma) > 1 or is_cut:
        return "a phrase cannot be named again"
    if syntax.child(pair.predicate, "conj") and len(set(nouns)) < len(nouns):
        return "a repeated noun could refer to either clause"
    return None


def _negation_obstacle(syntax: Syntax, pair: Negation) -> str | None:
    negative, phrase, predicate = pair.negative, pair.phrase, pair.predicate
    follows_auxiliary = negative.position - 1 in syntax.children(predicate, "aux", "cop")
    is_not = negative.words in ("not", "n't") and follows_auxiliary
    if syntax.lower(negative.position - 1) in _GUESSES:
        return "a modal takes part"
    if not is_not or phrase.words not in ("all", "every", "everyone", "everybody"):
        return 'a negation is worded only as "not" with "all" or "every"'
    if phrase.position < negative.position:
        is_bare = phrase.words == "all" and phrase.noun == phrase.position  # "All is not lost."
        fits = phrase.function == "subject" and not phrase.floated and not is_bare
    else:
        is_final = syntax.phrase(phrase.head)[-1] >= len(syntax.tree) - 1
        is_counted = phrase.words == "every" or syntax.is_plural(phrase.noun)
        fits = is_final and is_counted and bool(phrase.function == "object" or phrase.preposition)
    is_alone = not syntax.child(predicate, "conj", "advcl", "ccomp")
    if not fits or not is_alone or syntax[predicate].head:
        return "the negated clause is not the whole sentence"
    return None


def _is_asserted(syntax: Syntax, predicate: int) -> bool:
    """A sequel is asserted outright, so the clause that it explains must be too."""
    top = above_infinitives(syntax, predicate)
    is_main = syntax.relation(top) == "root" and not syntax.child(top, "parataxis")
    if any(syntax[word].deprel.endswith(":outer") for word in syntax.children(top)):
        return False  # "The plan is to test each part."
    is_conditional = any(
        syntax.lower(syntax.child(clause, "mark")) in ("if", "unless")
        for clause in syntax.children(top, "advcl")
    )
    last = syntax.tree[-1].form
    is_statement = last == "." or last[-1].isalnum()
    return is_main and is_statement and not is_conditional and bool(syntax.finite_verb(top))


def _has_third_operator(syntax: Syntax, predicate: int, others: Sequence[Operator]) -> bool:
    words = {predicate, *syntax.children(predicate)}
    words.update(syntax.children(above_infinitives(syntax, predicate)))
    return any(syntax[word].lemma in _HIDDEN_NEGATION for word in words) or any(
        other.force in ("negative", "universal") and {other.head, other.governor} & words
        for other in others
    )


def _is_complex(syntax: Syntax, phrase: Operator) -> bool:
    conjuncts = [c for p in (phrase.head, phrase.noun) for c in syntax.children(p, "conj")]
    is_coordinated = syntax.relation(phrase.head) == "conj" or bool(conjuncts)
    has_exception = any(syntax.lower(p) == "except" for p in syntax.positions)
    is_fraction = phrase.words == "every" and syntax.lower(phrase.position + 1) in _ORDINALS
    is_hedged = is_fraction or syntax.lower(phrase.start - 1) in _HEDGES
    return is_coordinated or has_exception or is_hedged


def _is_range(syntax: Syntax, phrase: Operator) -> bool:
    """In "two to five pupils", no one number can be said again."""
    words = [syntax.lower(p) for p in range(phrase.start - 2, phrase.noun + 1)]
    return any(
        link in ("to", "or", "and", "&", "-", "–")
        and is_count(first)
        and (is_count(last) or last == "more")
        for first, link, last in zip(words, words[1:], words[2:], strict=False)
    )
