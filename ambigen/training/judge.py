"""Train the judge: python -m ambigen.training.judge PATH... --grades FILE --out DIR"""

from __future__ import annotations

import argparse
import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from tokenizers import Tokenizer
from tqdm import tqdm

from ambigen.analysis import Analyzer
from ambigen.judge.inputs import Case, encode
from ambigen.judge.model import FAULTS, HOPELESS, Verdict
from ambigen.parser.tokenize import tokenize
from ambigen.settings import Settings
from ambigen.sources.article import count_words, is_held_out
from ambigen.sources.files import read_articles
from ambigen.training.judge_grades import (
    Grades,
    read_grades,
    write_ungraded,
)
from ambigen.training.judge_graph import write_judge
from ambigen.training.judge_loop import Graded, fit
from ambigen.training.judge_network import BASE, JudgeNetwork, load_tokenizer
from ambigen.training.judge_prior import fit_weights, unseen_priors
from ambigen.training.loop import IGNORE

WORDS = range(5, 41)
MARGIN = 0.5  # The network also learns from tasks a little worse than any that it will read.
_GRADER = "grader "


class _Collector:
    """Stands in the judge's place, and keeps all that it is shown."""

    fingerprint = ""

    def __init__(self) -> None:
        self.cases: dict[str | None, Case] = {}

    def ceiling(self, features: Sequence[str]) -> float:
        return 1.0

    def __call__(self, case: Case) -> Verdict:
        self.cases.setdefault(case.ambiguity.task_id, case)
        return Verdict(0.5)  # Middling, so that every other pair is shown too.


def read_sentences(paths: Iterable[str]) -> list[str]:
    """The sentences to learn from. Those of a wiki's held-out articles are never among them."""
    texts = (
        sentence.text
        for path in paths
        for article in read_articles(path)
        if not (article.url and is_held_out(article.title))
        for sentence in article.sentences
    )
    return [text for text in dict.fromkeys(texts) if count_words(text) in WORDS]


def collect_cases(texts: Sequence[str]) -> list[Case]:
    collector = _Collector()
    with Analyzer(Settings(selection="broad"), collector) as analyzer:
        for start in tqdm(range(0, len(texts), 100), unit="00 sentences", disable=None):
            analyzer.analyze([tokenize(text) for text in texts[start : start + 100]])
    return list(collector.cases.values())


def prepare(
    cases: Sequence[Case], grades: Grades, tokenizer: Tokenizer
) -> tuple[list[Graded], dict[str, Any]]:
    """Fit the weights of the features, and encode the tasks that those leave to the network."""
    cases = [case for case in cases if case.ambiguity.task_id in grades]
    given = [grades[case.ambiguity.task_id] for case in cases]
    # Graders differ in strictness. Each gets a weight, which no new task has a feature for.
    cases = [
        replace(case, features=[*case.features, _GRADER + grade.grader])
        for case, grade in zip(cases, given, strict=True)
    ]
    good = [grade.quality for grade in given]
    second = [grade.correction(case) for case, grade in zip(cases, given, strict=True)]
    priors = zip(unseen_priors(cases, good), unseen_priors(cases, second), strict=True)
    faults = {fault: number for number, fault in enumerate(FAULTS)}
    tasks = [
        Graded(
            *encode(tokenizer, case), odds, (good[n], second[n]), faults.get(grade.fault, IGNORE)
        )
        for n, (case, grade, odds) in enumerate(zip(cases, given, priors, strict=True))
        if odds[0] >= HOPELESS - MARGIN
    ]
    meta: dict[str, Any] = {"graded_tasks": len(cases)}
    for key, targets in (("weights", good), ("correction_weights", second)):
        weights = fit_weights(cases, targets).items()
        meta[key] = {name: weight for name, weight in weights if not name.startswith(_GRADER)}
    return tasks, meta


def save(network: JudgeNetwork, tokenizer: Tokenizer, meta: dict[str, Any], out: Path) -> None:
    out.mkdir(parents=True, exist_ok=True)
    write_judge(network, out / "judge.onnx")
    tokenizer.save(str(out / "tokenizer.json"), pretty=False)
    meta = {"attention_heads": network.config.num_attention_heads, **meta}
    (out / "meta.json").write_text(json.dumps(meta, indent=0) + "\n", encoding="utf-8")


def train(cases: Sequence[Case], grades: Grades, out: Path, base: str = BASE) -> None:
    tokenizer, network = load_tokenizer(base), JudgeNetwork(base)
    tasks, meta = prepare(cases, grades, tokenizer)
    fit(network, tasks)
    save(network, tokenizer, meta, out)


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the judge on any input that `run` takes.")
    parser.add_argument("paths", nargs="+", metavar="PATH")
    parser.add_argument("--grades", required=True, type=Path, metavar="FILE")
    parser.add_argument("--out", required=True, type=Path, metavar="DIR")
    args = parser.parse_args()
    grades = read_grades(args.grades)
    cases = collect_cases(read_sentences(args.paths))
    train(cases, grades, args.out)
    write_ungraded(cases, grades, args.out / "ungraded.csv")


if __name__ == "__main__":
    main()
