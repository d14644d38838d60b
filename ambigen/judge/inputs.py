"""A task as the judge reads it. Training and judging share this code."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from os.path import commonprefix

from tokenizers import Tokenizer

from ambigen.records import Ambiguity

CONTEXT = 3  # Words kept on each side of where the options differ; the sentence has the rest.
MAX_PIECES = 96  # For the sentence, and for each option.
ROLES = 6  # The sentence and two options, each with plain and marked words.
_START, _END = 1, 2


@dataclass(frozen=True)
class Case:
    """A sentence, a two-sided ambiguity of it, and the names from `ambigen.judge.features`."""

    text: str
    ambiguity: Ambiguity
    features: Sequence[str]


def _windows(options: Sequence[str]) -> list[tuple[int, int]]:
    """The character span in each option of the words that differ, with their context.

    >>> _windows(["a b c d e X f", "a b c d e Y Z f"])
    [(4, 13), (4, 15)]
    """
    words = [list(re.finditer(r"\S+", option)) for option in options]
    forms = [[word[0] for word in each] for each in words]
    before = len(commonprefix(forms))
    after = len(commonprefix([each[before:][::-1] for each in forms]))
    first, cut = max(before - CONTEXT, 0), max(after - CONTEXT, 0)
    return [(each[first].start(), each[-1 - cut].end()) for each in words]


def encode(tokenizer: Tokenizer, case: Case) -> tuple[list[int], list[int]]:
    """Return the ids and roles of the pieces: the sentence, the preferred option, the other."""
    readings = case.ambiguity.readings
    options = [reading.paraphrase or "" for reading in readings]
    texts, windows = [case.text, *options], [(0, len(case.text)), *_windows(options)]
    marks = [case.ambiguity.marks, *(reading.marks for reading in readings)]
    ids, roles = [_START], [0]
    for part, (text, (start, end), spans) in enumerate(zip(texts, windows, marks, strict=True)):
        pieces = tokenizer.encode(text[start:end], add_special_tokens=False)
        ids += [*pieces.ids[:MAX_PIECES], _END]
        for _, last in pieces.offsets[:MAX_PIECES]:
            roles.append(2 * part + any(left < start + last <= right for left, right in spans))
        roles.append(2 * part)
    return ids, roles
