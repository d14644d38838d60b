"""A paraphrase for each scoping of a pair of operators.

The wide reading of a universal is true whenever the other is, so no reordering can separate them.
Each option therefore keeps the sentence whole and goes on to say what the other option denies.
"""

from __future__ import annotations

from dataclasses import dataclass

from lemminflect import getLemma

from ambigen.lf.lexicon import words as wordset
from ambigen.lf.morphology import inflect
from ambigen.scope import lexicon
from ambigen.scope.operators import Operator
from ambigen.scope.roles import Dependence, Negation, is_plural, is_time_taken
from ambigen.scope.syntax import Syntax

_PRONOUN_NOUNS = {"someone": "person", "somebody": "person", "something": "thing"}
_OBJECT_PRONOUNS = {"we": "us", "us": "us", "you": "you"}
_TAKING = {
    "are": "it takes",
    "were": "it took",
    "will be": "it will take",
    "would be": "it would take",
}
_SETTINGS = wordset("in on at during from")
_OCCASIONS = wordset("time day night week month year")
_PLURAL_AUXILIARIES = {"is": "are", "was": "were", "has": "have", "does": "do"}
_CLIPPED_AUXILIARIES = {"ca": "can", "wo": "will", "sha": "shall"}


@dataclass(frozen=True)
class Sequel:
    """A clause that follows the sentence, and the conjunction that can join it on."""

    conjunction: str
    clause: str


@dataclass(frozen=True)
class Wording:
    strategy: str
    surface: Sequel
    inverse: Sequel


def word(syntax: Syntax, pair: Dependence | Negation) -> Wording:
    if isinstance(pair, Negation):
        return _word_negation(syntax, pair.phrase, pair.negative)
    return _word_dependence(syntax, pair)


def _word_dependence(syntax: Syntax, pair: Dependence) -> Wording:
    """Say whether one phrase varies with the other, or for two numerals, what the total is."""
    if pair.is_cumulative:
        strategy, (varying, constant) = "scope_total", _totals(syntax, pair)
    else:
        strategy, (varying, constant) = "scope_same", _sameness(syntax, pair)
    if pair.distributor.position < pair.share.position:
        return Wording(strategy, surface=varying, inverse=constant)
    return Wording(strategy, surface=constant, inverse=varying)


def _word_negation(syntax: Syntax, universal: Operator, negation: Operator) -> Wording:
    """Say whether none or only some did: "All the arrows did not hit the target"."""
    if universal.position > negation.position:
        case = f"{universal.preposition} " if universal.preposition else ""
        return Wording(
            "scope_negation",
            surface=Sequel("", f"only {case}some of them"),
            inverse=Sequel("", f"not even {case}one of them"),
        )
    auxiliary = syntax.lower(negation.position - 1)
    auxiliary = _CLIPPED_AUXILIARIES.get(auxiliary, auxiliary)
    members = "of it"
    if not _is_mass(syntax, universal, auxiliary):
        auxiliary, members = _PLURAL_AUXILIARIES.get(auxiliary, auxiliary), "of them"
    negated = "cannot" if auxiliary == "can" else f"{auxiliary} not"
    return Wording(
        "scope_negation",
        surface=Sequel("that is,", f"none {members} {auxiliary}"),
        inverse=Sequel("that is,", f"some {members} {auxiliary} and some {negated}"),
    )


def _sameness(syntax: Syntax, pair: Dependence) -> tuple[Sequel, Sequel]:
    """Plain "the same" would also fit two things of one kind, and so admit both readings."""
    plural = is_plural(syntax, pair.share)
    same = "the very same" if plural else "one and the same"
    subject, (be, be_not) = "they" if plural else "it", _copula(syntax, pair.predicate, plural)
    rest = f"{same} {_share(syntax, pair.share)} {_throughout(syntax, pair.distributor)}"
    return Sequel("but", f"{subject} {be_not} {rest}"), Sequel("and", f"{subject} {be} {rest}")


def _totals(syntax: Syntax, pair: Dependence) -> tuple[Sequel, Sequel]:
    be, _ = _copula(syntax, pair.predicate, plural=True)
    lead = _TAKING[be] if is_time_taken(syntax, pair.share) else f"there {be}"
    amount, number = _share(syntax, pair.share), _number(syntax, pair.share)
    member = _noun(syntax, pair.distributor, singular=True)
    members = _throughout(syntax, pair.distributor)
    return (
        Sequel("and", f"{lead} {amount} for each {member} and more than {number} in total"),
        Sequel("and", f"{lead} only {amount} in total {members}"),
    )


def _copula(syntax: Syntax, predicate: int, plural: bool) -> tuple[str, str]:
    """Give "be" and "be not" in the tense of the predicate's clause."""
    verb = syntax.finite_verb(predicate)
    finite = syntax[verb]
    if finite.lemma in ("will", "would"):
        return f"{finite.lemma} be", f"{finite.lemma} not be"
    forms = ("was", "were") if _is_past(syntax, verb) else ("is", "are")
    return forms[plural], f"{forms[plural]} not"


def _is_past(syntax: Syntax, verb: int) -> bool:
    """After a singular subject, "read" and "hit" are past, whatever their tag."""
    finite, subject = syntax[verb], syntax[syntax.child(verb, "nsubj")]
    is_perfect = finite.lemma == "have" and finite.upos == "AUX"
    is_alike = finite.upos == "VERB" and inflect(finite.lemma, "VBD") == finite.form
    return finite.xpos == "VBD" or is_perfect or subject.xpos == "NN" and is_alike


def _is_mass(syntax: Syntax, subject: Operator, auxiliary: str) -> bool:
    is_singular = auxiliary in _PLURAL_AUXILIARIES or syntax[subject.noun].xpos in ("NN", "DT")
    return subject.words == "all" and is_singular


def _share(syntax: Syntax, share: Operator) -> str:
    """Name what may vary: "tree", "three ingredients"."""
    if share.words in _PRONOUN_NOUNS:
        return _PRONOUN_NOUNS[share.words]
    if not is_plural(syntax, share):
        return _noun(syntax, share, singular=True)
    is_exact = share.group in ("numeral", "exactly")
    return f"{_number(syntax, share)} {_noun(syntax, share)}" if is_exact else _noun(syntax, share)


def _throughout(syntax: Syntax, distributor: Operator) -> str:
    """Range over the distributor again: "for every kid", "in all five parks"."""
    preposition = f"{distributor.preposition} " if distributor.preposition in _SETTINGS else "for "
    is_occasion = syntax.lower(distributor.noun) in _OCCASIONS
    if is_occasion or syntax[distributor.head].deprel.endswith(":unmarked"):
        preposition = ""
    is_name = syntax[distributor.noun].xpos == "NNP" and distributor.group in ("each", "every")
    is_noun = syntax[distributor.noun].upos == "NOUN" and syntax.lower(distributor.noun) != "one"
    if not is_noun and not is_name:
        if distributor.words in ("everyone", "everybody", "everything"):
            return preposition + distributor.words
        pronoun = _OBJECT_PRONOUNS.get(syntax.lower(distributor.noun), "them")
        whole = "both" if distributor.words == "both" else "all"
        return f"{preposition}{whole} of {pronoun}"
    noun = _noun(syntax, distributor, adjectives=True)
    if not syntax.is_plural(distributor.noun):
        return f"{preposition}every {noun}"
    number = _number(syntax, distributor)
    if distributor.words == "both" or number in ("two", "2"):
        return f"{preposition}both {noun}"
    if distributor.group in ("numeral", "exactly", "definite"):
        return f"{preposition}all {number} {noun}"
    if syntax.lower(distributor.start, distributor.noun) == f"all {noun.lower()}":
        return f"{preposition}all {noun}"
    return f"{preposition}all {'the' if distributor.force == 'universal' else 'those'} {noun}"


def _number(syntax: Syntax, operator: Operator) -> str:
    positions = range(operator.start, operator.position + 1)
    counts = [position for position in positions if lexicon.is_count(syntax.lower(position))]
    return syntax.text(counts[0], counts[-1]).lower() if counts else ""


def _noun(
    syntax: Syntax, operator: Operator, *, singular: bool = False, adjectives: bool = False
) -> str:
    """Repeat a noun with what it cannot do without: "jersey number", "type of cuisine"."""
    noun = operator.noun
    kept = ("compound", "amod") if adjectives else ("compound",)
    before = [c for c in syntax.children(noun, *kept) if operator.position < c < noun]
    before = [c for c in before if syntax.lower(c) != "more"]  # Not "all three more versions".
    start = min((syntax.phrase(child)[0] for child in before), default=noun)
    while start > operator.position + 1 and syntax[start - 1].form == "-":
        start -= 2
    if operator.is_partitive and start < noun and lexicon.is_count(syntax.lower(start)):
        start += 1  # The number in "one of the three board members" is that of the whole.
    form = syntax[noun].form
    words = syntax.text(start, noun).removesuffix(form)
    if singular and syntax.is_plural(noun):
        form = form[:-1] if form[:-1].isupper() else getLemma(form, "NOUN")[0]
    words += form
    if start == 1 and syntax[1].upos != "PROPN" and words[1:2].islower():
        words = words[0].lower() + words[1:]
    kind = syntax.of_phrase(noun)
    if syntax[noun].lemma in lexicon.KIND_NOUNS and noun < kind <= noun + 3:
        words += " " + syntax.text(noun + 1, kind)
    return words
