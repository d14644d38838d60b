"""Find ambiguities by comparing each parse of an n-best list with the best one."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from ambigen.detect import filters
from ambigen.detect.contest import Contest, Side
from ambigen.engines.base import Parse
from ambigen.lf import syntax
from ambigen.lf.graph import LogicalForm

_MODIFYING = ("Mod", "GenRel", "ApposRel", "Det", "GenOwn")


@dataclass(frozen=True)
class _Move:
    """The one decision on which a rival differs from the best parse."""

    dependent: str
    old: str
    new: str
    conjunction: str | None = None
    is_head: bool = False


def _moved_conjunct(best: LogicalForm, rival: LogicalForm, changed: set[str]) -> _Move | None:
    """Match "drawings of [horses and spears]" with "[drawings of horses] and spears"."""
    for node in sorted(changed & best.nodes.keys() & rival.nodes.keys()):
        old, new = syntax.conjuncts(best, node), syntax.conjuncts(rival, node)
        if len(old) < 2 or len(old) != len(new):
            continue
        tops = old[0], new[0]
        # Function words and shared dependents change their parents along with the conjunction.
        heads = [_content_word(lf, top) for lf, top in ((best, old[0]), (rival, new[0]))]
        later = [_content_word(best, conjunct) for conjunct in old[1:]]
        is_kept = later == [_content_word(rival, conjunct) for conjunct in new[1:]]
        around = {node, *tops, *heads, *best.children(node), *rival.children(node)}
        if heads[0] != heads[1] and is_kept and changed <= around:
            return _Move(later[-1], heads[0], heads[1], node)
    return None


def _shared_head(best: LogicalForm, rival: LogicalForm, changed: set[str]) -> _Move | None:
    """Match "[film and radio] stars" with "film and [radio stars]"."""
    for node in sorted(changed & best.nodes.keys() & rival.nodes.keys()):
        for wide, narrow in ((best, rival), (rival, best)):
            modifiers, noun = syntax.conjuncts(wide, node), wide.parent(node)
            if not modifiers or not noun or node not in syntax.pre_modifiers(wide, noun):
                continue
            last = modifiers[-1]
            is_match = syntax.conjuncts(narrow, node) == [*modifiers[:-1], noun]
            around = {noun, last, *wide.children(noun)}
            if is_match and narrow.parent(last) == noun and changed <= around:
                heads = (node, last) if wide is best else (last, node)
                return _Move(noun, *heads, is_head=True)
    return None


def _content_word(lf: LogicalForm, node: str) -> str:
    return syntax.main_verb(lf, syntax.complement(lf, node))


def _move(best: LogicalForm, rival: LogicalForm, changed: set[str]) -> _Move | None:
    if len(changed) > 1:
        return _shared_head(best, rival, changed) or _moved_conjunct(best, rival, changed)
    (node,) = changed
    modifies = all(lf.relation(node) in _MODIFYING for lf in (best, rival))
    old, new = best.parent(node), rival.parent(node)
    return _Move(node, old, new) if modifies and old and new else None


def _kind(lf: LogicalForm, move: _Move) -> str:
    node, heads = move.dependent, (move.old, move.new)
    is_scope = move.is_head or any(a in syntax.members(lf, b) for a, b in (heads, heads[::-1]))
    if move.conjunction or is_scope:
        return "coordination"
    if lf.relation(node) == "ApposRel":
        return "other"
    in_stack = all(syntax.follows(lf, head, node) for head in heads)
    if in_stack and syntax.is_noun(lf, max(heads, key=lf.index.__getitem__)):
        return "noun_bracketing"
    if syntax.is_clause(lf, node):
        return "clause_attachment"
    if syntax.is_pp(lf, node):
        return "pp_attachment"
    if syntax.is_adverb(lf, node) or syntax.entity(lf, node) == "time":
        return "adverb_attachment"
    return "other"


def detect(parses: Sequence[Parse]) -> tuple[list[Contest], Counter[str]]:
    """Return a contest for each rival that differs in one decision, and count the other rivals.

    A reading's probability is its share among all the heads that the list offers its phrase.
    """
    best, *rivals = parses
    moves: dict[_Move, Parse] = {}
    ignored: Counter[str] = Counter()
    for rival in rivals:
        difference = best.lf.dependencies ^ rival.lf.dependencies
        if not difference:
            continue
        if filters.is_one_element(difference):
            ignored["one-element difference"] += 1
        elif not (move := _move(best.lf, rival.lf, {dependent for _, dependent in difference})):
            ignored["more than one attachment differs"] += 1
        else:
            moves.setdefault(move, rival)
    mass: dict[str, float] = {}
    for move, rival in moves.items():
        mass[move.dependent] = mass.get(move.dependent, best.probability) + rival.probability
    contests = []
    for move, rival in moves.items():
        if move.old not in rival.lf.nodes or move.new not in best.lf.nodes:
            continue  # One of the trees has a list that the other lacks.
        kind, node, total = _kind(best.lf, move), move.dependent, mass[move.dependent] or 1.0
        difference = best.lf.dependencies ^ rival.lf.dependencies
        is_joined = move.conjunction or move.is_head
        if not is_joined and filters.has_auxiliary_attachment(best.lf, difference):
            ignored["auxiliary attachment"] += 1
        else:
            how = move.conjunction, move.is_head
            first = Side(best, kind, node, move.old, move.new, best.probability / total, *how)
            second = Side(rival, kind, node, move.new, move.old, rival.probability / total, *how)
            contests.append(Contest(first, second))
    # Of two one-sided tasks about a phrase the first is asked, and coordination asks more plainly.
    return sorted(contests, key=lambda c: (c.kind != "coordination", -c.value)), ignored
