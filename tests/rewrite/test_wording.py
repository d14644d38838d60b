"""What the strategies write, or decline to write, for sentences as the real parser reads them."""

import pytest

from ambigen.analysis import Analyzer
from ambigen.parser.tokenize import tokenize
from ambigen.settings import Settings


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
        ("It is the song of the 1990 World Cup, held in Italy.", "World Cup was held in Italy."),
        ("Ann left the club, having won the cup.", ". Ann had won the cup."),
        ("Ann played in ten games, starting one of them.", ". Ann started one of them."),
        ("It is a profile of a horse's head, with a red mane.", ". The head has a red mane."),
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
        ("Teams carry a maximum of 20 players and two coaches.", "before a number"),
        ("Each man attacked the other in print, seeking fame.", "cannot be named again"),
        ("No team sang songs and left the town in May.", "may share a negation"),
        ("She wrote for and edited a paper in May.", "may share an object"),
        ("It has 16 colleges and schools which teach law.", "may count all the conjuncts"),
        ("Ann's letters to Clark and Lee failed.", "share a possessive"),
        ("He caught a pass and ran 15 yards for a touchdown.", "fits only the last event"),
        ("Ohio fumbled again and Iowa answered with a score.", "fits only the last event"),
        ("Built in 2001, the stadium replaced a field with grass.", "a participle would dangle"),
    ],
)
def test_a_strategy_declines_what_would_mislead(explain, text, reason):
    refusals = [refusal.reason for found in explain(text) for refusal in found.refusals]
    assert any(reason in each for each in refusals), refusals


@pytest.mark.parametrize(
    "text, narrow, wide",
    [
        (
            "She left Ohio and wrote a book in May.",
            "She left Ohio. She wrote a book in May.",
            "She left Ohio in May. She wrote a book in May.",
        ),
        (
            "The old bridge was closed for safety and sold to Leeds in 1950.",
            "The old bridge was closed for safety. The old bridge was sold to Leeds in 1950.",
            "The old bridge was closed for safety in 1950. "
            "The old bridge was sold to Leeds in 1950.",
        ),
        (
            "Ann scored twice and Bo made a save in May.",
            "Ann scored twice. Bo made a save in May.",
            "Ann scored twice in May. Bo made a save in May.",
        ),
    ],
)
def test_two_verbs_get_a_sentence_each_in_their_order(text, narrow, wide):
    with Analyzer(Settings(strategies="separate_events")) as analyzer:
        found = analyzer.explain(tokenize(text)).ambiguities
    assert {narrow, wide} in [{r.paraphrase for r in each.readings} for each in found]


@pytest.mark.parametrize(
    "text, part",
    [
        ("Currents move the seeds, called nuts, to a new home.", "the seeds to a new home. The"),
        ("She tried to stop her father with a crossbow.", "her father, who had a crossbow."),
        ("He may have beaten the others with a crude device.", "who had a crude device."),
        ("He is a retired coach and former player.", "a former player and a retired coach."),
        ("He was the son of a rich banker and sheriff.", "a sheriff and rich banker."),
    ],
)
def test_commas_tenses_and_articles_follow_the_edit(explain, text, part):
    found = explain(text)
    written = [r.paraphrase or "" for each in found for r in each.readings]
    written += [refusal.text or "" for each in found for refusal in each.refusals]
    assert any(part in each for each in written), written
