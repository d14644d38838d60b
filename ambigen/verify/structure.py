"""The checks that need no parser. Each returns the reason for a refusal, or None."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import combinations

from ambigen.detect.contest import Side
from ambigen.lf import lexicon, placement, sites, syntax
from ambigen.lf.graph import LogicalForm

# All that a rewrite may add or drop.
_FUNCTION_WORDS = lexicon.words(
    "be PASS PROG by what it that who whom whose where which the while of in locate make "
    "both either and this"
)
_STILL_ADMITS = "it still admits the other reading"


def _distances(span: Sequence[str], index: Mapping[str, int]) -> list[int]:
    return [index[a] - index[b] for a, b in combinations(span, 2)]


def keeps_span_whole(side: Side, lf: LogicalForm) -> str | None:
    """Hill 2015, 4.3.1. Words are known by their node, so a repeated word cannot mislead."""
    span = side.span
    repeated = any(node.origin in span for node in lf.nodes.values())
    reworded = lf[side.dependent].pred != side.lf[side.dependent].pred
    is_bracketed = side.conjunction or side.kind == "noun_bracketing"
    reworded |= bool(is_bracketed) and len(lf.nodes) > len(side.lf.nodes)
    if repeated or reworded or _distances(span, lf.index) != _distances(span, side.lf.index):
        return None
    return "it does not break up the ambiguous span"


def changes_content(side: Side, lf: LogicalForm) -> str | None:
    old, new = side.lf.nodes, lf.nodes
    for node in old.keys() - new.keys():
        if syntax.word(side.lf, node) not in _FUNCTION_WORDS:
            return f'it loses "{old[node].form}"'
    for node in new.keys() - old.keys():
        if new[node].origin is None and new[node].pred not in _FUNCTION_WORDS:
            return f'it adds "{new[node].pred}"'
    return None


def _source_node(lf: LogicalForm, node: str) -> str:
    return lf[node].origin or node


def _marks_pair(side: Side, lf: LogicalForm) -> bool:
    """Whether a repeated preposition or subject, or "both" or "either", shows what is joined."""
    new = lf.nodes.keys() - side.lf.nodes.keys()
    return any(
        syntax.is_marker(lf, n) or lf[n].tag == "CC" or lf.relation(n) == "Arg0" for n in new
    )


def _can_be_dated(lf: LogicalForm, node: str) -> bool:
    return not syntax.is_noun(lf, node) or syntax.entity(lf, node) in ("event", "time")


def admits_rival(side: Side, lf: LogicalForm, anchors: Sequence[str]) -> str | None:
    """Refuse where the rival head is still within the phrase's reach, or a new one is."""
    if side.conjunction:
        reachable = {_source_node(lf, node) for node in sites.conjunct_sites(lf, side.conjunction)}
        return _STILL_ADMITS if side.rival in reachable and not _marks_pair(side, lf) else None
    known = sites.attachment_sites(side.lf, side.dependent)
    covered = {side.head, *syntax.members(side.lf, side.head)} if len(anchors) > 1 else {side.head}
    for anchor in anchors:
        if lf.relation(anchor) not in ("Mod", "GenRel"):
            continue
        others = {_source_node(lf, node) for node in sites.attachment_sites(lf, anchor)} - covered
        if side.rival in others:
            return _STILL_ADMITS
        if placement.circumstance(lf, anchor) == "time":
            others = {site for site in others if _can_be_dated(lf, site)}
        if len(anchors) == 1 and (new := others - known):
            return f'the phrase could now modify "{syntax.word(lf, min(new))}"'
    return None


def structural_fault(side: Side, lf: LogicalForm, anchors: Sequence[str]) -> str | None:
    """Run the checks on a graph in the order in which it was realized."""
    if len(lf.roots) > 1:  # No span holds, and no phrase reaches, across two sentences.
        return changes_content(side, lf)
    return (
        keeps_span_whole(side, lf) or changes_content(side, lf) or admits_rival(side, lf, anchors)
    )
