"""Which pairs of operators have two readings, and the part that each operator plays."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ambigen.lf.lexicon import words as wordset
from ambigen.scope.operators import Operator, Pair
from ambigen.scope.syntax import Syntax

_TIME_UNITS = wordset("second minute hour day week month year decade century")
# Nouns that measure, group or complete an idiom, so that "the same ..." would pick out no thing.
_MEASURES = _TIME_UNITS | wordset(
    "while time moment period inch foot yard mile metre meter kilometre kilometer centimetre "
    "centimeter acre ton tonne pound kilogram gram degree dollar cent percent point vote half "
    "third quarter fifth tenth number lot variety range total majority minority couple series "
    "amount deal bit handful average maximum minimum rate percentage portion fraction host "
    "multitude plenty dozen hundred thousand million billion manner way fashion exception basis "
    "extent part place chance span array pair increment eye litre liter gallon ounce calorie volt "
    "watt byte euro generation millimetre millimeter hectare knot step"
)
# Verbs whose counted object says how much, or how far.
_MEASURING_VERBS = wordset("cost weigh measure last span move go advance rise fall grow travel")
_NOT_PARTICIPANTS = wordset(
    "as like than despite except without besides unlike including per since until after before "
    "between among above upon versus according due because"
)
_IDIOMS = wordset("way cost mean means")  # "each way", "at all costs"
_AUXILIARY_LIKE = wordset("be go have begin start continue manage")
_RELATIVE_PLACES = wordset("front back top bottom side end middle centre center start beginning")
_ARGUMENTS = ("subject", "object", "pivot", "adjunct")
_INDEFINITE_PRONOUNS = ("someone", "somebody", "something")


@dataclass(frozen=True)
class Dependence:
    """In "Every kid climbed a tree", the `share` (a tree) may vary with the `distributor`.

    It is cumulative where both are plural numbers, as in "Three students read four books".
    """

    distributor: Operator
    share: Operator
    predicate: int
    is_cumulative: bool


@dataclass(frozen=True)
class Negation:
    """A quantified phrase that may stand inside or outside the scope of a negative."""

    negative: Operator
    phrase: Operator
    predicate: int


def interaction(syntax: Syntax, pair: Pair) -> Dependence | Negation | None:
    """Say how two operators interact; None where the wording leaves them only one reading."""
    if any(operator.force == "negative" for operator in pair):
        return _negation(syntax, pair)
    distributor, share = pair
    if share.force == "universal" or not is_plural(syntax, distributor):
        share, distributor = pair
    if not (_distributes(syntax, distributor) and _can_vary(syntax, share)):
        return None
    if distributor.floated and not (distributor.force == "universal" and distributor is pair[0]):
        return None  # "read a book each"
    is_cumulative = distributor.force != "universal" and is_plural(syntax, share)
    if _is_measure(syntax, share) and not (is_cumulative and is_time_taken(syntax, share)):
        return None
    if _is_extent(syntax, share) or not _are_related(syntax, distributor, share):
        return None
    return Dependence(distributor, share, share.governor, is_cumulative)


def is_time_taken(syntax: Syntax, operator: Operator) -> bool:
    return operator.preposition == "in" and syntax[operator.noun].lemma in _TIME_UNITS


def is_plural(syntax: Syntax, operator: Operator) -> bool:
    is_one = operator.words.split()[-1] in ("one", "1", "a", "an")
    return operator.force == "universal" or (syntax.is_plural(operator.noun) and not is_one)


def above_infinitives(syntax: Syntax, predicate: int) -> int:
    """Go from "arranged" to "are" in "the books are to be arranged"."""
    head = syntax[predicate].head
    if syntax.relation(predicate) == "xcomp" and syntax[head].lemma in _AUXILIARY_LIKE:
        return above_infinitives(syntax, head)
    return predicate


def _negation(syntax: Syntax, pair: Sequence[Operator]) -> Negation | None:
    negative, phrase = sorted(pair, key=lambda operator: operator.force != "negative")
    is_fixed = phrase.group in ("any", "per", "definite") or phrase.force == "negative"
    is_one_quantifier = negative.position + 1 == phrase.start  # "not every"
    if is_fixed or is_one_quantifier or phrase.function not in _ARGUMENTS:
        return None
    if phrase.governor != negative.governor or phrase.marker == "constant":
        return None
    return Negation(negative, phrase, negative.governor)


def _is_measure(syntax: Syntax, operator: Operator) -> bool:
    """A compound such as "jersey number" names a thing, though its head alone would measure."""
    noun = operator.noun
    if syntax[noun].lemma == "number":
        return not syntax.child(noun, "compound")
    return syntax[noun].lemma in _MEASURES or not any(map(str.isalpha, syntax[noun].form))


def _is_extent(syntax: Syntax, share: Operator) -> bool:
    """Spot "moves up one level", "shrinks by two sizes" and "needs 20 kW"."""
    if share.force != "numeral" or share.is_partitive:
        return False
    verb, noun = share.governor, syntax[share.noun]
    is_passive = any(syntax[p].deprel == "aux:pass" for p in syntax.children(verb))
    is_doer = is_passive and noun.misc.get("EntityType") not in ("abstract", "place", "time")
    is_unit = not syntax.is_plural(share.noun) and share.words.split()[-1] not in ("one", "1")
    is_measured = share.function == "object" and syntax[verb].lemma in _MEASURING_VERBS
    is_difference = share.preposition == "by" and not is_doer
    return is_unit or is_measured or is_difference or noun.deprel == "obl:unmarked"


def _distributes(syntax: Syntax, operator: Operator) -> bool:
    noun = syntax[operator.noun]
    if operator.group in ("per", "at most") or operator.marker == "constant":
        return False
    if operator.preposition in _NOT_PARTICIPANTS or operator.words in ("few", "either"):
        return False
    if noun.lemma in _IDIOMS or syntax[operator.position].deprel == "cc:preconj":
        return False
    if syntax.lower(operator.position + 1, operator.position + 2) in ("of which", "of whom"):
        return False
    if operator.force == "universal":
        is_mass = operator.words == "all" and noun.xpos in ("NN", "NNP", "DT")
        is_interval = operator.words == "every" and bool(syntax.child(operator.noun, "nummod"))
        return not (is_mass or is_interval or operator.marker)
    is_counted = noun.upos == "NOUN" and is_plural(syntax, operator)
    is_core = operator.function in ("subject", "object", "pivot")
    return is_counted and is_core and not _is_measure(syntax, operator)


def _can_vary(syntax: Syntax, share: Operator) -> bool:
    """In "four different roses", the adjective compares the roses with each other."""
    if share.marker == "constant" or (share.marker and not is_plural(syntax, share)):
        return False
    if share.words in ("another", "few", "most") or share.group in ("definite", "at most"):
        return False
    if share.floated or share.preposition in _NOT_PARTICIPANTS or _is_referential(syntax, share):
        return False
    if share.function == "adjunct" and syntax[syntax.phrase(share.head)[0] - 1].form == ",":
        return False
    is_nominal = syntax[share.noun].upos == "NOUN" or share.words in _INDEFINITE_PRONOUNS
    return is_nominal and share.function in _ARGUMENTS


def _is_referential(syntax: Syntax, share: Operator) -> bool:
    """Spot "two dogs, Max and Bella", "the top six teams" and "one of the highest peaks"."""
    is_superlative = any(syntax[p].xpos == "JJS" for p in syntax.children(share.noun, "amod"))
    is_owned = any(
        syntax[p].deprel == "nmod:poss" or syntax.lower(p) == "the"
        for p in syntax.children(share.noun)
    )
    is_glossed = syntax.lower(share.noun + 1, share.noun + 2) == ", the" and (
        syntax.relation(syntax[share.noun + 2].head) != "nsubj"
    )
    is_glossed |= syntax.lower(share.noun + 1, share.noun + 2) in (', "', ", “")
    is_capitalized = share.noun > 1 and not syntax[share.noun].form.islower()
    is_shown = syntax.lower(share.start - 1) in ("this", "that", "such")
    is_named = share.appositive or is_glossed or is_capitalized or is_shown
    return is_superlative or (not share.is_partitive and (is_owned or is_named))


def _are_related(syntax: Syntax, distributor: Operator, share: Operator) -> bool:
    """Both take part in one event. A universal may also modify the share, or a place."""
    position = distributor.head
    if _first_conjunct(syntax, position) == _first_conjunct(syntax, share.head):
        return False  # "35 airports and one heliport"
    if distributor.force == "universal" and syntax[position].deprel == "nmod":
        position = syntax[position].head
        if position == share.head:
            return distributor.group != "any"
        if syntax[position].lemma not in _RELATIVE_PLACES:
            return False
    if syntax.child(position, "cop"):
        return position == share.governor and bool(syntax.child(position, "case"))
    predicates = {above_infinitives(syntax, p) for p in (syntax[position].head, share.governor)}
    return syntax.relation(position) in ("nsubj", "obj", "iobj", "obl") and len(predicates) == 1


def _first_conjunct(syntax: Syntax, position: int) -> int:
    return syntax[position].head if syntax.relation(position) == "conj" else position
