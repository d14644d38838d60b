"""An ambiguity as the rewriters see it: one phrase, and the two heads that contest it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from ambigen.engines.base import Parse
from ambigen.lf import syntax
from ambigen.lf.graph import LogicalForm


@dataclass(frozen=True)
class Side:
    """One reading, in which `dependent` belongs to `head` and not to `rival`.

    Where `conjunction` is set, the dependent is its last conjunct and the head its first. Where
    `is_head` is, it is a noun that completes one conjunct or all: "film and radio stars".
    """

    parse: Parse
    kind: str
    dependent: str
    head: str
    rival: str
    probability: float
    conjunction: str | None = None
    is_head: bool = False

    @property
    def lf(self) -> LogicalForm:
        return self.parse.lf

    @property
    def is_scope(self) -> bool:
        """Whether a modifier covers one conjunct or all."""
        return self.kind == "coordination" and not self.conjunction and not self.is_head

    @property
    def is_wide(self) -> bool:
        return self.rival in syntax.members(self.lf, self.head)

    @property
    def span(self) -> list[str]:
        """The ambiguous span: the words of the dependencies that differ (Hill 2015, 4.3.1)."""
        nodes = {self.dependent, self.head, self.rival, self.conjunction or self.head}
        return [node for node in self.lf.order if node in nodes]


@dataclass(frozen=True)
class Contest:
    preferred: Side
    other: Side

    @property
    def sides(self) -> tuple[Side, Side]:
        return self.preferred, self.other

    @property
    def kind(self) -> str:
        return self.preferred.kind

    @property
    def dependent(self) -> str:
        return self.preferred.dependent

    @cached_property
    def by_height(self) -> tuple[Side, Side]:
        """The side with the higher head, then the one with the lower."""
        first, second = self.sides
        is_lower = second.head in second.lf.ancestors(first.head)
        return (second, first) if is_lower else (first, second)

    def overlaps(self, other: Contest) -> bool:
        """Whether an answer to one could settle, or contradict, the other."""
        mine, theirs = (
            {c.dependent, c.preferred.conjunction or c.dependent} for c in (self, other)
        )
        if self.kind == other.kind == "coordination":
            return bool(set(self.preferred.span) & set(other.preferred.span))
        return bool(mine & theirs) or self._holds_site_of(other) or other._holds_site_of(self)

    def _holds_site_of(self, other: Contest) -> bool:
        inside = set(self.preferred.lf.phrase(self.dependent))
        return (other.preferred.head in inside) != (other.other.head in inside)

    @cached_property
    def path(self) -> list[str]:
        """The nodes from the lower head up to, but without, the higher one."""
        high, low = self.by_height
        path = [low.head, *low.lf.ancestors(low.head)]
        return path[: path.index(high.head)] if high.head in path else path

    @property
    def weight(self) -> float:
        """What a correction is worth. One of a scope that basic UD cannot show changes no head."""
        return 0.25 if self.other.parse.estimated else 1.0

    @property
    def value(self) -> float:
        return self.other.probability * self.weight
