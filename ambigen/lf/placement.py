"""Where English lets an adjunct of a verb stand."""

from __future__ import annotations

from ambigen.lf import lexicon, syntax
from ambigen.lf.graph import LogicalForm

_NEVER_FRONTED = lexicon.EXAMPLES | lexicon.words(
    "of than to into onto like out off per about up between"
)
_FRONTED_ADVERBS = {"yesterday", "today", "later", "recently", "then", "afterwards", "ago", "there"}
_PREVERBAL_ADVERBS = {"often", "later", "first", "soon", "again", "also", "still", "twice", "once"}
_ADJUNCT_ROLES = {
    *("Time", "StartTime", "EndTime", "Duration", "Frequency", "Interval", "Circumstance"),
    *("Locus", "Means", "Manner", "Explanation", "Purpose", "Instrument", "Ancillary"),
    *("Characteristic", "Possession", "PartPortion", "Beneficiary", "Identity"),
}
_NEED_NO_COMMA = lexicon.words("to into from as in on at for by")
_NEED_A_SETTING = {"live", "occur", "exist", "happen", "last", "base"}
_TIME_WORDS = {"when", "while", "until", "since", "before", "during", "ago", "yesterday", "today"}
_CAUSE_WORDS = {"because", "because of", "due to", "despite", "although", "if", "in order"}
_CIRCUMSTANCES = {
    **dict.fromkeys(("Time", "StartTime", "EndTime", "Duration", "Frequency", "Interval"), "time"),
    **dict.fromkeys(("Locus", "Circumstance"), "place"),
    **dict.fromkeys(("Explanation", "Purpose"), "cause"),
    **dict.fromkeys(("Means", "Instrument", "Manner"), "means"),
}


def role(lf: LogicalForm, node: str) -> str:
    """The supersense role of a preposition, such as "Locus"; empty where it has none."""
    return lf[syntax.lexical_head(lf, node)].features.get("role", "").removeprefix("p.")


def is_selected(lf: LogicalForm, modifier: str, head: str) -> bool:
    """Whether the head demands this preposition, as in "consist of" or "known as"."""
    lemma = lf[syntax.lexical_head(lf, head)].pred.lower()
    return lemma in lexicon.SELECTED.get(syntax.word(lf, modifier), ())


def _clause_start(lf: LogicalForm, verb: str) -> str | None:
    """The first word of the verb's own finite clause, if a phrase may go before it."""
    top = syntax.clause_top(lf, verb)
    subject, above = lf.child(top, "Arg0"), lf.parent(top)
    if not syntax.is_finite(lf, top):
        return None
    if lf.relation(top) == "Next":
        return lf.phrase(top)[0]
    if lf.relation(top) == "First" or not subject or syntax.follows(lf, subject, top):
        return None
    if lf.relation(top) == "GenRel" and syntax.tag(lf, subject).startswith("W"):
        return lf.order[lf.index[lf.phrase(subject)[-1]] + 1]  # "a team that, in 1947, won"
    if above and syntax.word(lf, above) not in ("that", "where"):
        return None
    return lf.phrase(subject)[0]


def can_front(lf: LogicalForm, modifier: str) -> bool:
    """Whether a verb's adjunct can open its clause and mean the same."""
    verb, word = lf.parent(modifier), syntax.word(lf, modifier)
    if verb is None or syntax.is_negated(lf, verb):
        return False
    if _clause_start(lf, verb) in (None, *lf.phrase(modifier)):
        return False
    if any(
        syntax.is_set_off(lf, m)
        and syntax.is_marker(lf, m)
        and circumstance(lf, m) == circumstance(lf, modifier)
        for m in syntax.pre_modifiers(lf, verb)
    ):
        return False
    dates = syntax.dates(lf, verb)
    if modifier in dates and len(dates) > 1:
        return False
    if is_selected(lf, modifier, verb) or lf[verb].pred == "be" and not lf.child(verb, "Arg1"):
        return False
    if syntax.has_word(lf, lf.phrase(modifier), lexicon.FOCUS_WORDS | lexicon.BOUND_WORDS):
        return False
    if syntax.is_adverb(lf, modifier) and not syntax.is_marker(lf, modifier):
        return word in _FRONTED_ADVERBS or word.endswith("ly")
    if syntax.is_clause(lf, modifier):
        clause = syntax.complement(lf, modifier)
        if syntax.is_marker(lf, modifier):
            return word not in ("so", "so that", "that", "than", "as", "of", "but")
        return lf[clause].tag == "VBG" and not syntax.is_set_off(lf, modifier)
    if not syntax.is_marker(lf, syntax.lexical_head(lf, modifier)):
        return syntax.entity(lf, modifier) == "time"
    if word in _NEVER_FRONTED or word == "by" and circumstance(lf, modifier) != "time":
        return False
    if syntax.is_idiom_noun(lf, syntax.complement(lf, modifier)):
        return False
    later = [c for c in lf.children(verb) if c != modifier and syntax.follows(lf, c, verb)]
    stays, kind = [c for c in later if not syntax.is_set_off(lf, c)], circumstance(lf, modifier)
    if not stays and (kind not in ("time", "cause") or lf[verb].pred in _NEED_A_SETTING):
        return False
    if kind == "place" and word != "with" and modifier != syntax.post_modifiers(lf, verb)[-1]:
        return lf.child(verb, "Arg1") is not None  # Otherwise it is the verb's own complement.
    return role(lf, modifier) in _ADJUNCT_ROLES or word in (
        "with",
        "against",
        "from",
        *_TIME_WORDS,
        "after",
    )


def close_gap(lf: LogicalForm, aside: str) -> LogicalForm:
    """Before an aside leaves, drop the comma that it lent to the next phrase."""
    end = lf.index[lf.phrase(aside)[-1]] + 1
    if not syntax.is_set_off(lf, aside) or end == len(lf.order):
        return lf
    following = lf.order[end]
    is_tight = syntax.is_marker(lf, following) and syntax.word(lf, following) in _NEED_NO_COMMA
    return lf.mark(following, setoff=None) if is_tight else lf


def front(lf: LogicalForm, modifier: str) -> LogicalForm:
    """Put an adjunct that `can_front` at the start of its clause, set off by commas."""
    start = _clause_start(lf, lf.parent(modifier) or "")
    lf = close_gap(lf, modifier).move(lf.phrase(modifier), before=start)
    return lf.mark(modifier, setoff="added")


def can_precede_verb(lf: LogicalForm, modifier: str) -> bool:
    word = syntax.word(lf, modifier)
    plain = syntax.is_adverb(lf, modifier) and not syntax.post_modifiers(lf, modifier)
    movable = word in _PREVERBAL_ADVERBS or word.endswith("ly") and word not in ("early", "only")
    return plain and movable and not syntax.is_set_off(lf, modifier) and word != "respectively"


def circumstance(lf: LogicalForm, modifier: str) -> str | None:
    """Whether a phrase gives a "time", "place", "cause" or "means"; None for a participant."""
    if lf.relation(modifier) != "Mod":
        return None
    word, obj = syntax.word(lf, modifier), syntax.complement(lf, modifier)
    if word in _TIME_WORDS or syntax.entity(lf, obj) == "time" and word not in ("with", "as"):
        return "time"
    if syntax.is_verb(lf, modifier) and syntax.word(lf, lf.phrase(modifier)[0]) == "when":
        return "time"
    if word in _CAUSE_WORDS:
        return "cause"
    return _CIRCUMSTANCES.get(role(lf, modifier)) if syntax.is_marker(lf, modifier) else None
