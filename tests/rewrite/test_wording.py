"""What the strategies write, or decline to write, for sentences as the real parser reads them."""

import pytest

from ambigen.analysis import Analyzer
from ambigen.parser.tokenize import tokenize


@pytest.fixture(scope="module")
def explain():
    with Analyzer() as analyzer:
        yield lambda text: analyzer.explain(tokenize(text)).ambiguities


@pytest.mark.parametrize(
    "text, ending",
    [
        (
            "They built a road to the park, the current home of the club.",
            "park is the current home of the club.",
        ),
        (
            "It is a copy of the design used from 1956 to 1961.",
            "design was used from 1956 to 1961.",
        ),
        (
            "Kemp was a critic of association football, known as soccer.",
            ". Association football was known as soccer.",
        ),
        ("They bought Ohio's largest maker of glass, which was sold.", ". The maker was sold."),
        ("Reiter was a teammate of Pierce, a former star.", ". Reiter was a former star."),
        (
            "Version 2.2.0 included a map editor, termed Civworld.",
            ". Version 2.2.0 was termed Civworld.",
        ),
    ],
)
def test_a_second_sentence_has_the_right_tense_and_subject(explain, text, ending):
    written = [reading.paraphrase or "" for found in explain(text) for reading in found.readings]
    assert any(each.endswith(ending) for each in written), written


@pytest.mark.parametrize(
    "text, reason",
    [
        ("He was fired and replaced by the owner.", "the events would change their order"),
        ("There was a gym and various rooms used for prayer.", "the verb agrees with the first"),
        ("He built large gardens and castles that drew crowds.", "may belong to it alone"),
        ("She compared plans for war with plans for peace, which came later.", "two nouns have"),
        ("They are models of the art that followed.", "says nothing apart from its noun"),
        ("It is a harp with the strings set at an angle.", "says nothing apart"),
        ("Built in 2001, the stadium replaced a field with grass.", "a participle would dangle"),
    ],
)
def test_a_strategy_declines_what_would_mislead(explain, text, reason):
    refusals = [refusal.reason for found in explain(text) for refusal in found.refusals]
    assert any(reason in each for each in refusals), refusals
