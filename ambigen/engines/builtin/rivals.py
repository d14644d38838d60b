"""Grammatical rivals of the best tree that the k-best list may lack.

Real ambiguities can be improbable: the parser is all but sure who has the laser in "He stopped
Godzilla with the laser". So every modifier and conjunct is also tried on each head it can reach.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ambigen.engines.builtin.convert import Conversion
from ambigen.lf import syntax
from ambigen.lf.graph import LogicalForm
from ambigen.lf.units import ASIDE
from ambigen.parser.decode import is_projective_tree
from ambigen.ud import Tree, Word

OPENER_ODDS = 0.2
_MOVABLE = ("obl", "nmod", "advmod", "acl", "advcl", "conj", "amod", "compound", "appos")
_DEGREES = ("more", "most", "less")
_NOUNS = ("NOUN", "PROPN")


def _label(ud: Conversion, dependent: int, head: int) -> str | None:
    """The relation that the phrase would have on this head, or None where it cannot go there."""
    word, target, kind = ud.word(dependent), ud.word(head), ud.base[dependent]
    if ud.base[head] in ("compound", "amod", "flat", "aux", "cop") and dependent > head:
        return None
    on_noun, on_verb = target.upos in _NOUNS, target.upos == "VERB"
    if word.form.lower() in _DEGREES and kind in ("advmod", "amod") and 0 < head - dependent <= 3:
        is_graded = target.upos == "ADJ" and head == dependent + 1
        is_counted = on_noun and head == ud.word(word.head).head
        return "advmod" if is_graded else "amod" if is_counted else None
    if dependent < head:
        prenominal = kind in ("amod", "compound") and on_noun
        return ud.deprel[dependent] if prenominal or (kind == "advmod" and on_verb) else None
    if kind in ("obl", "nmod") and ud.has(dependent, "case"):
        return "nmod" if on_noun else "obl" if on_verb or target.upos == "ADJ" else None
    if kind in ("advmod", "obl"):
        return ud.deprel[dependent] if on_verb else None
    if ud.deprel[dependent].endswith("relcl"):
        return "acl:relcl" if on_noun else "advcl:relcl" if on_verb else None
    if kind in ("acl", "advcl"):
        reduced = not ud.has(dependent, "nsubj", "nsubj:pass", "expl")
        return "advcl" if on_verb else "acl" if on_noun and reduced else None
    if kind == "appos":
        return "appos" if on_noun and ud.units[dependent].tag != ASIDE else None
    if kind == "conj":
        alike = on_noun if word.upos in _NOUNS else target.upos == word.upos
        return "conj" if alike and ud.base[head] != "conj" else None
    return None


def reattachments(ud: Conversion) -> Iterator[tuple[int, int, str]]:
    """Yield each dependent, new head and relation that leave the tree projective."""
    for dependent in ud.units:
        if ud.base[dependent] not in _MOVABLE:
            continue
        for head in ud.units:
            if head not in (dependent, ud.word(dependent).head) and (
                label := _label(ud, dependent, head)
            ):
                yield dependent, head, label


def moved(tree: Tree, dependent: int, head: int) -> list[int] | None:
    """The heads with one phrase moved, or None where they are no longer a projective tree.

    The later members of a list move together.
    """
    heads, word = [word.head for word in tree], tree[dependent - 1]
    is_listed = word.deprel == "conj" and not any(
        other.head == dependent and other.deprel == "cc" for other in tree
    )
    for position, other in enumerate(tree[dependent - 1 :], dependent):
        if position == dependent or is_listed and (other.head, other.deprel) == (word.head, "conj"):
            heads[position - 1] = head
    return heads if is_projective_tree(heads) else None


def other_openers(lf: LogicalForm) -> Iterator[LogicalForm]:
    """Give a phrase that opens coordinated verbs or clauses its other scope.

    In "In 1950, he wrote and taught" it may date the writing alone.
    """
    for root in lf.roots:
        first = next(iter(syntax.members(lf, root)), None)
        for head, other in ((root, first), (first, root)) if first else ():
            for opener in lf.children(head, "Mod"):
                if syntax.opens_clause(lf, opener, head):
                    yield lf.attach(opener, other, "Mod")


def wide_scope_probability(modifier: Word, first: Word, others: Sequence[Word], own: bool) -> float:
    """Estimate the chance that a modifier covers all conjuncts. No treebank labels this.

    `own` says that a later conjunct has a modifier of its own, which invites a parallel reading.
    """
    if modifier.deprel in ("det", "nmod:poss"):
        return 0.85
    if own or any(other.xpos != first.xpos for other in others):
        return 0.1 if own else 0.3
    # A noun tends to form a fixed term with its neighbour, and a long list to share nothing.
    chance = {"amod": 0.6, "compound": 0.4, "advmod": 0.45}.get(modifier.deprel, 0.15)
    return chance if len(others) == 1 else min(chance, 0.4)
