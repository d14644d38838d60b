"""What leaves an ambiguous pair only one sensible scoping, so that a batch need not ask."""

from __future__ import annotations

import re

from lemminflect import getLemma

from ambigen.lf.lexicon import words as wordset
from ambigen.scope import lexicon
from ambigen.scope.hierarchy import lineage
from ambigen.scope.roles import Dependence, Negation, is_plural, is_time_taken
from ambigen.scope.syntax import Syntax

# The least probability of the rival. Constructed training sentences with a universal lean one way
# by design, so the classifier's confidence in those says little about other text.
MIN_PROBABILITY = 0.03
MIN_PROBABILITY_WITH_UNIVERSAL = 0.001

_HOLDING_VERBS = wordset(
    "have possess bear contain consist comprise include own feature share divide subdivide end"
)
_HAVING_VERBS = wordset("have wear")
_PLACING_VERBS = wordset(
    "be exist place put hang plant perch sit arrange locate situate install mount park"
)
_ONE_TIME_VERBS = wordset(
    "score kick throw eat drink lay kill spend die occur make produce build write paint "
    "give offer award sell get receive earn lend distribute provide pen compose create lose "
    "allow grant take"
)
_ATTRIBUTES = wordset(
    "value area size length height weight strength speed age shape margin record result effort "
    "attempt loss win victory lead role effect impact reason excuse"
)
_NOMINALIZATION = re.compile(r".{3,}([^s]tion|sion|ment|ship|ness|[ae]nce|ity|ing)")
_THINGS = wordset(
    "competition instrument apartment document tournament university building painting"
)
# A part has one whole, and a thing one place and time (Leczkowski et al. 2022, section 1).
_DISJOINT_SENSES = {"p.Whole", "p.Locus", "p.Temporal"}
_COMPLEMENT_PREPOSITIONS = wordset("of with for to on about between")
_BACKDROPS = wordset("amid amidst of with after")
_NOTIONS = ("abstract", "event")
_SETTLING = wordset("different same respectively turn another other combined separate")
_EVERYONE = wordset("everyone everybody everything")
_UNREAL_MODALS = wordset("may might must should could would")
_HABITS = wordset("can usually normally typically generally often always sometimes only")
_KINDS = wordset("model version type kind species sex variety breed form style edition")


def are_both_plausible(syntax: Syntax, pair: Dependence | Negation, rival: float) -> bool:
    """`rival` is the classifier's probability for the less likely scoping."""
    if isinstance(pair, Negation):
        return pair.phrase.position < pair.negative.position  # unlike "did not read every book"
    has_universal = pair.distributor.force == "universal"
    floor = MIN_PROBABILITY_WITH_UNIVERSAL if has_universal else MIN_PROBABILITY
    return rival >= floor and not any(rule(syntax, pair) for rule in _RULES)


def _has_verb(syntax: Syntax, pair: Dependence, verbs: frozenset[str]) -> bool:
    """The tagger guesses lemmas by rule, so a dictionary is asked as well."""
    verb = syntax[pair.predicate]
    return not verbs.isdisjoint({verb.lemma, *getLemma(verb.form.lower(), "VERB")})


def _is_own(syntax: Syntax, pair: Dependence) -> bool:
    """Every planet has an orbit. He had a hand in every goal. Each player wore a badge."""
    is_had = _has_verb(syntax, pair, _HAVING_VERBS) and pair.share.function == "object"
    is_held = _has_verb(syntax, pair, _HOLDING_VERBS) and pair.distributor.function == "subject"
    return is_had or is_held


def _is_used_up(syntax: Syntax, pair: Dependence) -> bool:
    """Each player scored a goal."""
    is_patient = syntax[pair.share.head].deprel in ("obj", "nsubj:pass")
    return is_patient and _has_verb(syntax, pair, _ONE_TIME_VERBS) and not pair.is_cumulative


def _is_disjoint(syntax: Syntax, pair: Dependence) -> bool:
    """They opened a restaurant at every corner. Four wheels are on each car."""
    distributor = pair.distributor
    is_located = syntax[pair.predicate].upos != "VERB" or _has_verb(syntax, pair, _PLACING_VERBS)
    is_inside = distributor.function == "modifier" and distributor.governor == pair.share.head
    is_disjoint = not _DISJOINT_SENSES.isdisjoint(lineage(distributor.sense or ""))
    return (is_disjoint and (is_located or is_inside)) or pair.share.function == "pivot"


def _is_no_individual(syntax: Syntax, pair: Dependence) -> bool:
    """Every sport requires an investment of time."""
    noun = syntax[pair.share.noun]
    is_abstract = noun.lemma in _ATTRIBUTES or _NOMINALIZATION.fullmatch(noun.lemma) is not None
    is_notion = noun.misc.get("EntityType") in ("abstract", "time", "substance")
    is_circumstance = is_notion and pair.share.function == "adjunct"
    return (
        pair.share.group == "a" and (is_abstract or is_circumstance) and noun.lemma not in _THINGS
    )


def _is_relational(syntax: Syntax, pair: Dependence) -> bool:
    """Each chapter opens with a summary of the plot."""
    noun = pair.share.noun
    cases = {syntax.lower(syntax.child(below, "case")) for below in syntax.children(noun, "nmod")}
    is_kind = syntax[noun].lemma in lexicon.KIND_NOUNS
    return pair.share.group == "a" and not is_kind and bool(cases & _COMPLEMENT_PREPOSITIONS)


def _is_settled(syntax: Syntax, pair: Dependence) -> bool:
    """A new film opens every month. A chef cooks a different dish each day."""
    is_new = any(syntax.lower(p) == "new" for p in syntax.children(pair.share.noun, "amod"))
    own = set(syntax.phrase(pair.share.head))
    clause = set(syntax.phrase(pair.predicate))
    words = clause | own if pair.is_cumulative else clause - own  # "won a combined 11 seats"
    return is_new or any(syntax.lower(p) in _SETTLING for p in words)


def _is_unreal(syntax: Syntax, pair: Dependence) -> bool:
    """Each voter may pick two names."""
    return syntax.lower(syntax.finite_verb(pair.predicate)) in _UNREAL_MODALS


def _is_rule(syntax: Syntax, pair: Dependence) -> bool:
    """A teacher can correct every error. Two players form a side. Each takes two at a time."""
    share, verb = pair.share, pair.predicate
    if "at a time" in syntax.lower(1, len(syntax.tree)):
        return True
    if pair.distributor.force == "numeral" and not pair.is_cumulative:
        return syntax[syntax.finite_verb(verb)].xpos != "VBD"
    is_due = any(syntax[p].lemma in ("have", "need") for p in syntax.ancestors(verb))
    is_due |= bool(syntax.child(verb, "xcomp")) and syntax[verb].lemma in ("have", "need")
    is_habit = any(syntax.lower(p) in _HABITS for p in syntax.children(verb, "aux", "advmod"))
    return share.group == "a" and syntax[share.head].deprel == "nsubj" and (is_due or is_habit)


def _is_of_kinds(syntax: Syntax, pair: Dependence) -> bool:
    """All models use a small battery. The same one could be one design, or one battery."""
    return syntax[pair.distributor.noun].lemma in _KINDS and pair.share.group == "a"


def _is_unnamed(syntax: Syntax, pair: Dependence) -> bool:
    """An object is known through each of them."""
    distributor = pair.distributor
    nouns = ("NOUN", "PROPN") if distributor.words == "every" else ("NOUN",)
    is_named = syntax[distributor.noun].upos in nouns or distributor.words in _EVERYONE
    return not is_named and distributor.function != "subject"


def _is_setting(syntax: Syntax, pair: Dependence) -> bool:
    """Ten pilots died during four flights. She beat all her rivals at a tournament."""
    share = pair.share
    if share.function != "adjunct" or share.preposition in ("by", "to"):
        return False
    if pair.is_cumulative:
        return not is_time_taken(syntax, share)
    return share.group == "a" and pair.distributor.group in ("all", "numeral", "exactly")


def _is_frame(syntax: Syntax, pair: Dependence) -> bool:
    """In some towns, all shops close early."""
    subject = syntax.child(pair.predicate, "nsubj")
    return pair.share.function == "adjunct" and pair.share.head < subject


def _is_bound(syntax: Syntax, pair: Dependence) -> bool:
    """Some farmers sell all their lambs. All stars lose some of their mass."""
    return any(
        one.function == "subject" and syntax.lower(p) in ("his", "her", "its", "their")
        for one, other in ((pair.share, pair.distributor), (pair.distributor, pair.share))
        for p in syntax.children(other.noun)
    )


def _is_pooled(syntax: Syntax, pair: Dependence) -> bool:
    """They merged all the lists into one file. All the members come from two towns."""
    share = pair.share
    is_spread = "adjunct" in (share.function, pair.distributor.function)
    is_spread &= is_plural(syntax, share)
    return share.preposition == "into" or (is_spread and pair.distributor.group == "all")


def _is_identified(syntax: Syntax, pair: Dependence) -> bool:
    """Each guest gets a magazine called The Navigator."""
    noun = pair.share.noun
    is_named = any(syntax[p].upos == "PROPN" or syntax[p].form == '"' for p in syntax.phrase(noun))
    return not pair.share.is_partitive and (is_named or bool(syntax.child(noun, "acl")))


def _is_statistic(syntax: Syntax, pair: Dependence) -> bool:
    """The line carries over 250,000 passengers every weekday."""
    share = pair.share
    is_large = any(lexicon.is_large(word) or word == "dozen" for word in share.words.split())
    is_rate = pair.distributor.preposition == "for" and share.force == "numeral"
    is_rate &= syntax[pair.distributor.noun].misc.get("EntityType") in ("abstract", "time")
    return is_rate or is_plural(syntax, share) and (is_large or share.group in ("about", "many"))


def _is_collective(syntax: Syntax, pair: Dependence) -> bool:
    """The two teams met for a rematch. Six books were written by one author."""
    distributor = pair.distributor
    if distributor.force == "universal" and distributor.words != "both":
        return distributor.group == "all" and distributor.function == "modifier"
    is_counted = distributor.group in ("numeral", "exactly") or (
        distributor.words == "both" and pair.share.function == "object"
    )
    return not (is_counted and distributor.function == "subject") or pair.share.group == "one"


def _is_generic(syntax: Syntax, pair: Dependence) -> bool:
    """A whale calf drinks milk every day. All conductors show a weak field."""
    share = pair.share
    kind = syntax[share.noun].misc.get("EntityType")
    if share.group != "a":
        return share.words == "some" and share.function == "subject" and not share.is_partitive
    if share.function == "subject":
        is_present = syntax[syntax.finite_verb(pair.predicate)].xpos != "VBD"
        is_habit = is_present and syntax[pair.distributor.noun].misc.get("EntityType") == "time"
        return kind in _NOTIONS or is_habit and kind not in ("person", "organization")
    return pair.distributor.group == "all" and kind in _NOTIONS


def _is_listed(syntax: Syntax, pair: Dependence) -> bool:
    """Five countries came to every meeting: Chile, Peru, ..."""
    return any(
        word.form in (":", "–", "—") and word.space_after for word in syntax.tree[pair.share.noun :]
    )


def _is_amount(syntax: Syntax, pair: Dependence) -> bool:
    """Each member serves a five-year term. Every coat needs some paint."""
    share = pair.share
    sizes = (syntax.lower(p) for p in range(share.position + 1, share.noun))
    is_sized = not share.is_partitive and any(lexicon.is_count(w.partition("-")[0]) for w in sizes)
    return is_sized or share.words == "some" and not syntax.is_plural(share.noun)


def _recurs(syntax: Syntax, pair: Dependence) -> bool:
    """They host a party every summer."""
    share, distributor = syntax[pair.share.noun], syntax[pair.distributor.noun]
    is_event = share.misc.get("EntityType") == "event"
    return is_event and distributor.misc.get("EntityType") in ("time", "event")


def _is_bystander(syntax: Syntax, pair: Dependence) -> bool:
    """Each man draws a card from a box. It is the card that a reader would ask about."""
    share = pair.share
    nouns = syntax.children(pair.predicate, "obj", "obl")
    articles = (syntax.lower(syntax.child(noun, "det")) for noun in nouns if noun != share.head)
    return share.function == "adjunct" and any(article in ("a", "an") for article in articles)


def _is_itself(syntax: Syntax, pair: Dependence) -> bool:
    """Nine shows were added, all of them in June."""
    distributor, share = pair.distributor, pair.share
    is_later = share.position < distributor.position and is_plural(syntax, share)
    return is_later and syntax.lower(distributor.noun) == "them"


def _is_backdrop(syntax: Syntax, pair: Dependence) -> bool:
    """A child was born amid all the usual signs. Of all the routes, 50 run at night."""
    distributor = pair.distributor
    is_whole = distributor.group == "all" or distributor.words == "everything"
    return is_whole and distributor.preposition in _BACKDROPS


_RULES = (
    _is_own,
    _is_used_up,
    _is_disjoint,
    _is_no_individual,
    _is_relational,
    _is_settled,
    _is_unreal,
    _is_rule,
    _is_of_kinds,
    _is_unnamed,
    _is_setting,
    _is_frame,
    _is_bound,
    _is_pooled,
    _is_identified,
    _is_statistic,
    _is_collective,
    _is_generic,
    _is_listed,
    _is_amount,
    _recurs,
    _is_bystander,
    _is_itself,
    _is_backdrop,
)
