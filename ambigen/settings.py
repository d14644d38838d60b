"""The settings that decide what the analysis of a sentence is."""

from __future__ import annotations

from dataclasses import dataclass

from ambigen.errors import AmbigenError
from ambigen.records import KINDS

# The least chance that a task is good, as the judge gives it. `docs/quality.md` has the trade-off.
MIN_QUALITY = {"strict": 0.83, "broad": 0.55}
SELECTIONS = tuple(MIN_QUALITY)
DEFAULT_KINDS = tuple(kind for kind in KINDS if kind != "quantifier_scope")


@dataclass(frozen=True)
class Settings:
    """`strategies` of None allows all that the engine can realize.

    `min_quality` of None leaves it to the selection.
    Names are kept as tuples and paths as strings, however they were given.
    """

    engine: str = "builtin"
    model: str | None = None
    n_best: int = 25
    kinds: tuple[str, ...] = DEFAULT_KINDS
    strategies: tuple[str, ...] | None = None
    selection: str = "strict"
    scope_model: str | None = None
    openccg_home: str | None = None
    openccg_models: str | None = None
    min_quality: float | None = None

    @property
    def least_quality(self) -> float:
        return MIN_QUALITY[self.selection] if self.min_quality is None else self.min_quality

    def __post_init__(self) -> None:
        for name in ("kinds", "strategies"):
            if (names := getattr(self, name)) is not None:
                object.__setattr__(self, name, (names,) if isinstance(names, str) else tuple(names))
                if not getattr(self, name):
                    raise AmbigenError(f"{name} is empty; name at least one")
        for name in ("model", "scope_model", "openccg_home", "openccg_models"):
            if (path := getattr(self, name)) is not None:
                object.__setattr__(self, name, str(path))
                if not str(path).strip():
                    raise AmbigenError(f"the path of {name} is blank")
        if self.n_best < 1:
            raise AmbigenError(f"n_best is {self.n_best}, and must be 1 or more")
        if self.min_quality is not None and not 0 <= self.min_quality <= 1:
            raise AmbigenError(f"min_quality is {self.min_quality:g}, and must be from 0 to 1")
