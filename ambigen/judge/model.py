"""The shipped judge, run by ONNX Runtime. `grammars/judge/MODEL_CARD.md` describes it."""

from __future__ import annotations

import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files
from pathlib import Path
from typing import Protocol

import numpy as np
from tokenizers import Tokenizer

from ambigen.judge.inputs import Case, encode
from ambigen.parser.model import digest_of
from ambigen.parser.runtime import open_session

FILES = ("meta.json", "tokenizer.json", "judge.onnx")
BIAS = "any task"
HOPELESS = -1.0  # Under these log odds by its features alone, a task is not read.
MOST_GAIN = 1.8  # Log odds. A task's words seldom add more to what its features give.
REACH = 48  # Pieces further apart than this count as equally far.
CHANCES = 2  # The outputs before those for faults: quality and correction.
# Log odds for wordings that the judge was not trained on. Audits passed 81% of 176 such tasks where
# it expected 58%, and on other tasks were more lenient than it by about 0.3.
UNTRAINED = {"separate_events / separate_events": 0.85}
FAULTS = {
    "ungrammatical": "an option may be poor English",
    "not_a_reading": "an option may be no reading of the sentence",
    "content_changed": "an option may change the content",
    "still_ambiguous": "an option may still be ambiguous",
    "same_meaning": "the options may mean the same",
    "neither_right": "neither option may be right",
}


@dataclass(frozen=True)
class Verdict:
    """The chance that an auditor finds a task good.

    A task that was read also has its likeliest fault, and the chance that its second reading is
    the one meant, so that an answer corrects the parser.
    """

    quality: float
    fault: str | None = None
    correction: float | None = None


class Judges(Protocol):
    @property
    def fingerprint(self) -> str: ...

    def ceiling(self, features: Sequence[str]) -> float: ...

    def __call__(self, case: Case) -> Verdict: ...


class Judge:
    """Adds what the words of a task suggest to the log odds that its features give.

    It reads one task at a time, so that no verdict depends on another.
    """

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder or Path(str(files("grammars") / "judge"))
        meta = json.loads((self._folder / "meta.json").read_text(encoding="utf-8"))
        self._heads = meta["attention_heads"]
        self.weights: dict[str, float] = UNTRAINED | meta["weights"]
        self._correction_weights: dict[str, float] = meta["correction_weights"]
        self._tokenizer = Tokenizer.from_file(str(self._folder / "tokenizer.json"))
        self._session = open_session(self._folder / "judge.onnx")

    @cached_property
    def fingerprint(self) -> str:
        return digest_of(self._folder / name for name in FILES)

    def ceiling(self, features: Sequence[str]) -> float:
        """The quality that a task with these features will hardly exceed, whatever its words."""
        return _chance(prior(self.weights, features) + MOST_GAIN)

    def __call__(self, case: Case) -> Verdict:
        odds = prior(self.weights, case.features)
        if odds < HOPELESS:
            return Verdict(_chance(odds))
        ids, roles = encode(self._tokenizer, case)
        places = np.arange(len(ids))
        distance = (places[:, None] - places).clip(-REACH, REACH) + REACH
        inputs = {"ids": ids, "roles": roles, "distance": [distance] * self._heads}
        feed = {name: np.array(values, np.int64) for name, values in inputs.items()}
        ((scores,),) = self._session.run(None, feed)
        good, second = (float(score) for score in scores[:CHANCES])
        return Verdict(
            quality=_chance(odds + good),
            fault=list(FAULTS)[scores[CHANCES:].argmax()],
            correction=_chance(prior(self._correction_weights, case.features) + second),
        )


def prior(weights: Mapping[str, float], features: Sequence[str]) -> float:
    """The log odds that these weights give a task by its features alone."""
    return sum(weights.get(name, 0.0) for name in (BIAS, *features))


def _chance(odds: float) -> float:
    return round(1 / (1 + math.exp(-odds)), 3)
