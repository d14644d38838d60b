"""Turn a noun's modifier into a finite predicate: "in the cave" into "was in the cave"."""

from __future__ import annotations

import re

from ambigen.lf import lexicon, placement, sites, syntax
from ambigen.lf.graph import LogicalForm
from ambigen.rewrite import edits
from ambigen.rewrite.candidate import Declined, require

_PREDICATIVE = lexicon.words(
    "in on at from near under behind inside outside beneath above below around along within "
    "against about between beside for"
) | {"next to"}
_NO_PREDICATE = "the phrase cannot be a predicate"
_PAST_ADVERBS = lexicon.words("first later initially originally formerly previously")
_MID_ADVERBS = lexicon.words("also later often first now then instead thus again sometimes")
_YEAR = re.compile(r"\b(1\d|20)\d\d\b")
_NOW = lexicon.words("current currently now today present-day modern-day")
_DATING = lexicon.words("in on from until between during")
_BEGINNING = lexicon.words("starting beginning entering")  # With an object, these are verbs.
_AS_VERBS = {"with": "have", "including": "include", "such as": "include"}


def is_activity(lf: LogicalForm, noun: str, participle: str) -> bool:
    """Whether a present participle says what the noun is doing, and so can follow "is"."""
    is_animate = syntax.entity(lf, noun) in ("person", "animal", "organization")
    return (
        is_animate
        and lf[participle].pred not in lexicon.STATIVE
        and syntax.word(lf, participle) not in lexicon.NOT_PARTICIPLES
    )


def finite(
    lf: LogicalForm, noun: str, modifier: str, tense: str, rival: str | None = None
) -> tuple[LogicalForm, str]:
    """Detach the modifier and make it a verb phrase without a subject; also return its head.

    It gets the same aspect as it would for `rival`, so that two options differ only in the noun.
    """
    start, is_apposition = lf.phrase(modifier)[0], lf.relation(modifier) == "ApposRel"
    verbs = syntax.conjuncts(lf, modifier) or [modifier]
    if syntax.has_word(lf, lf.children(modifier), _NOW):
        tense = "pres"
    elif _is_past_event(lf, noun, verbs[0]):
        tense = "past"
    in_progress = any(is_activity(lf, each, verbs[0]) for each in (noun, rival or noun))
    in_progress &= tense == "pres" and not syntax.is_set_off(lf, modifier)
    lf = placement.close_gap(lf, modifier)
    lf = lf.detach(modifier).mark(modifier, setoff=None)
    if syntax.is_finite(lf, modifier):
        pronoun = sites.relative_pronoun(lf, modifier)
        if pronoun is None or pronoun != start:
            raise Declined("the relative pronoun is not the subject")
        openers = [lf.phrase(verb)[0] for verb in verbs[1:]]
        require(all(lf[n].tag[0] != "W" for n in openers), "the clause has a second pronoun")
        return lf.remove([pronoun]), modifier
    tags = {lf[verb].tag for verb in verbs}
    require(is_apposition or len(tags) == 1, "the phrase is a mixed list")
    require(not any(lf.child(verb, "Arg0") for verb in verbs), "the phrase has its own subject")
    is_loose = tags == {"VBG"} and _has_loose_participle(lf, modifier, verbs)
    require(not is_loose, "a later participle may go with this one")
    is_lasting = tense == "pres" and syntax.has_word(lf, lf.children(verbs[0], "Mod"), {"since"})
    require(not is_lasting, '"since" needs a perfect')
    if is_apposition:
        pred = "be"
    elif syntax.word(lf, modifier) in _AS_VERBS or tags == {"VBG"} and not in_progress:
        for verb in verbs:
            lf = _inflected(lf, noun, verb, tense)
        return lf, modifier
    elif syntax.is_pp(lf, modifier):
        _require_predicative(lf, noun, modifier)
        pred = "be"
    else:
        require(tags in ({"VBG"}, {"VBN"}), _NO_PREDICATE)
        pred = "PROG" if tags == {"VBG"} else "PASS"
        require(_opens_plainly(lf, verbs[0]), _NO_PREDICATE)
    lf, verb = edits.add_finite(lf, pred, tense, start)
    return lf.attach(modifier, verb, "Arg1"), verb


def _has_loose_participle(lf: LogicalForm, modifier: str, verbs: list[str]) -> bool:
    """Spot "influencing poets and singers and reaching Rome" where the parser joined less."""
    return any(
        lf.relation(node) == "Next"
        and lf[node].tag == "VBG"
        and node not in verbs
        and not any(syntax.is_marker(lf, above) for above in lf.ancestors(node))
        for node in lf.phrase(modifier)
    )


def _opens_plainly(lf: LogicalForm, verb: str) -> bool:
    """Whether all that precedes a participle can also follow a subject."""
    before = [syntax.word(lf, n) for n in lf.phrase(verb) if syntax.follows(lf, verb, n)]
    return all(word.endswith("ly") or word in _MID_ADVERBS for word in before)


def _inflected(lf: LogicalForm, noun: str, node: str, tense: str) -> LogicalForm:
    """Make a finite verb of a participle, or of a preposition that stands for one."""
    word = syntax.word(lf, node)
    objects = [obj for obj in lf.children(node, "Arg1") if syntax.entity(lf, obj) != "time"]
    is_transitive = word in _BEGINNING and objects
    require(is_transitive or word not in lexicon.NOT_PARTICIPLES - {"including"}, _NO_PREDICATE)
    is_perfect = lf[node].pred == "PERF"
    require(is_perfect or not syntax.is_auxiliary(lf, node), "the participle has an auxiliary")
    require(_opens_plainly(lf, node), _NO_PREDICATE)
    require(word != "with" or _is_attribute(lf, noun, node), _NO_PREDICATE)
    pred, tag = _AS_VERBS.get(word, lf[node].pred), "VBD" if tense == "past" else "VBZ"
    return lf.change(node, pred=pred, tag=tag, form=None, features={"tense": tense})


def _require_predicative(lf: LogicalForm, noun: str, phrase: str) -> None:
    word = syntax.word(lf, phrase)
    require(word in _PREDICATIVE and not placement.is_selected(lf, phrase, noun), _NO_PREDICATE)
    is_time = syntax.entity(lf, syntax.complement(lf, phrase)) == "time" and word != "from"
    require(not is_time or syntax.entity(lf, noun) == "event", "only events have a time")


def _is_past_event(lf: LogicalForm, noun: str, verb: str) -> bool:
    """Whether a participle is in the past, whatever the tense of its sentence."""
    if lf[verb].tag not in ("VBN", "VBG") or syntax.is_marker(lf, verb):
        return False
    dates = [syntax.complement(lf, m) for m in lf.children(verb, "Mod") if lf[m].pred in _DATING]
    is_perfect = lf[lf.roots[0]].pred == "PERF"
    if is_perfect and lf[verb].tag == "VBG" and syntax.is_set_off(lf, verb):
        # "They have led since May, earning three medals."
        return lf[verb].pred not in lexicon.STATIVE | lexicon.CONSEQUENCES
    has_year = _YEAR.search(" ".join(syntax.word(lf, n) for n in (*lf.children(noun), noun)))
    is_over = bool(is_perfect or has_year) and syntax.entity(lf, noun) == "event"
    is_done = lf[verb].tag == "VBN" and (is_over or lf[verb].pred in lexicon.PAST_EVENTS)
    is_done |= syntax.has_word(lf, syntax.pre_modifiers(lf, verb), _PAST_ADVERBS)
    return is_done or any(syntax.is_date(lf, date) for date in dates)


def _is_attribute(lf: LogicalForm, noun: str, preposition: str) -> bool:
    """Whether "with" after this noun means having, as it does not in "a contract with the club"."""
    obj = syntax.complement(lf, preposition)
    if syntax.is_name(lf, obj) or syntax.tag(lf, obj) == "PRP" or syntax.is_verb(lf, obj):
        return False
    return not placement.is_selected(lf, preposition, noun) and lf[noun].tag != "CD"


def relative_clause(lf: LogicalForm, noun: str, modifier: str) -> tuple[LogicalForm, str]:
    """Make a noun's modifier a relative clause; also return the clause's head."""
    determiners = lf.children(noun, "Det")
    is_unique = lf[noun].tag.startswith("NNP") and syntax.has_word(lf, determiners, {"the"})
    is_unique |= syntax.is_name(lf, noun) and not determiners
    is_unique |= lf[noun].tag == "NN" and lf.child(noun, "GenOwn") is not None
    is_bare = lf[noun].tag == "NN" and lf.children(noun) == [modifier] and not is_unique
    is_idiom = is_bare and syntax.entity(lf, noun) in ("place", "person", "time")
    require(not is_idiom, "the noun has no article")
    set_off = is_unique or syntax.is_set_off(lf, modifier)
    lf, verb = finite(lf, noun, modifier, edits.tense_of(lf, noun))
    word = edits.relative_word(lf, noun, set_off)
    lf, pronoun = edits.add_word(lf, word, "WP" if word == "who" else "WDT", lf.phrase(verb)[0])
    lf = lf.attach(pronoun, verb, "Arg0").attach(verb, noun, "GenRel")
    return lf.mark(verb, setoff="added" if set_off else None), verb
