"""The shipped judge, and what a batch makes of its verdicts."""

from dataclasses import asdict, replace

import pytest

from ambigen.analysis import Analyzer
from ambigen.detect import reasons
from ambigen.errors import AmbigenError
from ambigen.judge.model import FAULTS, Judge, Verdict
from ambigen.parser.tokenize import tokenize
from ambigen.records import Ambiguity
from ambigen.settings import MIN_QUALITY, Settings

FERNS = "The quarry has yielded giant ferns and beetles."
GOOD = [
    FERNS,
    "The students examined the skull with a lens.",
    "Diggers uncovered the nest of a turtle, which was tiny.",
]
BAD = [
    "The hosts built a big lead in the first half.",
    "Historians link those disasters to the revolution.",
    "The town has an amateur hockey league.",
]


class Fixed:
    """Gives every task one verdict, and keeps what it was shown."""

    fingerprint = ""

    def __init__(self, verdict):
        self.verdict, self.cases = verdict, []

    def ceiling(self, features):
        return 1.0

    def __call__(self, case):
        self.cases.append(case)
        return self.verdict


def analyze(text, judge=None, **settings):
    with Analyzer(Settings(**settings), judge) as analyzer:
        return analyzer.analyze([tokenize(text)])[0]


def test_the_guides_good_tasks_are_asked_and_its_bad_ones_are_not():
    with Analyzer(Settings(selection="broad")) as analyzer:
        analyses = analyzer.analyze([tokenize(text) for text in GOOD + BAD])
    assert [each.status == "two_sided" for each in analyses] == [True] * 3 + [False] * 3


def test_the_judge_reads_the_options_and_not_only_the_features():
    shown = Fixed(Verdict(1.0))
    analyze(FERNS, shown)
    (case,) = shown.cases
    first, second = case.ambiguity.readings
    garbled = replace(second, paraphrase="The quarry has yielded and giant giant beetles ferns.")
    damaged = replace(case, ambiguity=replace(case.ambiguity, readings=[first, garbled]))
    judge = Judge()
    assert judge(damaged).quality < judge(case).quality


def test_a_hopeless_contest_is_neither_reparsed_nor_read_but_still_explained():
    class Counting(Judge):
        calls = 0

        def __call__(self, case):
            self.calls += 1
            return super().__call__(case)

    judge, tokens = Counting(), tokenize(BAD[0])
    with Analyzer(judge=judge) as analyzer:
        (batch,) = analyzer.analyze([tokens])
        assert (batch.status, judge.calls) == ("unambiguous", 0)
        (explained,) = analyzer.explain(tokens).ambiguities
    assert explained.status == "two_sided" and explained.withheld in batch.withheld


def test_every_doubt_of_the_rules_has_a_weight():
    doubts = (reasons.DEMANDED, reasons.DOUBTFUL, reasons.NAME, reasons.ONE_MEANING)
    doubts += (reasons.PARALLEL, reasons.STRAINED, reasons.UNSURE, None)
    assert {f"doubt {doubt}" for doubt in doubts} <= Judge().weights.keys()


def test_a_middling_task_is_asked_only_by_the_broad_selection():
    judge = Fixed(Verdict(sum(MIN_QUALITY.values()) / 2, "same_meaning"))
    strict, broad = analyze(FERNS, judge), analyze(FERNS, judge, selection="broad")
    assert (strict.status, strict.withheld[FAULTS["same_meaning"]]) == ("unambiguous", 1)
    assert broad.status == "two_sided"


def test_a_least_quality_overrides_the_selections():
    judge = Fixed(Verdict(0.3))
    assert analyze(FERNS, judge, min_quality=0.3).status == "two_sided"
    assert analyze(FERNS, judge, min_quality=0.31).status == "unambiguous"
    with Analyzer() as usual, Analyzer(Settings(min_quality=0.3)) as lenient:
        assert usual.fingerprint != lenient.fingerprint


@pytest.mark.parametrize("value", [-0.1, 80, float("nan")])
def test_a_least_quality_that_is_no_chance_is_refused(value):
    with pytest.raises(AmbigenError, match="from 0 to 1"):
        Settings(min_quality=value)


def test_value_falls_with_quality():
    sure, less = (analyze(FERNS, Fixed(Verdict(q))).ambiguities[0] for q in (1.0, 0.9))
    assert (less.quality, less.value) == (0.9, pytest.approx(0.9 * sure.value, rel=1e-3))


def test_value_rises_with_the_chance_of_a_correction():
    less, more = (analyze(FERNS, Fixed(Verdict(1.0, None, c))).ambiguities[0] for c in (0.1, 0.4))
    assert (more.correction, more.value) == (0.4, pytest.approx(4 * less.value))


def test_the_judge_sees_which_reading_is_meant():
    sense, nonsense = (
        analyze(f"The town sold {pair}.", min_quality=0, kinds="coordination").ambiguities[0]
        for pair in ("old cars and trucks", "frozen peas and trucks")
    )

    def wide(ambiguity):
        is_second = len(ambiguity.readings[1].modifies) == 2
        return ambiguity.correction if is_second else 1 - ambiguity.correction

    assert wide(sense) > 0.5 > wide(nonsense)


def test_a_rival_that_the_judge_refuses_gives_way_to_another():
    class Passes(Fixed):
        def __call__(self, case):
            return Verdict(float(self.verdict in case.ambiguity.readings[1].paraphrase))

    text = "They sold the lid of the box of the clock, which was broken."
    shown = Fixed(Verdict(1.0))
    (best,) = analyze(text, shown, kinds="clause_attachment").ambiguities
    likelier, other = (case.ambiguity.readings[1].paraphrase for case in shown.cases)
    assert best.readings[1].paraphrase == likelier
    (second,) = analyze(text, Passes(other), kinds="clause_attachment").ambiguities
    assert second.readings[1].paraphrase == other


def test_a_record_without_the_judges_estimates_opens():
    record = asdict(analyze(FERNS, Fixed(Verdict(1.0))).ambiguities[0])
    del record["quality"], record["correction"]
    opened = Ambiguity.from_json(record)
    assert (opened.quality, opened.correction) == (None, None)


@pytest.mark.parametrize(
    "qualities, read, chosen",
    [([0.5, 0.88, 0.6], 3, 1), ([0.95], 1, 0), ([0.1], 1, 0), ([0.5, 0.95], 2, 1)],
)
def test_a_middling_pair_competes_with_other_wordings(qualities, read, chosen):
    class InTurn(Fixed):
        def __call__(self, case):
            self.cases.append(case)
            return Verdict(qualities[len(self.cases) - 1])

    judge = InTurn(None)
    (asked,) = analyze(GOOD[1], judge, kinds="pp_attachment", min_quality=0).ambiguities
    assert len({case.ambiguity.task_id for case in judge.cases}) == read
    assert asked.task_id == judge.cases[chosen].ambiguity.task_id
