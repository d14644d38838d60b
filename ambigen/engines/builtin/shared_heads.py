"""The rival that turns "[film and radio] stars" into "film and [radio stars]", or back.

The two trees differ in several arcs, so the k-best list seldom holds both.
"""

from __future__ import annotations

from collections.abc import Iterator

from ambigen.engines.builtin.convert import Conversion

Moves = dict[int, tuple[int, str]]  # The new head and relation of each word that moves.


def shared_heads(ud: Conversion) -> Iterator[tuple[int, Moves]]:
    """Yield the word between each such conjunction and its noun, with the moves."""
    for first in ud.units:
        others, noun = ud.conjuncts(first), ud.word(first).head
        if not others or ud.word(first).upos not in ("NOUN", "PROPN"):
            continue
        last = others[-1]
        if ud.base[first] == "compound" and noun > last and noun in ud.units:
            if not ud.conjuncts(noun) and ud.base[noun] not in ("conj", "compound"):
                yield last, _part(ud, first, last, noun)
        elif modifier := _opening_compound(ud, first, last):
            yield modifier, _share(ud, first, modifier, last)


def _opening_compound(ud: Conversion, first: int, last: int) -> int | None:
    """The noun that opens the last conjunct, if a bare first conjunct could be paired with it."""
    before = [d for d in ud.below[last] if d < last and ud.base[d] != "cc"]
    has_own = ud.has(first, "compound") or any(
        first < d < ud.conjuncts(first)[0] for d in ud.below[first]
    )
    is_bare = ud.word(first).xpos == "NN" and not has_own
    return before[0] if is_bare and before and ud.base[before[0]] == "compound" else None


def _part(ud: Conversion, first: int, modifier: int, noun: int) -> Moves:
    relation = "amod" if ud.word(modifier).upos == "ADJ" else "compound"
    own = {noun: (first, "conj"), modifier: (noun, relation)}
    return _hand_over(ud, noun, first) | _rejoin(ud, modifier, noun) | own


def _share(ud: Conversion, first: int, modifier: int, noun: int) -> Moves:
    own = {first: (noun, "compound"), modifier: (first, "conj")}
    return _hand_over(ud, first, noun) | _rejoin(ud, noun, modifier) | own


def _hand_over(ud: Conversion, old: int, new: int) -> Moves:
    """Make `new` the phrase's head, with the dependents that stand outside the coordination."""
    first, noun = sorted((old, new))
    start = (ud.units[first].extent or (first,))[0]
    moves = {new: (ud.word(old).head, ud.word(old).deprel)}
    for position, word in enumerate(ud.tree, 1):
        is_nouns = position > noun and word.deprel.startswith(("nmod", "acl", "appos"))
        if word.head == old and not start <= position <= noun and not is_nouns:
            moves[position] = new, word.deprel
    return moves


def _rejoin(ud: Conversion, old: int, new: int) -> Moves:
    """Hang the conjunction, and a comma before it, on the new last conjunct."""
    return {
        position: (new, word.deprel)
        for position, word in enumerate(ud.tree[: min(old, new) - 1], 1)
        if word.head == old and word.deprel in ("cc", "punct")
    }
