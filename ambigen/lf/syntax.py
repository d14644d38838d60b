"""Named questions about a logical form, which all stages share."""

from __future__ import annotations

from ambigen.lf import lexicon
from ambigen.lf.graph import LogicalForm
from ambigen.lf.morphology import AUXILIARIES

_NEGATIVE = {"not", "n't", "no", "never", "neither", "nor", "none", "nothing", "without", "rarely"}


def word(lf: LogicalForm, node: str) -> str:
    return (lf[node].form or lf[node].pred).lower()


def conjuncts(lf: LogicalForm, node: str) -> list[str]:
    return lf.children(node, "First", "Next")


def members(lf: LogicalForm, node: str) -> list[str]:
    """The conjuncts as modifiers see them, which is through their auxiliaries."""
    return [main_verb(lf, conjunct) for conjunct in conjuncts(lf, node)]


def is_conjunct(lf: LogicalForm, node: str) -> bool:
    return lf.relation(node) in ("First", "Next")


def lexical_head(lf: LogicalForm, node: str) -> str:
    """Look through conjunctions to the first conjunct."""
    while first := lf.child(node, "First"):
        node = first
    return node


def tag(lf: LogicalForm, node: str) -> str:
    return lf[lexical_head(lf, node)].tag


def entity(lf: LogicalForm, node: str) -> str | None:
    return lf[lexical_head(lf, node)].features.get("entity")


def is_noun(lf: LogicalForm, node: str) -> bool:
    return tag(lf, node).startswith("NN")


def is_name(lf: LogicalForm, node: str) -> bool:
    head = lf[lexical_head(lf, node)]
    return head.tag.startswith("NNP") or not (head.form or "a").islower() and head.tag != "CD"


def is_quoted(lf: LogicalForm, node: str) -> bool:
    return word(lf, lexical_head(lf, node))[:1] in ('"', "“", "'", "‘")


def is_date(lf: LogicalForm, node: str) -> bool:
    """Whether a time is given by a number or a name: "1950", "May", "the late Triassic"."""
    return entity(lf, node) == "time" and (is_name(lf, node) or word(lf, node)[0].isdigit())


def is_idiom_noun(lf: LogicalForm, node: str) -> bool:
    """Whether a bare noun only completes a preposition: "in addition to", "in favor of"."""
    above = lf.parent(node)
    is_bare = lf[node].tag == "NN" and not any(follows(lf, node, c) for c in lf.children(node))
    is_governed = above is not None and word(lf, above) in ("in", "on", "by", "at")
    return (
        is_bare
        and is_governed
        or word(lf, node) == "thanks"
        or is_bare
        and word(lf, node) == "home"
    )


def is_in_preposition(lf: LogicalForm, noun: str) -> bool:
    """Whether a noun is the middle of "in terms of" or the like, wherever it is attached."""
    before = word(lf, lf.order[lf.index[noun] - 1]) if lf.index[noun] else ""
    return word(lf, noun) in lexicon.PREPOSITION_NOUNS.get(before, ())


def is_verb(lf: LogicalForm, node: str) -> bool:
    return tag(lf, node).startswith(("VB", "MD"))


def is_adjective(lf: LogicalForm, node: str) -> bool:
    return tag(lf, node).startswith("JJ")


def is_adverb(lf: LogicalForm, node: str) -> bool:
    return tag(lf, node).startswith("RB")


def is_finite(lf: LogicalForm, node: str) -> bool:
    return tag(lf, node) in ("VBD", "VBZ", "VBP", "MD")


def is_passive(lf: LogicalForm, verb: str) -> bool:
    return lf[verb].features.get("partic") == "pass"


def is_auxiliary(lf: LogicalForm, node: str) -> bool:
    if lf[node].pred in AUXILIARIES or lf[node].tag == "MD":
        return lf.child(node, "Arg1") is not None
    return lf[node].pred == "do" and any(tag(lf, c) == "VB" for c in lf.children(node, "Arg1"))


def is_marker(lf: LogicalForm, node: str) -> bool:
    """Whether the node is a preposition or subordinator that heads something."""
    return "marker" in lf[node].features


def complement(lf: LogicalForm, node: str) -> str:
    """Look through prepositions and subordinators to their object or clause."""
    while is_marker(lf, head := lexical_head(lf, node)) and (below := lf.child(head, "Arg1")):
        node = below
    return node


def is_pp(lf: LogicalForm, node: str) -> bool:
    return is_marker(lf, lexical_head(lf, node)) and not is_verb(lf, complement(lf, node))


def is_clause(lf: LogicalForm, node: str) -> bool:
    return is_verb(lf, complement(lf, node))


def main_verb(lf: LogicalForm, node: str) -> str:
    """Go down from an auxiliary to the verb, or coordination of verbs, that it supports."""
    while is_auxiliary(lf, node):
        node = lf.children(node, "Arg1")[0]
    return node


def clause_top(lf: LogicalForm, verb: str) -> str:
    """Go up from a verb to its first auxiliary, which holds the subject."""
    while (above := lf.parent(verb)) and lf.relation(verb) == "Arg1" and is_auxiliary(lf, above):
        verb = above
    return verb


def subject(lf: LogicalForm, verb: str) -> str | None:
    """The verb's subject, also where it shares one with other conjuncts."""
    top = clause_top(lf, verb)
    if found := lf.child(top, "Arg0"):
        return found
    above = lf.parent(top)
    return subject(lf, above) if above and is_conjunct(lf, top) else None


def opens_clause(lf: LogicalForm, modifier: str, verb: str) -> bool:
    """Whether a phrase stands before the verb's subject."""
    found = subject(lf, lexical_head(lf, verb)) if is_verb(lf, verb) else None
    return found is not None and follows(lf, found, modifier)


def described(lf: LogicalForm, modifier: str, head: str) -> str | None:
    """The noun that a modifier says something of: its head, or for a participle the subject."""
    if is_noun(lf, head):
        return head
    is_participle = tag(lf, modifier) in ("VBG", "VBN") and not is_marker(lf, modifier)
    is_participle |= word(lf, modifier) == "including"
    return doer(lf, head) if is_participle and is_verb(lf, head) else None


def doer(lf: LogicalForm, verb: str) -> str | None:
    """The verb's subject, or the one that it takes over: "she agreed to go", "won by scoring"."""
    if found := subject(lf, verb):
        return found
    link = lf.parent(clause_top(lf, verb))
    above = lf.parent(link) if link and word(lf, link) in ("to", "by", "after", "before") else None
    if not above or not is_verb(lf, above) or is_passive(lf, above):
        return None
    return None if lf.relation(link or verb) == "Arg2" else doer(lf, above)


def tense(lf: LogicalForm, node: str) -> str | None:
    """The tense of the nearest finite verb at or above the node."""
    for above in (node, *lf.ancestors(node)):
        if found := lf[lexical_head(lf, above)].features.get("tense"):
            return found
        if tag(lf, above) == "MD":
            is_perfect = any(lf[verb].pred == "PERF" for verb in lf.children(above, "Arg1"))
            return "past" if is_perfect or word(lf, above) in ("would", "could") else "pres"
    return None


def follows(lf: LogicalForm, node: str, other: str) -> bool:
    return lf.index[node] > lf.index[other]


def post_modifiers(lf: LogicalForm, node: str) -> list[str]:
    return [c for c in lf.children(node, "Mod", "GenRel") if follows(lf, c, node)]


def pre_modifiers(lf: LogicalForm, node: str) -> list[str]:
    return [c for c in lf.children(node, "Mod") if follows(lf, node, c)]


def is_counted(lf: LogicalForm, noun: str) -> bool:
    return any(lf[modifier].tag == "CD" for modifier in pre_modifiers(lf, noun))


def dates(lf: LogicalForm, head: str) -> list[str]:
    """The modifiers that date a head: "in 1950"."""
    return [m for m in lf.children(head, "Mod") if is_date(lf, complement(lf, m))]


def joins_clauses(lf: LogicalForm, conjunction: str) -> bool:
    """Whether the last conjunct has a subject of its own."""
    return lf.child(conjuncts(lf, conjunction)[-1], "Arg0") is not None


def may_share_passive(lf: LogicalForm, conjunction: str) -> bool:
    """In "was filmed and broadcast", the last verb may be a participle."""
    first, *_, last = conjuncts(lf, conjunction)
    is_bare = lf[last].tag in ("VBD", "VBN") and not lf.child(last, "Arg0", "Arg1")
    return lf[first].pred == "PASS" and is_bare


def is_set_off(lf: LogicalForm, node: str) -> bool:
    return "setoff" in lf[node].features


def has_word(lf: LogicalForm, nodes: list[str], words: set[str] | frozenset[str]) -> bool:
    return any(word(lf, node) in words for node in nodes)


def is_negated(lf: LogicalForm, node: str) -> bool:
    """Whether a negative word stands anywhere in the node's clause or phrase."""
    return has_word(lf, lf.phrase(clause_top(lf, node)), _NEGATIVE)
