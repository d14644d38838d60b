"""Small edits and look-ups that several strategies use."""

from __future__ import annotations

from collections.abc import Sequence

from ambigen.detect.contest import Side
from ambigen.lf import lexicon, syntax
from ambigen.lf.graph import LogicalForm, Node
from ambigen.rewrite.candidate import Declined, require

MAX_MOVED_WORDS = 12
_POSSESSIVES = {"his", "her", "its", "their"}
_THIRD_PERSON = {"he", "him", "she", "it", "they", "them", *_POSSESSIVES}


def add_word(
    lf: LogicalForm, pred: str, tag: str, before: str | None, **features: str
) -> tuple[LogicalForm, str]:
    """Add an unattached new word, which the realizer will inflect."""
    node = lf.fresh_id()
    return lf.add(Node(node, pred, tag, features=features), before=before), node


def add_finite(
    lf: LogicalForm, pred: str, tense: str, before: str | None
) -> tuple[LogicalForm, str]:
    return add_word(lf, pred, "VBD" if tense == "past" else "VBZ", before, tense=tense)


def tense_of(lf: LogicalForm, node: str) -> str:
    tense = syntax.tense(lf, node)
    if tense is None:
        raise Declined("the sentence has no finite verb")
    return tense


def require_statement(lf: LogicalForm) -> None:
    require(not any(word.form == "?" for word in lf.source[-2:]), "the sentence is a question")


def repeat(
    lf: LogicalForm, nodes: Sequence[str], **place: str
) -> tuple[LogicalForm, dict[str, str]]:
    """Copy words to a place given as `before` or `after` a node."""
    lf, ids = lf.copy(nodes)
    return lf.move(list(ids.values()), **place), ids


def has_pronoun(lf: LogicalForm, node: str) -> bool:
    return syntax.has_word(lf, lf.phrase(node), _THIRD_PERSON)


def relative_word(lf: LogicalForm, noun: str, set_off: bool = False) -> str:
    is_person = (
        syntax.entity(lf, noun) == "person" and lf[noun].pred not in lexicon.TRANSPARENT_NOUNS
    )
    return "who" if is_person else "which" if set_off else "that"


def verb_over_sites(side: Side) -> tuple[str, str] | None:
    """The verb whose dependent holds the noun site, with that dependent (Hill 2015, 4.4.1).

    Moving the dependent away from the verb parts the two sites. None unless one site is that verb.
    """
    lf = side.lf
    if side.kind == "coordination" or syntax.tag(lf, side.dependent) in ("VBN", "VBG"):
        return None
    for verb, inner in ((side.head, side.rival), (side.rival, side.head)):
        path = [inner, *lf.ancestors(inner)]
        if (
            syntax.is_verb(lf, verb)
            and verb in path[1:]
            and syntax.follows(lf, side.dependent, inner)
        ):
            holder = path[path.index(verb) - 1]
            return (verb, holder) if syntax.follows(lf, holder, verb) else None
    return None


def own_subject(lf: LogicalForm, verb: str) -> str:
    """The subject of a plain finite clause, which is not shared, inverted or a relative pronoun."""
    top = syntax.clause_top(lf, verb)
    subject = lf.child(top, "Arg0")
    if subject is None or not syntax.is_finite(lf, top) or syntax.conjuncts(lf, verb):
        raise Declined("the verb has no subject of its own")
    require(syntax.follows(lf, top, subject), "the clause is inverted")
    require(not syntax.tag(lf, subject).startswith(("W", "EX")), "the subject cannot move")
    require(lf.relation(top) != "GenRel", "the verb is in a relative clause")
    require(syntax.word(lf, subject) != "it" or not lf.child(verb, "Arg2"), "the subject is empty")
    return subject


def require_free_to_move(lf: LogicalForm, phrase: str, verb: str, subject: str) -> None:
    """Decline where a phrase would lose its meaning in front of the subject."""
    clause = lf.phrase(syntax.clause_top(lf, verb))
    trailing = [
        c for c in lf.children(verb) if syntax.is_set_off(lf, c) and syntax.follows(lf, c, verb)
    ]
    require(
        all(
            syntax.is_finite(lf, syntax.complement(lf, c)) and syntax.is_marker(lf, c)
            for c in trailing
        ),
        "an aside would lose what it refers to",
    )
    require(len(lf.phrase(phrase)) <= MAX_MOVED_WORDS, "the phrase is too long to move")
    require(not syntax.is_negated(lf, verb), "it would change the scope of a negation")
    require(
        not syntax.has_word(lf, clause, lexicon.FOCUS_WORDS), 'it would change the scope of "only"'
    )
    require(
        not syntax.has_word(lf, clause, {"each", "every"}), "it would change a quantifier's scope"
    )
    require(
        not syntax.has_word(lf, lf.phrase(phrase), lexicon.BOUND_WORDS),
        "a word depends on the subject",
    )
    refers_back = has_pronoun(lf, phrase) and syntax.tag(lf, subject) != "PRP"
    require(not refers_back, "a pronoun would precede its antecedent")
    is_idiom = lf[syntax.lexical_head(lf, phrase)].pred in lexicon.IDIOM_OBJECTS.get(
        lf[verb].pred, ()
    )
    require(not is_idiom, "the verb and its object are an idiom")
