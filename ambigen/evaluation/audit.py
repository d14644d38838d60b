"""Blind audits: a sheet of random tasks to fill in, and its score."""

from __future__ import annotations

import csv
import logging
import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from ambigen.batch.store import RunReader
from ambigen.batch.task_files import as_text
from ambigen.crowd.tables import cell, read_rows, read_text
from ambigen.errors import AmbigenError
from ambigen.evaluation.rates import Rates
from ambigen.evaluation.tasks import groups
from ambigen.records import Ambiguity
from ambigen.sources.article import is_held_out

log = logging.getLogger(__name__)
COLUMNS = ("task_id", "previous_sentence", "sentence", "option_a", "option_b", "good", "fault")
_VERDICTS = dict.fromkeys(("yes", "y", "true", "1", "good"), True)
_VERDICTS |= dict.fromkeys(("no", "n", "false", "0", "bad"), False)


def write_sheet(folder: Path, path: Path, size: int, seed: int, articles: str) -> int:
    """Sample two-sided tasks from "all", "held-out" or "development" articles; return how many.

    The sheet shows no kind, strategy or probability.
    """
    with RunReader(folder) as run:
        tasks = [
            task
            for task in run.tasks()
            if task.ambiguity.status == "two_sided"
            and (articles == "all" or is_held_out(task.title or "") == (articles == "held-out"))
        ]
    if not tasks:
        raise AmbigenError(f"{folder} has no two-sided task in those articles")
    sample = random.Random(seed).sample(tasks, min(size, len(tasks)))
    write_tasks(path, [(task.previous_sentence, task.text, task.ambiguity) for task in sample])
    return len(sample)


def write_tasks(path: Path, tasks: Iterable[tuple[str | None, str, Ambiguity]]) -> None:
    """Write a sheet. Each task is the previous sentence, the sentence and its ambiguity."""
    if path.exists():
        raise AmbigenError(f"{path} exists and may hold verdicts; give another name")
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(COLUMNS)
        for previous, sentence, ambiguity in tasks:
            options = [reading.paraphrase for reading in ambiguity.shown]
            cells = [ambiguity.task_id, previous, sentence, *options, "", ""]
            writer.writerow(as_text(text or "") for text in cells)


def _verdicts(run: RunReader, path: Path) -> Iterator[tuple[Ambiguity, bool]]:
    """Every row needs a verdict, since skipping the hard ones flatters."""
    lines: dict[str, int] = {}
    for line, row in read_rows(path, read_text(path), ["task_id"], ["good"]):
        task_id, verdict = cell(row, "task_id"), cell(row, "good")
        if (task := run.task(task_id)) is None:
            raise AmbigenError(f"{path}, line {line}: the run has no task {task_id!r}")
        if task.ambiguity.status != "two_sided":
            raise AmbigenError(f"{path}, line {line}: task {task_id} is not two-sided")
        if lines.setdefault(task_id, line) != line:
            raise AmbigenError(f"{path}, line {line} repeats the task of line {lines[task_id]}")
        if verdict.lower() not in _VERDICTS:
            raise AmbigenError(f"{path}, line {line}: good is {verdict!r}, not yes or no")
        yield task.ambiguity, _VERDICTS[verdict.lower()]
    if not lines:
        raise AmbigenError(f"{path} has no rows")


def score_sheets(folder: Path, sheets: Sequence[Path]) -> Rates:
    """Pool the verdicts of filled-in sheets."""
    rates, judged = Rates(), Counter[str | None]()
    with RunReader(folder) as run:
        for path in sheets:
            for ambiguity, is_good in _verdicts(run, path):
                rates.count("good", is_good, *groups(ambiguity))
                judged[ambiguity.task_id] += 1
    if again := judged.total() - len(judged):
        log.warning("%d verdicts repeat a task, so the intervals are too narrow", again)
    return rates
