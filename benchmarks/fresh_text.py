"""Write a blind audit sheet from Wikipedia text that neither the rules nor the judge saw.

    python benchmarks/fresh_text.py {default,sense,scope} FOLDER SHEET.csv --without EXPORT...

FOLDER holds WikiExtractor's `wiki_*` files. The exports give too few tasks of the rarer sorts to
audit. Only articles whose title the hash holds out are read. `--odd-ids` halves those, for a
collection whose even page ids served to develop rules.
"""

from __future__ import annotations

import argparse
import random
import re
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import pairwise
from pathlib import Path

from ambigen.api import Settings, analyze
from ambigen.evaluation.audit import write_tasks
from ambigen.records import Ambiguity
from ambigen.sources.article import count_words, is_held_out
from ambigen.sources.files import read_articles
from ambigen.sources.splitting import split_sentences

CHUNK = 500
WORDS = range(5, 21)
FIRST_ID = 1000  # As for the text that the judge learned from.
DOCUMENT = re.compile(r'<doc id="(\d+)" url="[^"]*" title="([^"]*)">\n.*?\n(.*?)</doc>', re.DOTALL)
NAMESPACE = re.compile(r"\w+( talk)?:\S")
DAMAGED = re.compile(r'\(\W|\W\)|[<>_\[\]]|""|  | [,.]')  # Where the extractor dropped a template.
NUMBER = r"two|three|four|five|six|seven|eight|nine|ten|twelve|twenty|\d\d?"
# What a sentence must contain to have much chance of such a task.
WANTED = {
    "default": r"",
    "sense": r" with ",
    "scope": rf"(?i)\b(each|every\w*|all|both)\b|^(\S+ ){{0,4}}({NUMBER}) .*\b(an?|{NUMBER}) ",
}


def sentences(folder: Path, sort: str, known: set[str], odd: bool) -> Iterator[tuple[str, str]]:
    """Each sentence that a run would read, with the one before it."""
    for path in sorted(folder.rglob("wiki_*")):
        for number, title, text in DOCUMENT.findall(path.read_text(encoding="utf-8")):
            is_unseen = is_held_out(title) and title not in known and (int(number) % 2 or not odd)
            if int(number) < FIRST_ID or NAMESPACE.match(title) or not is_unseen:
                continue
            for paragraph in text.splitlines():
                for before, each in pairwise(["", *split_sentences(paragraph)]):
                    is_whole = each.endswith(".") and not DAMAGED.search(each)
                    if is_whole and count_words(each) in WORDS and re.search(WANTED[sort], each):
                        yield each, before


def is_wanted(sort: str, task: Ambiguity) -> bool:
    has_sense = any(reading.strategy == "preposition_sense" for reading in task.readings)
    return task.status == "two_sided" and (has_sense or sort != "sense")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sort", choices=WANTED)
    parser.add_argument("folder", type=Path)
    parser.add_argument("sheet", type=Path)
    parser.add_argument("--without", type=Path, nargs="+", default=[], metavar="EXPORT")
    parser.add_argument("--sentences", type=int, default=10_000)
    parser.add_argument("--odd-ids", action="store_true")
    args = parser.parse_args()
    known = {article.title for export in args.without for article in read_articles(export)}
    previous = dict(sentences(args.folder, args.sort, known, args.odd_ids))
    texts = random.Random(0).sample(sorted(previous), min(args.sentences, len(previous)))
    settings = Settings(kinds=("quantifier_scope",)) if args.sort == "scope" else Settings()
    chunks = [texts[start : start + CHUNK] for start in range(0, len(texts), CHUNK)]
    with ProcessPoolExecutor() as pool:
        parts = pool.map(partial(analyze, settings=settings), chunks)
        analyses = [analysis for part in parts for analysis in part]
    rows = [
        (previous[text], analysis.text, task)
        for text, analysis in zip(texts, analyses, strict=True)
        for task in analysis.ambiguities
        if is_wanted(args.sort, task)
    ]
    write_tasks(args.sheet, rows)
    print(f"{len(rows)} tasks from {len(texts)} of {len(previous)} sentences")


if __name__ == "__main__":
    main()
