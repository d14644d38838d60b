"""`ambigen explain`: the readings of one sentence, and what became of each candidate."""

from __future__ import annotations

import argparse
import json
import sys
from collections.abc import Iterator
from dataclasses import asdict

from ambigen.commands._options import Subparsers, add_analysis_options, settings_from
from ambigen.errors import AmbigenError
from ambigen.records import Ambiguity, Analysis, Reading, digest


def register(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser("explain", help="show one sentence's readings and paraphrases")
    parser.add_argument("sentence", metavar="SENTENCE")
    parser.add_argument("--json", action="store_true", help="print the sentence record")
    add_analysis_options(parser)
    parser.set_defaults(handler=handle)


def handle(args: argparse.Namespace) -> int:
    from ambigen.api import explain

    analysis = explain(args.sentence, settings_from(args))
    if analysis.status == "failed":
        raise AmbigenError(f"the analysis failed: {analysis.error}")
    if args.json:
        source = {"title": None, "url": None, "revision": None}
        record = {"id": digest(analysis.text), "text": analysis.text, "source": source}
        line = json.dumps(record | asdict(analysis), ensure_ascii=False)
        sys.stdout.buffer.write(f"{line}\n".encode())
    else:
        print("\n".join(_lines(analysis)))
    return 0


def _lines(analysis: Analysis) -> Iterator[str]:
    yield analysis.text
    yield f"Status: {analysis.status.replace('_', ' ')}"
    for number, ambiguity in enumerate(analysis.ambiguities, 1):
        phrase = " ... ".join(analysis.text[start:end] for start, end in ambiguity.marks)
        yield ""
        yield f'{number}. {ambiguity.kind.replace("_", " ")}: "{phrase}"'
        if ambiguity.quality is not None:
            yield f"   Chance that it makes a good task: {ambiguity.quality:.0%}."
        if ambiguity.correction is not None:
            yield f"   Chance that the second reading is meant: {ambiguity.correction:.0%}."
        if ambiguity.withheld:
            yield f"   A batch does not ask this: {ambiguity.withheld}."
        for index, reading in enumerate(ambiguity.readings):
            yield f"   {_heading(analysis, reading)}"
            yield from _candidates(ambiguity, index)
    shown = {ambiguity.withheld for ambiguity in analysis.ambiguities}
    if others := [
        f"{reason} ({n})" for reason, n in analysis.withheld.items() if reason not in shown
    ]:
        yield ""
        yield f"Other parses set aside: {'; '.join(others)}."


def _heading(analysis: Analysis, reading: Reading) -> str:
    heads = " and ".join(f'"{analysis.tokens[position - 1]}"' for position in reading.modifies)
    notes = [f"probability {reading.probability:.2g}" + ", estimated" * reading.estimated]
    if reading.sense:
        notes.append(f"sense {reading.sense[0]}")
    subject = f"{reading.scope.capitalize()} scope" if reading.scope else f"With {heads}"
    return f"{subject} ({'; '.join(notes)})"


def _candidates(ambiguity: Ambiguity, index: int) -> Iterator[str]:
    reading = ambiguity.readings[index]
    if reading.paraphrase:
        yield f"      {reading.paraphrase}  [{reading.strategy}]"
    else:
        yield "      No paraphrase passed."
    for refusal in ambiguity.refusals:
        if refusal.reading == index:
            what = f'refused "{refusal.text}"' if refusal.text else "declined"
            yield f"        - {refusal.strategy} {what}: {refusal.reason}"
