"""The heads that a phrase could modify from where it stands, by grammar alone."""

from __future__ import annotations

from collections.abc import Iterator

from ambigen.lf import lexicon, syntax
from ambigen.lf.graph import LogicalForm
from ambigen.lf.morphology import is_plural, word_for

_TRADES = ("eur", "ist", "ian", "man", "men")  # The entity tagger misses rare ones.
_PEOPLE = ("person", "organization", "animal")


def _right_frontier(lf: LogicalForm, start: int, end: int) -> Iterator[str]:
    """The heads whose phrase reaches up to `start`, from the lowest, as far as none is crossed."""
    previous = lf.order[start - 1]
    for node in (previous, *lf.ancestors(previous)):
        if lf.index[node] >= start:
            return
        later = [child for child in lf.children(node) if lf.index[child] > end]
        if not any(syntax.is_conjunct(lf, child) for child in later):
            yield node
        if later:
            return


def _left_frontier(lf: LogicalForm, start: int, end: int) -> Iterator[str]:
    following = lf.order[end + 1]
    for node in (following, *lf.ancestors(following)):
        if lf.index[node] <= end:
            return
        yield node
        if any(lf.index[child] < start for child in lf.children(node)):
            return


def relative_pronoun(lf: LogicalForm, clause: str) -> str | None:
    """The "who", "which" or "that" which is the subject of a relative clause."""
    subject = lf.child(clause, "Arg0") or lf.child(syntax.lexical_head(lf, clause), "Arg0")
    is_relative = subject and syntax.word(lf, subject) in ("who", "which", "that")
    return subject if is_relative else None


def may_sum_up(lf: LogicalForm, clause: str) -> bool:
    """Whether a clause may comment on all that precedes it: "They won, which pleased us"."""
    pronoun = relative_pronoun(lf, clause)
    if not pronoun or syntax.word(lf, pronoun) != "which" or not syntax.is_set_off(lf, clause):
        return False
    verb = syntax.main_verb(lf, syntax.lexical_head(lf, clause))
    is_effect = lf[verb].pred in lexicon.EFFECTS and not syntax.is_passive(lf, verb)
    is_singular = syntax.tag(lf, clause) != "VBP"
    return is_effect and is_singular and lf.phrase(clause)[-1] == lf.order[-1]


def sums_up(lf: LogicalForm, node: str, head: str) -> bool:
    """Whether, on this head, the phrase tells what the whole clause brought about or shows."""
    if not syntax.is_verb(lf, head):
        return False
    if lf[node].tag != "VBG":
        return may_sum_up(lf, node)
    pred, has_object = lf[node].pred, lf.child(node, "Arg1") and not lf.child(node, "Arg2")
    if pred in ("lead", "make", "mark") and has_object:
        return pred == "mark"  # Whoever is "leading the team" or "making five tackles" does it.
    doer = syntax.entity(lf, syntax.doer(lf, head) or node)
    has_doer = doer in ("person", "organization") and not syntax.is_passive(lf, head)
    has_doer &= not any(lf[obj].tag == "PRP" for obj in lf.children(node, "Arg1", "Arg2"))
    is_effect = pred in lexicon.EFFECTS and syntax.is_set_off(lf, node) and not has_doer
    return is_effect or pred in lexicon.CONSEQUENCES


def agrees(lf: LogicalForm, clause: str, noun: str) -> bool:
    """Whether a relative clause fits a noun, in number and in its choice of pronoun."""
    opening, kind = syntax.word(lf, lf.phrase(clause)[0]), syntax.entity(lf, noun)
    word = lf[syntax.lexical_head(lf, noun)].form or ""
    is_people = kind in _PEOPLE or word.isupper() or word.removesuffix("s").endswith(_TRADES)
    fits_pronoun = {
        "who": is_people,
        "whom": is_people,
        "which": kind != "person",
        "where": kind not in ("person", "animal", "time"),
        "when": kind == "time",
    }
    fits_number = not relative_pronoun(lf, clause) or _fits_as_subject(lf, noun, clause)
    return fits_pronoun.get(opening, True) and fits_number


def _fits_as_subject(lf: LogicalForm, noun: str, clause: str) -> bool:
    """Besides the verb's inflection, "each" or "together" can call for a plural."""
    verb = syntax.main_verb(lf, syntax.lexical_head(lf, clause))
    is_joint = syntax.has_word(lf, lf.children(verb, "Mod"), {"each", "both", "together"})
    return fits_verb(lf, noun, clause) and (not is_joint or is_plural(lf, noun))


def fits_verb(lf: LogicalForm, subject: str, verb: str) -> bool:
    """Whether a noun phrase could be the subject of a finite verb as it is inflected."""
    head = syntax.lexical_head(lf, verb)
    form, plural = word_for(lf, head).lower(), is_plural(lf, subject)
    if lf[head].tag == "VBZ" or form == "was":
        return not plural
    if lf[head].tag == "VBP" or form == "were":
        return plural or lf[subject].pred == "I"
    return True


def clashes_with_verb(lf: LogicalForm, phrase: str) -> bool:
    """Whether the phrase is the subject of a verb that does not agree with it."""
    verb = lf.parent(phrase)
    return verb is not None and lf.relation(phrase) == "Arg0" and not fits_verb(lf, phrase, verb)


def accepts_after(lf: LogicalForm, site: str, modifier: str) -> bool:
    """Whether a head can take this modifier after it."""
    on_noun = syntax.is_noun(lf, site)
    on_verb = (
        syntax.is_verb(lf, site) and lf[site].pred != "be" and not syntax.is_auxiliary(lf, site)
    )
    if "adverbial" in lf[modifier].features:
        return on_verb
    if syntax.is_pp(lf, modifier):
        return on_noun or on_verb and syntax.word(lf, modifier) != "of"
    if not syntax.is_clause(lf, modifier):
        return on_verb
    if syntax.is_marker(lf, modifier):
        is_reduced = not syntax.is_finite(lf, syntax.complement(lf, modifier))
        takes_noun = is_reduced and syntax.word(lf, modifier) in ("to", "for", "of", "in", "on")
        return on_verb or on_noun and takes_noun
    if syntax.is_finite(lf, modifier):
        return agrees(lf, modifier, site) if on_noun else on_verb and may_sum_up(lf, modifier)
    return on_noun or on_verb


def _accepts_before(lf: LogicalForm, site: str, modifier: str) -> bool:
    if syntax.is_noun(lf, lf.parent(modifier) or modifier):
        return (
            syntax.is_noun(lf, site)
            and not (syntax.is_pp(lf, modifier) or syntax.post_modifiers(lf, modifier))
            and syntax.follows(lf, lf.parent(modifier) or site, modifier)
        )
    opens_clause = syntax.follows(lf, lf.parent(modifier) or site, modifier)
    return syntax.is_verb(lf, site) and (opens_clause or syntax.is_adverb(lf, modifier))


def attachment_sites(lf: LogicalForm, modifier: str) -> set[str]:
    """Every head that the modifier could have in this word order, its own included."""
    phrase = lf.phrase(modifier)
    start, end = lf.index[phrase[0]], lf.index[phrase[-1]]
    head = lf.parent(modifier) or modifier
    sites = {head}
    is_prenominal = syntax.is_noun(lf, head) and syntax.follows(lf, head, modifier)
    if start and not is_prenominal:
        sites.update(s for s in _right_frontier(lf, start, end) if accepts_after(lf, s, modifier))
    if end + 1 < len(lf.order):
        before = (s for s in _left_frontier(lf, start, end) if _accepts_before(lf, s, modifier))
        sites.update(syntax.main_verb(lf, site) for site in before)
    return sites


def conjunct_sites(lf: LogicalForm, conjunction: str) -> set[str]:
    """Every word that the conjunction's last conjunct could be paired with."""
    last = syntax.conjuncts(lf, conjunction)[-1]
    place, alike = lf.index[conjunction], syntax.tag(lf, last)[:2]
    previous = lf.order[place - 1]
    return {
        node
        for node in (previous, *lf.ancestors(previous))
        if lf.index[node] < place and syntax.tag(lf, node)[:2] == alike
    }
