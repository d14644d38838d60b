"""Attachment contests that are not worth asking. Each rule returns the reason, or None.

The commonest waste is two trees with one meaning: whoever took "a lead in the second quarter" took
it in the second quarter. So a contest is doubted unless its shape lets one reading be true while
the other is false.
"""

from __future__ import annotations

from ambigen.detect import reasons
from ambigen.detect.contest import Contest, Side
from ambigen.lf import lexicon, placement, syntax
from ambigen.lf.graph import LogicalForm
from ambigen.lf.morphology import is_plural

# Links that put what follows them at another time than what they modify.
_TIME_SHIFTS = lexicon.words("after before following since despite because although") | {
    *("prior to", "due to", "because of")
}
_INANIMATE = ("abstract", "event", "object", "substance")
_DEPICTIVE_FLOOR = 0.02
ABSTRACT = ("event", "abstract")
_PLACES = ("place", "organization")


def _apposition(contest: Contest) -> str | None:
    lf, node = contest.preferred.lf, contest.dependent
    words, kind = lf.phrase(node), syntax.entity(lf, node)
    if syntax.is_name(lf, node) and kind in ("place", "time"):
        return reasons.NAME
    is_plain = syntax.tag(lf, words[0]).startswith(("DT", "NN", "PRP$", "JJ"))
    if not is_plain or syntax.conjuncts(lf, node) or syntax.is_quoted(lf, node):
        return reasons.STRAINED
    kinds = {kind, syntax.entity(lf, contest.preferred.head)}
    if len(kinds) > 1 and kinds & {"event", "organization", "time"}:
        return reasons.FRAGMENT  # Even the first choice equates unlike things.
    links = {syntax.word(lf, step) for step in contest.path} - {"of"}
    if syntax.has_word(lf, syntax.post_modifiers(lf, node), links):
        return reasons.PARALLEL  # "put the length at one metre, the weight at seven kilograms"
    start, end = lf.index[words[0]], lf.index[words[-1]]
    is_listed = any(lf[each].tag == "CC" for each in lf.order[start - 1 : end + 2])
    return reasons.STRAINED if is_listed else None


def _name_one_thing(contest: Contest) -> bool:
    """Whether what holds of one noun holds of the other: "a genus of turtle"."""
    high, low = contest.by_height
    lf, node, path = low.lf, low.dependent, contest.path
    is_next = not any(syntax.is_noun(lf, step) for step in path[1:])
    # "a member of the Hupehsuchia, a group ..." says what a name stands for, and not the member.
    glosses_name = lf.relation(node) == "ApposRel" and syntax.is_name(lf, low.head)
    is_part = is_next and lf[high.head].pred.lower() in lexicon.TRANSPARENT_NOUNS
    is_where = syntax.word(lf, lf.phrase(node)[0]) == "where"
    return (
        any(lf.relation(step) == "ApposRel" for step in path)
        or syntax.has_word(lf, path, {"as", "called", "named", "like", *lexicon.EXAMPLES})
        or (is_part and not glosses_name)
        or (is_where and all(syntax.entity(lf, s.head) in _PLACES for s in contest.sides))
        or lf[low.head].pred in ("type", "kind", "sort", "variety", "number", "range")
        or any(syntax.entity(lf, side.head) == "time" for side in contest.sides)
    )


def _two_nouns(contest: Contest) -> str | None:
    high, low = contest.by_height
    lf, node, path = low.lf, low.dependent, contest.path
    if _name_one_thing(contest) or is_result(lf, node, high.head):
        return reasons.ONE_MEANING
    if syntax.word(lf, node) in lexicon.NOT_PARTICIPLES - lexicon.EXAMPLES:
        return reasons.STRAINED
    if syntax.follows(lf, high.head, low.head) or any(lf[s].tag == "VB" for s in path):
        return reasons.STRAINED  # The nouns are not in one phrase.
    is_bare = lf[low.head].tag == "NN" and lf.phrase(low.head)[0] == low.head
    if is_bare and not syntax.is_set_off(lf, node) or syntax.has_word(lf, path, {"that"}):
        return reasons.STRAINED  # "an instrument of torture" is one thing.
    if lf.relation(node) == "ApposRel":
        return _apposition(contest)
    if syntax.is_marker(lf, node) and syntax.word(lf, node) not in lexicon.EXAMPLES:
        return reasons.ONE_MEANING  # What is in a part is in the whole.
    return None


def is_result(lf: LogicalForm, participle: str, noun: str) -> bool:
    """Whether a participle may tell what the whole clause brought about."""
    pred, is_abstract = lf[participle].pred, syntax.entity(lf, noun) in (*ABSTRACT, "time")
    is_result = pred in lexicon.CONSEQUENCES or pred in lexicon.RESULTS and is_abstract
    return is_result and lf[participle].tag == "VBG"


def is_deed(contest: Contest) -> bool:
    """Whether the noun is what the verb does, so that both share a participle: "set a record"."""
    verb, noun = contest.by_height
    lf, is_object = noun.lf, noun.lf.relation(contest.path[-1]) == "Arg1"
    is_abstract = syntax.entity(lf, noun.head) in ABSTRACT
    return lf[verb.head].pred in lexicon.LIGHT and is_object and is_abstract


def _participle(contest: Contest) -> str | None:
    """Is the subject doing it, or the noun before it?"""
    verb, noun = contest.by_height
    lf, node, kind = noun.lf, noun.dependent, syntax.entity(noun.lf, noun.head)
    word, is_present = syntax.word(lf, node), syntax.tag(lf, node) == "VBG"
    preds = {lf[step].pred for step in (verb.head, *contest.path)}
    if syntax.is_marker(lf, node) or preds & {*lexicon.PART_WHOLE, "be", "as"}:
        return reasons.ONE_MEANING
    if word in lexicon.NOT_PARTICIPLES or word == lf[node].pred and not syntax.conjuncts(lf, node):
        return reasons.STRAINED  # "a touchdown run by Bell"
    if any(syntax.is_set_off(lf, c) and syntax.is_pp(lf, c) for c in lf.children(node)):
        return reasons.UNSURE
    if syntax.is_set_off(lf, node):
        doer = syntax.entity(lf, syntax.doer(lf, verb.head) or node)
        is_undergone = syntax.is_passive(lf, verb.head) and doer in _INANIMATE
        return reasons.STRAINED if (is_undergone if is_present else kind == "time") else None
    if is_result(lf, node, noun.head) or is_deed(contest) or word == "using":
        return reasons.ONE_MEANING
    if {lf[verb.head].pred, lf[noun.head].pred} & lexicon.TAKE_PARTICIPLES or word == "based":
        return reasons.DEMANDED
    # "Iowa ended the year ranked third": without a comma, only such a state fits a subject.
    is_state = verb.probability >= _DEPICTIVE_FLOOR and lf[verb.head].pred != "have"
    return None if (kind != "time" if is_present else is_state) else reasons.STRAINED


def _with(contest: Contest) -> str | None:
    """Did the subject use or have it, or does the noun have it?"""
    verb, noun = contest.by_height
    lf = noun.lf
    obj, kind = syntax.complement(lf, noun.dependent), syntax.entity(lf, noun.head)
    if noun is contest.preferred and kind in ABSTRACT or syntax.is_name(lf, obj):
        return reasons.DEMANDED  # "a merger with", "signed him with the Bears"
    if any(lf[c].tag == "VBN" for c in syntax.post_modifiers(lf, obj)):
        return reasons.STRAINED  # "with two minutes left"
    is_deep = any(syntax.is_verb(lf, step) for step in contest.path)
    return reasons.STRAINED if is_deep or syntax.tag(lf, obj) == "CD" else None


def _including(contest: Contest) -> str | None:
    """The examples are of the subject or of the noun, unless a third noun could have them."""
    verb, noun = contest.by_height
    lf, subject = noun.lf, syntax.doer(noun.lf, verb.head)
    if subject is None or not is_plural(lf, subject) or lf[verb.head].pred in lexicon.PART_WHOLE:
        return reasons.STRAINED
    if lf.phrase(noun.dependent)[-1] != lf.order[-1]:
        return reasons.STRAINED
    before = lf.order[lf.index[verb.head] : lf.index[noun.dependent]]
    others = [node for node in before if node != noun.head and lf[node].tag == "NNS"]
    return reasons.STRAINED if others else None


def _verb_and_noun(contest: Contest) -> str | None:
    verb, noun = contest.by_height
    lf, node = noun.lf, noun.dependent
    word, is_set_off = syntax.word(lf, node), syntax.is_set_off(lf, node)
    if syntax.is_clause(lf, node):
        return _participle(contest)
    if is_set_off:
        return _including(contest) if word == "including" else reasons.STRAINED
    is_state = lf[verb.head].pred in lexicon.STATIVE | lexicon.PART_WHOLE
    if is_state or syntax.entity(lf, noun.head) == "time":
        return reasons.ONE_MEANING
    if word == "with":
        return _with(contest)
    if noun is contest.preferred:  # Where a thing comes from says nothing of the action.
        is_origin = word == "from" and syntax.entity(lf, noun.head) not in ABSTRACT
        return None if is_origin else reasons.ONE_MEANING
    # "made two tackles and a sack in May": the date may be that of the last one alone.
    is_last = lf.relation(noun.head) == "Next" and syntax.word(lf, contest.path[1]) == "and"
    is_setting = word in ("in", "on", "at", "during") and placement.circumstance(verb.lf, node)
    return None if is_last and is_setting else reasons.ONE_MEANING


def _two_verbs(contest: Contest) -> str | None:
    high, low = contest.by_height
    lf, node, path = low.lf, low.dependent, contest.path
    word, setting = syntax.word(lf, node), placement.circumstance(lf, node)
    is_apart = syntax.has_word(lf, path, _TIME_SHIFTS) or any(
        lf.relation(step) == "GenRel" and syntax.tag(lf, step) not in ("VBG", "TO") for step in path
    )
    if not is_apart and lf[high.head].pred in lexicon.ASPECTUAL | lexicon.HEDGES - {"show"}:
        return reasons.ONE_MEANING
    if syntax.is_conjunct(lf, low.head) or word in lexicon.SCOPELESS:
        return reasons.ONE_MEANING
    if syntax.is_set_off(lf, node) or any(lf.relation(step) == "Dep" for step in path):
        return reasons.STRAINED
    if syntax.is_adverb(lf, node) and (word.endswith("ly") or word == "often"):
        return None
    if syntax.follows(lf, high.head, node):
        return reasons.STRAINED
    is_announced = lf.relation(path[-1]) != "Mod" and lf[high.head].pred in lexicon.ANNOUNCING
    if not is_apart and not is_announced:
        return reasons.ONE_MEANING  # To do one thing by, while or in order to do another.
    return None if setting and word not in ("for", "with") else reasons.DEMANDED


def _strands_head(side: Side) -> bool:
    """Whether the head would be left incomplete without the phrase: "bones known", "one"."""
    lf, head = side.lf, side.head
    later = [child for child in lf.children(head) if syntax.follows(lf, child, head)]
    if syntax.is_noun(lf, head):
        return syntax.word(lf, head) in ("one", "ones", "number", "amount")
    is_reduced = lf.relation(head) == "GenRel" and not syntax.is_finite(lf, head)
    return is_reduced and later == [side.dependent]


def why_not(contest: Contest) -> str | None:
    high, low = contest.by_height
    lf, node = low.lf, low.dependent
    if contest.kind == "noun_bracketing":
        is_plain = lf[node].pred in lexicon.PREDICATIVE_ADJECTIVES and syntax.is_noun(lf, low.head)
        is_plain = (is_plain or lf[node].form == "most") and not lf.children(node)
        return None if is_plain else reasons.ONE_MEANING
    if not all(syntax.is_noun(lf, s.head) or syntax.is_verb(lf, s.head) for s in contest.sides):
        return reasons.ONE_MEANING
    if syntax.word(lf, node) in ("of", "than") or _strands_head(low):
        return reasons.DEMANDED
    if any(placement.is_selected(lf, node, side.head) for side in contest.sides):
        return reasons.DEMANDED
    if any(syntax.is_idiom_noun(lf, side.head) for side in contest.sides):
        return reasons.STRAINED
    if syntax.is_verb(lf, node) and len(lf.phrase(node)) == 1:
        return reasons.STRAINED
    if any(syntax.follows(lf, side.head, node) for side in contest.sides):
        is_between = syntax.is_adverb(lf, node) and all(
            syntax.is_finite(lf, s.head) for s in contest.sides
        )
        return _two_verbs(contest) if is_between else reasons.STRAINED  # "who punt often lose"
    verbs = [side for side in (high, low) if syntax.is_verb(lf, side.head)]
    if any(syntax.conjuncts(lf, side.head) for side in verbs) and not syntax.is_verb(lf, node):
        return reasons.STRAINED
    if len(verbs) == 2:
        return _two_verbs(contest)
    if not verbs:
        return _two_nouns(contest)
    return _verb_and_noun(contest) if verbs == [high] else reasons.ONE_MEANING
