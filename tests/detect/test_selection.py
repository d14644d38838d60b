import pytest

from ambigen.detect import possible, reasons
from ambigen.detect.selection import doubt, why_covered, why_not_ask
from tests.fixed_parses import DRAWINGS, DRIVER, HAT, LASER, TEETH, contest

LEAD = (
    "They/PRP/2/nsubj built/VBD/0/root a/DT/4/det lead/NN/2/obj/abstract in/IN/7/case/p.Time "
    "the/DT/7/det half/NN/2/obl/time ././2/punct"
)
GOAL = LEAD.replace("in/IN/7/case/p.Time", "with/IN/7/case").replace(
    "half/NN/2/obl/time", "goal/NN/2/obl"
)


def reason(found, selection="strict"):
    barred = possible.why_impossible(found) or why_not_ask(found, selection)
    return barred or doubt(found, [found])


@pytest.mark.parametrize(
    "ambiguity",
    [(LASER, 7, 4, "nmod"), (TEETH, 3), (DRAWINGS, 7, 3), (DRIVER, 9, 4), (HAT, 6, 3, "advcl")],
)
def test_textbook_ambiguities_are_asked(ambiguity):
    assert reason(contest(*ambiguity)) is None


@pytest.mark.parametrize(
    "ambiguity, expected",
    [
        ((LEAD, 7, 4, "nmod"), reasons.ONE_MEANING),
        ((DRIVER.replace("driver/NN", "drivers/NNS"), 9, 4), possible.AGREEMENT),
        (
            (DRIVER.replace("driver/NN/2/obj/person", "car/NN/2/obj/object"), 9, 4),
            possible.AGREEMENT,
        ),
        ((LASER.replace("stopped", "compared"), 7, 4, "nmod"), reasons.DEMANDED),
        ((TEETH.replace("broken", "other"), 3), reasons.ONE_MEANING),
        ((TEETH.replace("found/VBD", "finding/VBG"), 3), reasons.FRAGMENT),
    ],
)
def test_what_is_not_worth_asking_gets_its_reason(ambiguity, expected):
    assert reason(contest(*ambiguity)) == expected


def test_a_doubtful_shape_is_left_to_the_judge():
    found = contest(GOAL, 7, 4, "nmod")
    assert (why_not_ask(found, "strict"), doubt(found, [found])) == (None, reasons.DOUBTFUL)


def test_a_batch_leaves_an_improbable_rival():
    found = contest(LASER, 7, 4, "nmod", probability=5e-4)
    assert (reason(found), reason(found, "broad")) == (reasons.IMPROBABLE, None)


def test_a_phrase_is_asked_about_once():
    found = contest(LASER, 7, 4, "nmod")
    assert (why_covered(found, []), why_covered(found, [found])) == (None, reasons.COVERED)


def test_nothing_is_conjoined_with_the_middle_of_a_preposition():
    spec = (
        "They/PRP/2/nsubj differ/VBP/0/root in/IN/4/case terms/NNS/2/obl of/IN/6/case "
        "horses/NNS/4/nmod and/CC/8/cc spears/NNS/6/conj ././2/punct"
    )
    assert reason(contest(spec, 8, 4)) == possible.GRAMMAR
    assert reason(contest(spec.replace("terms", "drawings"), 8, 4)) != possible.GRAMMAR


@pytest.mark.parametrize("verb, is_barred", [("stand/VBP", True), ("stood/VBD", False)])
def test_a_plural_verb_needs_the_conjuncts_of_its_subject(verb, is_barred):
    spec = (
        "A/DT/2/det vase/NN/7/nsubj of/IN/4/case lilies/NNS/2/nmod and/CC/6/cc candles/NNS/2/conj "
        f"{verb}/0/root there/RB/7/advmod ././7/punct"
    )
    assert (reason(contest(spec, 6, 4)) == possible.AGREEMENT) == is_barred
