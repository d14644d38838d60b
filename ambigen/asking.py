"""Which contests of a sentence become questions: select, paraphrase, verify and judge."""

from __future__ import annotations

from collections import Counter
from collections.abc import Generator, Mapping, Sequence
from dataclasses import dataclass

from ambigen.describe import describe, value
from ambigen.detect import reasons, selection
from ambigen.detect.contest import Contest
from ambigen.detect.possible import why_impossible
from ambigen.engines.base import Engine, Parses
from ambigen.judge.features import features
from ambigen.judge.inputs import Case
from ambigen.judge.model import FAULTS, Judges, Verdict
from ambigen.records import Ambiguity
from ambigen.rewrite.strategies import Strategy
from ambigen.settings import Settings
from ambigen.verify.search import Outcome, Search

MAX_PAIRS = 3
HOPEFUL, GOOD_ENOUGH = 0.45, 0.9


@dataclass
class _Question:
    """`reason` withholds it. `doubt` counts only where there is no pair for the judge to read."""

    search: Search
    reason: str | None
    doubt: str | None
    verdict: Verdict | None = None

    @property
    def contest(self) -> Contest:
        return self.search.outcome.contest

    @property
    def value(self) -> float:
        return value(self.contest, self.verdict) if self.verdict else 0.0


@dataclass(frozen=True)
class Asker:
    settings: Settings
    engine: Engine
    strategies: Mapping[str, Strategy]
    judge: Judges

    def ask(
        self,
        text: str,
        contests: Sequence[Contest],
        fluency: float,
        withheld: Counter[str],
        explain: bool,
    ) -> Generator[list[str], list[Parses], list[Ambiguity]]:
        """Seek a pair for each contest, and only then settle for single paraphrases."""
        questions = []
        for contest in contests:
            if contest.kind not in self.settings.kinds:
                continue
            impossible = why_impossible(contest)
            reason = impossible or selection.why_not_ask(contest, self.settings.selection)
            if reason and (impossible or not explain):
                withheld[reason] += 1
                continue
            search = Search(contest, self.engine, self.strategies, fluency)
            doubt = selection.doubt(contest, contests)
            if doubt and not reason and self._is_hopeless(search, doubt):
                reason = doubt
            questions.append(_Question(search, reason, doubt))
            if explain or not reason:
                yield from self._word(text, questions[-1])
        asked: list[Contest] = []
        ambiguities = []
        for question in sorted(questions, key=lambda each: -each.value):
            outcome, is_pair = question.search.outcome, question.verdict is not None
            reason = question.reason or (None if is_pair else question.doubt)
            if reason := reason or selection.why_covered(question.contest, asked):
                withheld[reason] += 1
            if reason and not explain:
                continue
            if (is_pair or (yield from question.search.find_one())) and not reason:
                asked.append(question.contest)
            ambiguities.append(describe(text, outcome, question.verdict, reason, explain))
        return ambiguities

    def _is_hopeless(self, search: Search, doubt: str) -> bool:
        """Whether no pair could reach the bar, so that none need be reparsed."""
        contest, bar = search.outcome.contest, self.settings.least_quality
        return all(self.judge.ceiling(features(contest, p, doubt)) < bar for p in search.forms())

    def _word(self, text: str, question: _Question) -> Generator[list[str], list[Parses], None]:
        """Keep the pair that the judge likes best. Only a middling one is worth a second try."""
        outcome, best = question.search.outcome, None
        for _ in range(MAX_PAIRS):
            if not (pair := (yield from question.search.next_pair())):
                break
            task = describe(text, Outcome(outcome.contest, [*pair]))
            verdict = self.judge(Case(text, task, features(outcome.contest, pair, question.doubt)))
            if best is None or verdict.quality > best.quality:
                outcome.chosen, best = [*pair], verdict
            if not HOPEFUL <= best.quality < GOOD_ENOUGH:
                break
        question.verdict = best
        if best and best.quality < self.settings.least_quality:
            found = best.fault and FAULTS[best.fault]
            question.reason = question.reason or found or question.doubt or reasons.DOUBTFUL
