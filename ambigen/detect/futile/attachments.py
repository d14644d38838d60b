"""Futile contests over the head of a phrase or the partner of a conjunct."""

from __future__ import annotations

from ambigen.detect import reasons
from ambigen.detect.contest import Contest
from ambigen.lf import lexicon, placement, sites, syntax

# What is said of these is said of the noun after their "of".
_STAND_INS = lexicon.words(
    "content body sequence notion idea concept addition population problem practice collection "
    "location constituency"
)
_TOTALS = lexicon.UNNAMED_AMOUNTS | lexicon.AMOUNTS | lexicon.COLLECTIVES
_RANKS = lexicon.words("professional amateur collegiate elite original average international")
_EFFECTS = lexicon.EFFECTS | lexicon.words("secure match push equal surpass clinch seal")
_APPOINTING = lexicon.words("name promote appoint elect become select vote choose")
_TERMS = lexicon.pairs("hall+fame coat+arm point+view head+state rule+law cost+living")
_BOUNDING = lexicon.words("finish end close cap conclude open start begin")
# With each preposition, the verbs for which it holds of the object just as of the action.
_ONE_EVENT = {
    "with": lexicon.words("wear send dispatch"),
    "from": lexicon.words("acquire buy purchase draft obtain receive borrow"),
}
_CONSISTING = lexicon.words("consist comprise compose")
_REPORTING = lexicon.HEDGES | {"write", "agree"}
_LEAST_DEPICTIVE = 0.1  # The parser does see "Iowa ended the year ranked third".
# Between a verb and a noun, these seldom say anything of one that they do not say of the other.
_WEAK_LINKS = lexicon.words("on at for by") | {"due to"}


def _is_verb_or_noun(contest: Contest) -> bool:
    """Whether a verb contests the phrase with a noun below it."""
    high, low = contest.by_height
    return syntax.is_verb(low.lf, high.head) and syntax.is_noun(low.lf, low.head)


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
    is_outcome = verb in _BOUNDING and is_occasion or lf[low.head].pred == "record"
    is_outcome &= word == "with"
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
    is_clause = contest.kind == "clause_attachment" and not syntax.is_set_off(lf, node)
    if not is_clause or not _is_verb_or_noun(contest):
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


def _is_shared_setting(contest: Contest) -> bool:
    """He lost to Lee in the final. She won the game on a penalty. They signed him from Leeds."""
    high, low = contest.by_height
    lf, node = low.lf, contest.dependent
    if contest.kind != "pp_attachment" or not _is_verb_or_noun(contest):
        return False
    word, is_named = syntax.word(lf, node), syntax.is_name(lf, low.head)
    if word == "with":  # "chosen by Leeds with its third pick"
        return syntax.word(lf, lf.parent(low.head) or node) == "by" and is_named
    is_setting = word in ("in", "from") or placement.circumstance(high.lf, node) == "time"
    is_occasion = word == "in" and syntax.entity(lf, syntax.complement(lf, node)) == "event"
    return word in _WEAK_LINKS or is_named and is_setting or is_occasion


def _is_own_cause(contest: Contest) -> bool:
    """He made a gesture, which prompted a ban. She ran for 15 yards, setting a record."""
    high, low = contest.by_height
    lf, node = low.lf, contest.dependent
    is_effect = lf[node].tag == "VBG" and lf[node].pred in _EFFECTS
    is_deed = syntax.entity(lf, low.head) in ("event", "abstract")
    is_deed &= lf.parent(low.head) == high.head
    is_counted = any(syntax.word(lf, m)[0].isdigit() for m in syntax.pre_modifiers(lf, low.head))
    if is_effect and syntax.is_verb(lf, high.head):
        return is_deed or is_counted
    return is_deed and sites.sums_up(high.lf, node, high.head)


def _names_subject_again(contest: Contest) -> bool:
    """Ann was named the captain, signing for two years. He became a star with great power."""
    high, low = contest.by_height
    lf, verb = low.lf, low.lf[high.head].pred
    if not _is_verb_or_noun(contest):
        return False
    if contest.kind == "pp_attachment":
        return verb in lexicon.PART_WHOLE | {"feature", "include"}
    is_role = syntax.entity(lf, low.head) == "person" and not syntax.is_name(lf, low.head)
    return is_role and (verb in _APPOINTING or syntax.word(lf, contest.path[-1]) == "as")


def _splits_term(contest: Contest) -> bool:
    """a hall of fame, founded in 1991"""
    high, low = contest.by_height
    return (low.lf[high.head].pred, low.lf[low.head].pred) in _TERMS


def _is_absolute(contest: Contest) -> bool:
    """It is debated, with critics accusing each other. The participle is what "with" is about."""
    high, low = contest.by_height
    lf, node = low.lf, contest.dependent
    is_participle = lf[node].tag == "VBG" and not syntax.is_set_off(lf, node)
    is_participle &= not syntax.is_marker(lf, node) and syntax.is_passive(lf, high.head)
    return is_participle and syntax.word(lf, lf.parent(low.head) or node) == "with"


def _nests_places(contest: Contest) -> bool:
    """a school in York, where she ran; a loss to Leeds in Derby"""
    lf, node = contest.preferred.lf, contest.dependent
    if syntax.word(lf, lf.phrase(node)[0]) == "where":
        return {syntax.entity(lf, side.head) for side in contest.sides} <= {"place", "organization"}
    place = syntax.complement(lf, node)
    is_named = syntax.entity(lf, place) == "place" and syntax.is_name(lf, place)
    are_nouns = all(syntax.is_noun(lf, side.head) for side in contest.sides)
    return are_nouns and is_named and syntax.word(lf, node) in ("in", "at", "on", "near")


def _ranks_both(contest: Contest) -> bool:
    """a professional hockey player; the average family size"""
    is_rank = syntax.word(contest.preferred.lf, contest.dependent) in _RANKS
    return contest.kind == "noun_bracketing" and is_rank


def _is_tally(contest: Contest) -> bool:
    """six catches for 90 yards and two scores"""
    high, low = contest.by_height
    lf = low.lf
    link = low.conjunction and lf.parent(low.conjunction)
    are_counted = all(syntax.is_counted(lf, side.head) for side in (high, low))
    return bool(link and syntax.word(lf, link) in ("for", "of")) and are_counted


def _reaches_later_clause(contest: Contest) -> bool:
    """He slipped, hurting his hip, and his season ended."""
    high, low = contest.by_height
    lf, node = high.lf, contest.dependent
    is_participle = syntax.tag(lf, node) == "VBG" and not syntax.is_marker(lf, node)
    is_joined = any(lf[n].tag == "CC" for n in lf.order[lf.index[lf.phrase(node)[-1]] :][:2])
    is_later = syntax.is_verb(lf, high.head) and syntax.follows(lf, high.head, node)
    return is_participle and is_joined and is_later and syntax.is_noun(lf, low.head)


RULES = (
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
    (_is_shared_setting, reasons.ONE_MEANING),
    (_is_own_cause, reasons.ONE_MEANING),
    (_names_subject_again, reasons.ONE_MEANING),
    (_splits_term, reasons.NAME),
    (_is_absolute, reasons.DEMANDED),
    (_nests_places, reasons.ONE_MEANING),
    (_ranks_both, reasons.ONE_MEANING),
    (_is_tally, reasons.ONE_MEANING),
    (_reaches_later_clause, reasons.STRAINED),
)
