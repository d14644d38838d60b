"""Contests that make a poor task however they are worded, and that the judge tends to let through.

Unlike a doubt, which is evidence for the judge, each of these rules withholds a contest outright.
Its docstring gives an example. `lf` is the reading with the lower head.
"""

from __future__ import annotations

from ambigen.detect import reasons
from ambigen.detect.contest import Contest
from ambigen.lf import lexicon, syntax
from ambigen.lf.graph import LogicalForm
from ambigen.lf.morphology import is_plural

# "several plans and ideas" has several ideas on either reading.
_VAGUE = lexicon.words("several certain different so estimated other all")
# "rarely read or cited" denies both, which "rarely read or rarely cited" does not.
_NEGATIVE = lexicon.words("rarely seldom never hardly few little no without")
# What is said of these is said of the noun after their "of".
_STAND_INS = lexicon.words(
    "content body sequence notion idea concept addition population problem practice collection "
    "location constituency"
)
_TOTALS = lexicon.UNNAMED_AMOUNTS | lexicon.AMOUNTS | lexicon.COLLECTIVES
_BOUNDING = lexicon.words("finish end close cap conclude open start begin")
# With each preposition, the verbs for which it holds of the object just as of the action.
_ONE_EVENT = {
    "with": lexicon.words("wear send dispatch"),
    "from": lexicon.words("acquire buy purchase draft obtain receive borrow"),
}
_CONSISTING = lexicon.words("consist comprise compose")
_REPORTING = lexicon.HEDGES | {"write", "agree"}
_LEAST_DEPICTIVE = 0.1  # The parser does see "Iowa ended the year ranked third".


def _is_scope(contest: Contest) -> bool:
    side = contest.preferred
    return contest.kind == "coordination" and not side.conjunction and not side.is_head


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


def _reaches_over_but(contest: Contest) -> bool:
    """It was called Polyzoa, but the name was dropped in 1831."""
    lf, modifier, conjunction = _narrow(contest)
    is_parted = syntax.word(lf, conjunction) == "but" and "serial" in lf[conjunction].features
    return is_parted and syntax.follows(lf, modifier, conjunction)


def _gives_agent_to_active(contest: Contest) -> bool:
    """He threw twice and was released by the club."""
    lf, modifier, conjunction = _narrow(contest)
    verbs = syntax.members(lf, conjunction)
    is_agent = syntax.word(lf, modifier) == "by" and syntax.is_pp(lf, modifier)
    is_agent &= syntax.entity(lf, syntax.complement(lf, modifier)) != "time"
    return is_agent and syntax.is_passive(lf, verbs[-1]) and not syntax.is_passive(lf, verbs[0])


def _has_stand_in(contest: Contest) -> bool:
    """the content of the papyrus, published in 1830"""
    high, low = contest.by_height
    lf, link = low.lf, contest.path[-1]
    is_next = sum(syntax.is_noun(lf, step) for step in contest.path if lf[step].tag != "CC") == 1
    return lf[high.head].pred in _STAND_INS and syntax.word(lf, link) == "of" and is_next


def _is_one_event(contest: Contest) -> bool:
    """They ended the season with a win. They bought shirts from a college."""
    high, low = contest.by_height
    lf, word = low.lf, syntax.word(low.lf, contest.dependent)
    if lf.parent(low.head) != high.head or not syntax.is_verb(lf, high.head):
        return False
    verb = lf[high.head].pred
    is_occasion = syntax.entity(lf, low.head) in ("time", "event")
    is_outcome = word == "with" and verb in _BOUNDING and is_occasion
    return is_outcome or verb in _ONE_EVENT.get(word, ())


def _names_whole_and_parts(contest: Contest) -> bool:
    """The names consist of letters sewn to a patch."""
    high, low = contest.by_height
    lf = low.lf
    is_next = sum(syntax.is_noun(lf, step) for step in contest.path) == 1
    return lf[high.head].pred in _CONSISTING and is_next and syntax.is_verb(lf, contest.dependent)


def _makes_date_act(contest: Contest) -> bool:
    """They sued in October, alleging fraud."""
    high, low = contest.by_height
    lf, node = low.lf, contest.dependent
    is_adjunct = syntax.tag(lf, node) == "VBG" and syntax.is_set_off(lf, node)
    is_adjunct &= not syntax.is_marker(lf, node) and syntax.is_verb(lf, high.head)
    return is_adjunct and syntax.is_date(lf, low.head)


def _counts_together(contest: Contest) -> bool:
    """hundreds of halls and galleries; the wedding of Ann and Bo"""
    high, low = contest.by_height
    return low.conjunction is not None and low.lf[high.head].pred in _TOTALS


def _repeats_conjunct(contest: Contest) -> bool:
    """milk and milk products"""
    lf, noun = contest.preferred.lf, contest.dependent
    words = [lf[node].pred for node in lf.order[max(0, lf.index[noun] - 3) : lf.index[noun]]]
    return contest.preferred.is_head and len(set(words)) < len(words)


def _is_under_aside(contest: Contest) -> bool:
    """Bede says that he left because of a feud. Fronted, the cause is still that of leaving."""
    high, low = contest.by_height
    lf = low.lf
    is_reported = syntax.is_verb(lf, low.head) and not any(
        syntax.is_noun(lf, step) for step in contest.path
    )
    is_phrase = contest.kind in ("pp_attachment", "clause_attachment")
    return is_phrase and is_reported and lf[high.head].pred in _REPORTING


def _is_reduced_relative(contest: Contest) -> bool:
    """Without a comma, a participle is the noun's, or says the same of the subject.

    It won in a poll held by a paper. He gave lectures defending it.
    """
    high, low = contest.by_height
    lf, node = low.lf, contest.dependent
    is_contested = syntax.is_verb(lf, high.head) and syntax.is_noun(lf, low.head)
    if contest.kind != "clause_attachment" or not is_contested or syntax.is_set_off(lf, node):
        return False
    if syntax.tag(lf, node) == "VBN":
        return high.probability < _LEAST_DEPICTIVE
    return syntax.tag(lf, node) == "VBG" and syntax.entity(lf, low.head) in ("abstract", "event")


def _crosses(contest: Contest) -> bool:
    """The capital is Palikir, while the largest city is Weno, located in Chuuk."""
    for side in contest.sides:
        lf = side.lf
        between = lf.order[lf.index[side.head] : lf.index[lf.phrase(side.dependent)[0]]]
        if syntax.is_noun(lf, side.head) and not set(between) <= set(lf.phrase(side.head)):
            return contest.kind != "coordination"
    return False


def _skips_own_verb(contest: Contest) -> bool:
    """It was built in 1826 and had a front with a porch. Was it built with a porch?"""
    high, low = contest.by_height
    is_shared = syntax.is_verb(high.lf, high.head) and syntax.conjuncts(high.lf, high.head)
    is_phrase = contest.kind == "pp_attachment" and not syntax.is_set_off(low.lf, low.dependent)
    return is_phrase and bool(is_shared) and syntax.is_noun(low.lf, low.head)


_OF_SCOPES = (
    (_is_nationality, reasons.ONE_MEANING),
    (_is_vague, reasons.ONE_MEANING),
    (_is_denial, reasons.STRAINED),
    (_tells_conjuncts_apart, reasons.PARALLEL),
    (_is_topic, reasons.ONE_MEANING),
    (_reaches_over_but, reasons.STRAINED),
    (_gives_agent_to_active, reasons.DEMANDED),
)
_OF_OTHERS = (
    (_has_stand_in, reasons.ONE_MEANING),
    (_is_one_event, reasons.ONE_MEANING),
    (_names_whole_and_parts, reasons.ONE_MEANING),
    (_counts_together, reasons.ONE_MEANING),
    (_is_under_aside, reasons.ONE_MEANING),
    (_repeats_conjunct, reasons.PARALLEL),
    (_makes_date_act, reasons.STRAINED),
    (_is_reduced_relative, reasons.STRAINED),
    (_crosses, reasons.STRAINED),
    (_skips_own_verb, reasons.STRAINED),
)


def why_futile(contest: Contest) -> str | None:
    rules = _OF_SCOPES if _is_scope(contest) else _OF_OTHERS
    return next((reason for applies, reason in rules if applies(contest)), None)
