"""From tokenized sentences to analyses: parse, detect, select, rewrite, verify and judge."""

from __future__ import annotations

import hashlib
import logging
from collections import Counter
from collections.abc import Generator, Sequence
from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Self

from ambigen.asking import Asker
from ambigen.detect import filters, selection
from ambigen.detect.detector import detect
from ambigen.engines import open_engine
from ambigen.engines.base import Parse, Parses
from ambigen.errors import AmbigenError
from ambigen.judge.model import Judge, Judges
from ambigen.parser.model import MAX_TOKENS
from ambigen.parser.tokenize import tokenize
from ambigen.records import KINDS, STATUSES, Ambiguity, Analysis, digest
from ambigen.rewrite.strategies import all_strategies
from ambigen.settings import SELECTIONS, Settings
from ambigen.ud import Word, text_of

if TYPE_CHECKING:
    from ambigen.scope.questions import ScopeQuestions

log = logging.getLogger(__name__)
# A sentence's analysis pauses to ask for reparses, so that those of many sentences share batches.
Job = Generator[list[str], list[Parses], Analysis]
_ANALYSIS_CODE = ("detect", "engines", "judge", "lf", "parser", "rewrite", "scope", "verify")


def _require_known(given: Sequence[str], known: Sequence[str], what: str) -> None:
    for name in given:
        if name not in known:
            raise AmbigenError(f"there is no {what} {name!r}; choose from {', '.join(known)}")


class Analyzer:
    """Finds and paraphrases ambiguities. A sentence's result never depends on its batch."""

    def __init__(self, settings: Settings | None = None, judge: Judges | None = None) -> None:
        self.settings = settings = settings or Settings()
        strategies = all_strategies()
        _require_known(settings.kinds, KINDS, "kind")
        _require_known(settings.strategies or (), list(strategies), "strategy")
        _require_known([settings.selection], SELECTIONS, "selection")
        self.asks_scope = "quantifier_scope" in settings.kinds
        self.judge = judge or Judge()
        self.engine = open_engine(settings)
        realizable = self.engine.strategies or frozenset(strategies)
        if unable := sorted(set(settings.strategies or ()) - realizable):
            self.close()
            raise AmbigenError(f"the {settings.engine} engine cannot realize {', '.join(unable)}")
        wanted = settings.strategies or realizable
        self.strategies = {name: rule for name, rule in strategies.items() if name in wanted}
        self._asker = Asker(settings, self.engine, self.strategies, self.judge)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.engine.close()

    @cached_property
    def scope(self) -> ScopeQuestions:
        from ambigen.scope.questions import ScopeQuestions  # Slow to import, and seldom needed.

        return ScopeQuestions(self.settings.scope_model)

    @cached_property
    def fingerprint(self) -> str:
        """Changes with anything that could change a result: code, models or settings."""
        package, code = Path(__file__).parent, hashlib.sha256()
        modules = [path for name in _ANALYSIS_CODE for path in (package / name).rglob("*.py")]
        for path in sorted([*package.glob("*.py"), *modules]):
            code.update(path.read_bytes())
        settings = self.settings
        chosen = [settings.engine, settings.n_best, sorted(settings.kinds), settings.selection]
        chosen.append(float(settings.least_quality))
        scope = self.asks_scope and self.scope.fingerprint
        models = [self.engine.fingerprint, self.judge.fingerprint, scope]
        libraries = [version(name) for name in ("lemminflect", "onnxruntime", "tokenizers")]
        return digest(code.hexdigest(), chosen, sorted(self.strategies), models, libraries)

    def analyze(self, sentences: Sequence[Sequence[Word]]) -> list[Analysis]:
        """Return what a batch would ask about each sentence. One that fails ends only itself."""
        return self._run(sentences, explain=False)

    def explain(self, tokens: Sequence[Word]) -> Analysis:
        """Return every grammatical rival, with why a batch withholds it and what was refused."""
        if not 0 < len(tokens) <= MAX_TOKENS:
            raise AmbigenError(f"a sentence needs 1 to {MAX_TOKENS} tokens, not {len(tokens)}")
        return self._run([tokens], explain=True)[0]

    def _parse(
        self, sentences: Sequence[Sequence[Word]], n_best: int, floor: float
    ) -> list[Parses | Exception]:
        """Parse in one batch or, should that fail, one by one to find the culprit."""
        try:
            return list(self.engine.parse(sentences, n_best, floor))
        except Exception as error:
            if len(sentences) == 1:
                return [error]
        return [self._parse([tokens], n_best, floor)[0] for tokens in sentences]

    def _run(self, sentences: Sequence[Sequence[Word]], explain: bool) -> list[Analysis]:
        floor = 0.0 if explain else selection.FLOORS[self.settings.selection]
        parsed = self._parse(sentences, self.settings.n_best, floor)
        jobs = {
            n: self._job(parses, explain)
            for n, parses in enumerate(parsed)
            if isinstance(parses, Parses)
        }
        results = {
            n: _failed(sentences[n], e) for n, e in enumerate(parsed) if isinstance(e, Exception)
        }
        replies: dict[int, list[Parses]] = {}
        while jobs:
            asked: dict[int, list[str]] = {}
            for number, job in list(jobs.items()):
                try:
                    asked[number] = job.send(replies[number]) if number in replies else next(job)
                    continue
                except StopIteration as done:
                    results[number] = done.value
                except Exception as error:
                    results[number] = _failed(sentences[number], error)
                del jobs[number]
            texts = [tokenize(text) for texts in asked.values() for text in texts]
            answers = (
                p if isinstance(p, Parses) else Parses(()) for p in self._parse(texts, 1, 0.0)
            )
            replies = {number: [next(answers) for _ in texts] for number, texts in asked.items()}
        return [results[number] for number in range(len(sentences))]

    def _job(self, parsed: Parses, explain: bool) -> Job:
        text, forms = text_of(parsed.tokens), [token.form for token in parsed.tokens]
        parses = [parse for parse in parsed.parses if not filters.is_broken(parse.lf)]
        if not parses:
            return Analysis(text, forms, "no_parse")
        contests, withheld = detect(parses)
        ambiguities = yield from self._asker.ask(text, contests, parsed.fluency, withheld, explain)
        ambiguities += self._scopes(parses[0], withheld, explain)
        ambiguities.sort(key=lambda a: (STATUSES.index(a.status), a.withheld is not None, -a.value))
        tree = parses[0].tree
        return Analysis(
            text,
            forms,
            status=ambiguities[0].status if ambiguities else "unambiguous",
            ambiguities=ambiguities,
            heads=[word.head for word in tree],
            senses=[
                [position, word.misc["Role"], word.misc["Function"]]
                for position, word in enumerate(tree, 1)
                if "Role" in word.misc
            ],
            withheld=dict(sorted(withheld.items())),
        )

    def _scopes(self, best: Parse, withheld: Counter[str], explain: bool) -> list[Ambiguity]:
        if not self.asks_scope and not (explain and self.settings.kinds == Settings().kinds):
            return []
        found = self.scope.find(best, lambda sentences: self.engine.parse(sentences, 1))
        for ambiguity in found:
            if not self.asks_scope and not ambiguity.withheld:
                ambiguity.withheld = "scope is asked only with --kinds quantifier_scope"
            if ambiguity.withheld:
                withheld[ambiguity.withheld] += 1
        return [ambiguity for ambiguity in found if explain or not ambiguity.withheld]


def _failed(tokens: Sequence[Word], error: Exception) -> Analysis:
    log.debug("failed on %r", text_of(tokens), exc_info=error)
    message = f"{type(error).__name__}: {error}"
    return Analysis(text_of(tokens), [token.form for token in tokens], "failed", error=message)
