"""Futile contests over whether a modifier covers one conjunct or all."""

from __future__ import annotations

from ambigen.detect import reasons
from ambigen.detect.contest import Contest
from ambigen.lf import lexicon, sites, syntax
from ambigen.lf.graph import LogicalForm
from ambigen.lf.morphology import is_common_word, is_plural

# "several plans and ideas" has several ideas on either reading.
_VAGUE = lexicon.words("several certain different so estimated other all")
# "rarely read or cited" denies both, which "rarely read or rarely cited" does not.
_NEGATIVE = lexicon.words("rarely seldom never hardly few little no without")
_LANGUAGES = lexicon.words("greek latin")


def _narrow(contest: Contest) -> tuple[LogicalForm, str, str]:
    """The graph, the modifier and the conjunction of a contest over a modifier's scope."""
    _, narrow = contest.by_height
    return narrow.lf, narrow.dependent, narrow.rival


def _is_nationality(contest: Contest) -> bool:
    """She was a Dutch pastor and poet."""
    lf, modifier, conjunction = _narrow(contest)
    verb = lf.parent(conjunction)
    subject = syntax.subject(lf, verb) if verb and lf[verb].pred == "be" else None
    is_predicate = lf.relation(conjunction) == "Arg1" and subject and not is_plural(lf, subject)
    is_origin = syntax.is_adjective(lf, modifier) and syntax.is_name(lf, modifier)
    first = syntax.lexical_head(lf, conjunction)
    is_adjacent = lf.index[modifier] + 1 == lf.index[first]  # unlike "American football coach"
    is_one_person = bool(is_predicate) or lf.relation(conjunction) == "ApposRel"
    return is_origin and is_adjacent and is_one_person


def _is_vague(contest: Contest) -> bool:
    lf, modifier, _ = _narrow(contest)
    return syntax.word(lf, modifier) in _VAGUE


def _is_denial(contest: Contest) -> bool:
    lf, modifier, conjunction = _narrow(contest)
    is_before = syntax.follows(lf, conjunction, modifier)
    is_negative = syntax.has_word(lf, lf.phrase(modifier), _NEGATIVE)
    return is_before and is_negative and syntax.word(lf, conjunction) == "or"


def _tells_conjuncts_apart(contest: Contest) -> bool:
    """snow leopards and leopards; fish farms and fishermen; orange shirts and blue shorts"""
    lf, modifier, conjunction = _narrow(contest)
    first, *others = syntax.conjuncts(lf, conjunction)
    if not syntax.follows(lf, first, modifier) or not syntax.is_noun(lf, first):
        return False
    word = lf[modifier].pred
    own = {lf[m].pred for other in others for m in syntax.pre_modifiers(lf, other)}
    is_repeated = any(lf[other].pred == lf[first].pred for other in others)
    is_contained = len(word) > 3 and any(syntax.word(lf, o).startswith(word) for o in others)
    is_contrasted = any(word in slot and own & slot for slot in lexicon.ADJECTIVE_SLOTS)
    return is_repeated or is_contained or is_contrasted


def _is_topic(contest: Contest) -> bool:
    """A team manager's duties are team strategy and leadership."""
    lf, modifier, _ = _narrow(contest)
    mentions = [node for node in lf.order if lf[node].pred == lf[modifier].pred]
    return syntax.is_noun(lf, modifier) and len(mentions) > 1


def _reaches_over_comma(contest: Contest) -> bool:
    """It was called Polyzoa, but lost the name in 1831. No one came, and it closed in May."""
    lf, modifier, conjunction = _narrow(contest)
    is_parted = syntax.joins_clauses(lf, conjunction) or syntax.word(lf, conjunction) == "but"
    is_parted &= "serial" in lf[conjunction].features
    return is_parted and syntax.follows(lf, modifier, conjunction)


def _gives_agent_to_active(contest: Contest) -> bool:
    """He threw twice and was released by the club."""
    lf, modifier, conjunction = _narrow(contest)
    verbs = syntax.members(lf, conjunction)
    is_agent = syntax.word(lf, modifier) == "by" and syntax.is_pp(lf, modifier)
    is_agent &= syntax.entity(lf, syntax.complement(lf, modifier)) != "time"
    return is_agent and syntax.is_passive(lf, verbs[-1]) and not syntax.is_passive(lf, verbs[0])


def _leaves_definite(contest: Contest) -> bool:
    """In "the teeth of the shark and the skull", the skull is still the shark's."""
    lf, modifier, conjunction = _narrow(contest)
    holders = (conjunction, syntax.lexical_head(lf, conjunction))
    is_definite = any(syntax.has_word(lf, lf.children(each, "Det"), {"the"}) for each in holders)
    return is_definite and syntax.word(lf, modifier) == "of"


def _names_language(contest: Contest) -> bool:
    """It joins the Latin "aqua" and "ductus"."""
    lf, modifier, conjunction = _narrow(contest)
    last = syntax.conjuncts(lf, conjunction)[-1]
    is_cited = syntax.is_quoted(lf, last) or not is_common_word(syntax.word(lf, last))
    return syntax.word(lf, modifier) in _LANGUAGES and is_cited


def _opens_clauses(contest: Contest) -> bool:
    """In May, he was fired, and a search began. Wherever the date goes, readers carry it over."""
    lf, modifier, conjunction = _narrow(contest)
    return syntax.joins_clauses(lf, conjunction) and syntax.opens_clause(lf, modifier, conjunction)


def _is_one_subject(contest: Contest) -> bool:
    """Former Leeds and Derby striker Ann Lee holds the record."""
    lf, _, conjunction = _narrow(contest)
    return syntax.word(lf, conjunction) == "and" and sites.clashes_with_verb(lf, conjunction)


def _dates_twice(contest: Contest) -> bool:
    """In 1896 he fell ill, and he died in 1897."""
    lf, modifier, conjunction = _narrow(contest)
    heads = (conjunction, *syntax.members(lf, conjunction))
    is_dated = any(date != modifier for head in heads for date in syntax.dates(lf, head))
    is_date = syntax.is_date(lf, syntax.complement(lf, modifier))
    return syntax.is_verb(lf, conjunction) and is_dated and is_date


RULES = (
    (_is_nationality, reasons.ONE_MEANING),
    (_is_vague, reasons.ONE_MEANING),
    (_is_denial, reasons.STRAINED),
    (_tells_conjuncts_apart, reasons.PARALLEL),
    (_is_topic, reasons.ONE_MEANING),
    (_reaches_over_comma, reasons.STRAINED),
    (_gives_agent_to_active, reasons.DEMANDED),
    (_leaves_definite, reasons.ONE_MEANING),
    (_names_language, reasons.ONE_MEANING),
    (_opens_clauses, reasons.ONE_MEANING),
    (_is_one_subject, reasons.STRAINED),
    (_dates_twice, reasons.PARALLEL),
)
