"""The grades that the judge learns from. `grammars/judge/MODEL_CARD.md` describes the file."""

from __future__ import annotations

import csv
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from ambigen.batch.task_files import as_text
from ambigen.judge.inputs import Case

# The chance that a blind audit passes a task of each grade, from 0 to 9.
PASSES = (0.02, 0.04, 0.08, 0.17, 0.36, 0.57, 0.77, 0.89, 0.95, 0.98)


class Grade(NamedTuple):
    """`meant` is the option that the sentence means, "a" or "b". It and `fault` may be empty."""

    grade: int
    fault: str
    meant: str
    grader: str

    @property
    def quality(self) -> float:
        return PASSES[self.grade]

    def correction(self, case: Case) -> float | None:
        """1 if the grader chose the parser's second reading, and 0 if its first."""
        second = "ab"[case.ambiguity.shown[1] is case.ambiguity.readings[1]]
        return float(self.meant == second) if self.meant else None


Grades = Mapping[str | None, Grade]


def read_grades(path: Path) -> Grades:
    with path.open(encoding="utf-8", newline="") as file:
        return {
            row["task_id"]: Grade(int(row["grade"]), row["fault"], row["meant"], row["grader"])
            for row in csv.DictReader(file)
        }


def write_ungraded(cases: Iterable[Case], grades: Grades, path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["task_id", "sentence", "option_a", "option_b", *Grade._fields])
        for case in cases:
            if (task_id := case.ambiguity.task_id) not in grades:
                options = [reading.paraphrase or "" for reading in case.ambiguity.shown]
                writer.writerow(map(as_text, [task_id or "", case.text, *options]))
