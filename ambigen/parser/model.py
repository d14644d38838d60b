"""A model folder, loaded and checked, and the encoder that it holds."""

from __future__ import annotations

import hashlib
import json
import time
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from importlib.resources import files
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from ambigen.errors import AmbigenError
from ambigen.parser.inputs import PieceTokenizer
from ambigen.parser.runtime import open_session
from ambigen.parser.scores import Heads, Scores
from ambigen.ud import Word

FORMAT = 1
FILES = ("meta.json", "vocab.txt", "encoder.onnx", "heads.npz")
MAX_TOKENS = 250
BATCH_PIECES = 256  # Larger batches fall out of the processor's cache and run slower.


def model_folder(folder: str | Path | None) -> Path:
    """Return the shipped model's folder, or check the one given."""
    path = Path(folder) if folder else Path(str(files("grammars") / "parser"))
    for name in FILES:
        if not (path / name).is_file():
            raise AmbigenError(f"{path} is not a model folder: it has no {name}")
    return path


def digest_of(paths: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for path in paths:
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()


class Parser:
    """Tags and parses tokenized sentences on one thread.

    Only sentences with equally many word pieces share a batch, and activations are quantized token
    by token, so no sentence's result depends on another.
    """

    def __init__(self, folder: str | Path | None = None) -> None:
        self.folder = model_folder(folder)
        self.encoder_seconds = 0.0
        threadpool_limits(1, "blas")
        try:
            self.meta = json.loads((self.folder / "meta.json").read_text(encoding="utf-8"))
            if self.meta["format"] != FORMAT:
                raise ValueError(
                    f"its format is {self.meta['format']}, and this version reads {FORMAT}"
                )
            self.tokenizer = PieceTokenizer(self.folder / "vocab.txt")
            with np.load(self.folder / "heads.npz") as weights:
                self.heads = Heads(weights, self.meta["labels"], self.meta["temperature"])
            self._session = open_session(self.folder / "encoder.onnx")
        except Exception as error:  # ONNX Runtime and tokenizers raise plain Exceptions.
            raise AmbigenError(f"cannot load the model in {self.folder}: {error}") from error

    @cached_property
    def fingerprint(self) -> str:
        return digest_of(self.folder / name for name in FILES)

    def score(self, sentences: Sequence[Sequence[Word]]) -> list[Scores]:
        for tokens in sentences:
            if not 0 < len(tokens) <= MAX_TOKENS:
                raise AmbigenError(f"a sentence needs 1 to {MAX_TOKENS} tokens, not {len(tokens)}")
        pieces = [self.tokenizer.encode([word.form for word in tokens]) for tokens in sentences]
        by_length: dict[int, list[int]] = defaultdict(list)
        for number, sentence in enumerate(pieces):
            by_length[len(sentence.ids)].append(number)
        scores: dict[int, Scores] = {}
        for length, numbers in by_length.items():
            size = max(1, BATCH_PIECES // length)
            for start in range(0, len(numbers), size):
                batch = numbers[start : start + size]
                feed = {
                    "ids": np.array([pieces[n].ids for n in batch], np.int64),
                    "shapes": np.array([pieces[n].shapes for n in batch], np.int64),
                    "positions": np.arange(length, dtype=np.int64),
                }
                began = time.perf_counter()
                (encoded,) = self._session.run(None, feed)
                self.encoder_seconds += time.perf_counter() - began
                for n, states in zip(batch, encoded, strict=True):
                    words = (states[pieces[n].first] + states[pieces[n].last]) / 2
                    scores[n] = Scores(sentences[n], words, self.heads)
        return [scores[number] for number in range(len(sentences))]

    def parse(self, sentences: Sequence[Sequence[Word]]) -> list[list[Word]]:
        """Return each sentence's best tree."""
        return [scores.annotate(scores.best_heads) for scores in self.score(sentences)]
