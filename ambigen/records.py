"""The results of analysis, as `sentences.jsonl` and the store hold them."""

from __future__ import annotations

import hashlib
import json
from dataclasses import dataclass, field
from typing import Any

STATUSES = ("two_sided", "one_sided", "no_paraphrase", "unambiguous", "no_parse", "failed")
KINDS = (
    "pp_attachment",
    "adverb_attachment",
    "clause_attachment",
    "coordination",
    "noun_bracketing",
    "quantifier_scope",
    "other",
)


def digest(*parts: object) -> str:
    """Make an id. It starts with a letter, so that no spreadsheet reads it as a number."""
    return "t" + hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:19]


@dataclass
class Reading:
    """One side of an ambiguity. Token positions count from 1.

    `marks` are character spans of the words in question in `paraphrase`. `modifies` lists the
    tokens that the contested phrase applies to, and so tells apart readings that share `heads`.
    `sense` is the preposition's supersense role and function under this reading.
    """

    probability: float
    heads: list[int]
    deprels: list[str]
    strategy: str | None = None
    paraphrase: str | None = None
    marks: list[list[int]] = field(default_factory=list)
    modifies: list[int] = field(default_factory=list)
    estimated: bool = False
    sense: list[str] | None = None
    scope: str | None = None


@dataclass
class Refusal:
    """A candidate paraphrase that failed, or a strategy that declined. `reading` counts from 0."""

    reading: int
    strategy: str
    text: str | None
    reason: str


@dataclass
class Ambiguity:
    """Two readings of a sentence, the preferred one first.

    `question` identifies the sentence and its contested attachment, however the options are
    worded. `dependent` is the token that heads the contested phrase, and `marks` are its character
    spans in the sentence. `value` is the expected gain from an answer. The judge estimates that a
    two-sided task is good (`quality`), and that its second reading is meant (`correction`).
    `withheld` says why a batch does not ask; only `explain` reports such ambiguities, and only it
    fills in `refusals`.
    """

    task_id: str | None
    question: str
    kind: str
    span: list[int]
    dependent: int
    readings: list[Reading]
    value: float = 0.0
    quality: float | None = None
    marks: list[list[int]] = field(default_factory=list)
    withheld: str | None = None
    refusals: list[Refusal] = field(default_factory=list)
    correction: float | None = None

    @property
    def status(self) -> str:
        sides = sum(reading.paraphrase is not None for reading in self.readings)
        return ("no_paraphrase", "one_sided", "two_sided")[sides]

    @property
    def shown(self) -> list[Reading]:
        """The readings that have a paraphrase, as options A and B; the task's id shuffles them."""
        worded = [reading for reading in self.readings if reading.paraphrase is not None]
        worded.sort(key=lambda reading: reading.paraphrase or "")
        return worded[::-1] if int((self.task_id or "0")[-1], 16) % 2 else worded

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Ambiguity:
        readings = [Reading(**reading) for reading in data["readings"]]
        refusals = [Refusal(**refusal) for refusal in data["refusals"]]
        return cls(**{**data, "readings": readings, "refusals": refusals})


def task_id(text: str, readings: list[Reading]) -> str | None:
    """Hash the sentence and its options. The order of the readings does not matter."""
    options = sorted(r.paraphrase for r in readings if r.paraphrase is not None)
    return digest(text, options) if options else None


@dataclass
class Analysis:
    """All that is known of one sentence, wherever it came from; `dataclasses.asdict` gives JSON.

    `heads` is the parser's first choice. `senses` holds the position, role and function of each
    supersense target. `withheld` counts by reason the rivals that were not worth a question.
    """

    text: str
    tokens: list[str]
    status: str
    ambiguities: list[Ambiguity] = field(default_factory=list)
    heads: list[int] = field(default_factory=list)
    senses: list[list[Any]] = field(default_factory=list)
    withheld: dict[str, int] = field(default_factory=dict)
    error: str | None = None

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Analysis:
        ambiguities = [Ambiguity.from_json(ambiguity) for ambiguity in data["ambiguities"]]
        return cls(**{**data, "ambiguities": ambiguities})
