"""Train the judge: python -m ambigen.training.judge PATH... --grades FILE --out DIR"""

from __future__ import annotations

import argparse
import csv
import json
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from statistics import fmean, mode

from tqdm import tqdm

from ambigen.analysis import Analyzer
from ambigen.batch.task_files import as_text
from ambigen.judge.inputs import Case, encode
from ambigen.judge.model import FAULTS, HOPELESS, Verdict
from ambigen.parser.tokenize import tokenize
from ambigen.settings import Settings
from ambigen.sources.article import count_words, is_held_out
from ambigen.sources.files import read_articles
from ambigen.training.judge_graph import write_judge
from ambigen.training.judge_loop import Graded, fit
from ambigen.training.judge_network import BASE, JudgeNetwork, load_tokenizer
from ambigen.training.judge_prior import fit_weights, unseen_priors
from ambigen.training.loop import IGNORE

WORDS = range(5, 41)
# The chance that a blind audit passes a task of each grade.
CHANCES = {"0": 0.02, "1": 0.3, "2": 0.8, "3": 0.98, "no": 0.0, "yes": 1.0}
Grades = Mapping[str | None, Sequence[tuple[str, str]]]  # A task's grades, each with its fault.


class _Collector:
    """Stands in the judge's place, and keeps all that it is shown."""

    fingerprint = ""

    def __init__(self) -> None:
        self.cases: dict[str | None, Case] = {}

    def __call__(self, case: Case) -> Verdict:
        self.cases.setdefault(case.ambiguity.task_id, case)
        return Verdict(0.0)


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


def read_grades(path: Path) -> Grades:
    grades = defaultdict(list)
    with path.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            grades[row["task_id"]].append((row["grade"], row["fault"]))
    return dict(grades)


def train(cases: Sequence[Case], grades: Grades, out: Path, base: str = BASE) -> None:
    cases = [case for case in cases if case.ambiguity.task_id in grades]
    given = [grades[case.ambiguity.task_id] for case in cases]
    good = [fmean(CHANCES[grade] for grade, _ in each) for each in given]
    faults = [[list(FAULTS).index(fault) for _, fault in each if fault] for each in given]
    tokenizer, network = load_tokenizer(base), JudgeNetwork(base)
    tasks = [
        Graded(*encode(tokenizer, case), odds, chance, mode(named or [IGNORE]))
        for case, odds, chance, named in zip(
            cases, unseen_priors(cases, good), good, faults, strict=True
        )
        if odds >= HOPELESS
    ]
    fit(network, tasks)
    out.mkdir(parents=True, exist_ok=True)
    write_judge(network, out / "judge.onnx")
    tokenizer.save(str(out / "tokenizer.json"), pretty=False)
    meta = {
        "graded_tasks": len(cases),
        "attention_heads": network.config.num_attention_heads,
        "weights": fit_weights(cases, good),
    }
    (out / "meta.json").write_text(json.dumps(meta, indent=0) + "\n", encoding="utf-8")


def write_ungraded(cases: Iterable[Case], grades: Grades, path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["task_id", "sentence", "option_a", "option_b", "grade", "fault"])
        for case in cases:
            if (task_id := case.ambiguity.task_id) not in grades:
                options = [reading.paraphrase or "" for reading in case.ambiguity.shown]
                writer.writerow(map(as_text, [task_id or "", case.text, *options, "", ""]))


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
