import pytest

from ambigen.detect.detector import detect
from ambigen.detect.futile import why_futile
from ambigen.engines import open_engine
from ambigen.parser.tokenize import tokenize
from ambigen.settings import Settings


@pytest.fixture(scope="module")
def is_withheld():
    engine = open_engine(Settings())

    def check(text, word, head):
        """Whether the contest over `word`, with `head` as one of its heads, is withheld."""
        (parsed,) = engine.parse([tokenize(text)], 25, 0.0)
        contests = [
            contest
            for contest in detect(parsed.parses)[0]
            if contest.preferred.lf[contest.dependent].form == word
            and head in {side.lf[side.head].form for side in contest.sides}
        ]
        assert contests, text
        return all(why_futile(contest) for contest in contests)

    yield check
    engine.close()


@pytest.mark.parametrize(
    "frame, futile, worthwhile, word, head",
    [
        ("She was a {} pastor and poet.", "Dutch", "retired", "{}", "and"),
        ("They kept {} maps and letters.", "certain", "old", "{}", "and"),
        ("It is {} read or cited.", "rarely", "often", "{}", "or"),
        ("They saw snow leopards and {}.", "leopards", "geese", "snow", "and"),
        ("They wore orange shirts and {} shorts.", "blue", "woollen", "orange", "and"),
        ("The {} manager bought team shirts and boots.", "team", "new", "team", "and"),
        ("He sang there, {} left the town in 1831.", "but", "and", "in", "{}"),
        ("He sang there, and {} left the town in 1831.", "she", "soon", "in", "and"),
        ("In May he sang there and {} left the town.", "she", "soon", "in", "and"),
        ("They studied {} skulls and teeth of sharks.", "the", "some", "of", "teeth"),
        ("In {} he fell ill and died in 1897.", "1896", "Paris", "in", "died"),
        ("He met {} in the park.", "Isner", "boys", "in", "met"),
        ("She bought a book {} a map.", "for", "with", "{}", "book"),
        ("He sold a {}, which prompted a ban.", "plan", "dog", "prompted", "sold"),
        ("She went to a {} in Tyler, where she ran.", "school", "race", "ran", "Tyler"),
        ("It was a loss to the Raiders in {}.", "Berkeley", "May", "in", "loss"),
        ("She was a {} hockey player.", "professional", "Canadian", "{}", "hockey"),
        ("He had {} catches for 58 yards and 8 scores.", "six", "long", "scores", "catches"),
        ("She ran for {} yards, setting a record.", "15", "many", "setting", "yards"),
        ("They {} a successor, signing a contract.", "named", "met", "signing", "successor"),
        ("They broke a {} with two kicks.", "record", "window", "with", "{}"),
        ("They have a hall of {}, founded in 1991.", "fame", "statues", "founded", "{}"),
        ("It was debated {} critics quoting Plato.", "with", "by", "quoting", "debated"),
        ("He {} twice and was released by the club.", "scored", "was warned", "by", "and"),
        ("He saw the {} of the papyrus, published in 1830.", "content", "copy", "published", "{}"),
        ("They {} the game with a goal.", "ended", "won", "with", "game"),
        ("They {} troops with supplies.", "sent", "helped", "with", "troops"),
        ("They {} shirts from a college.", "bought", "washed", "from", "shirts"),
        ("The town has {} of halls and galleries.", "hundreds", "pictures", "galleries", "{}"),
        ("Bede {} that the king left after the war.", "says", "announced", "after", "{}"),
        ("They sued in {}, alleging fraud.", "October", "Ohio", "alleging", "{}"),
        ("He gave {} defending the theory.", "lectures", "money to men", "defending", "gave"),
    ],
)
def test_a_word_can_make_a_contest_futile(is_withheld, frame, futile, worthwhile, word, head):
    verdicts = [
        is_withheld(frame.format(each), word.format(each), head.format(each))
        for each in (futile, worthwhile)
    ]
    assert verdicts == [True, False]
