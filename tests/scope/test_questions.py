import pytest


def options(ambiguity):
    return {reading.scope: reading.paraphrase for reading in ambiguity.readings}


def test_a_universal_over_an_indefinite(scopes):
    text = "Every kid climbed a tree."
    (found,) = scopes(text)
    same = "one and the same tree for every kid"
    assert options(found) == {
        "surface": f"Every kid climbed a tree, but it was not {same}.",
        "inverse": f"Every kid climbed a tree, and it was {same}.",
    }
    first, second = found.readings
    assert (first.scope, found.withheld, found.span) == ("surface", None, [1, 4])
    assert first.probability + second.probability == pytest.approx(1, abs=1e-3)
    assert first.heads == second.heads == [2, 3, 0, 5, 3, 3]
    assert [text[slice(*mark)] for mark in found.marks] == ["Every kid", "a tree"]
    assert second.paraphrase[slice(*second.marks[0])] == f"it was {same}"


@pytest.mark.parametrize(
    ("text", "surface", "inverse"),
    [
        (
            "A guard will stand at every door.",
            "it will be one and the same guard at every door",
            "it will not be one and the same guard at every door",
        ),
        (
            "Every Sunday a priest visits the island.",
            "it is not one and the same priest every Sunday",
            "it is one and the same priest every Sunday",
        ),
        (
            "We all rode a horse.",
            "it was not one and the same horse for all of us",
            "it was one and the same horse for all of us",
        ),
        (
            "A ferry serves all large islands.",
            "it is one and the same ferry for all large islands",
            "it is not one and the same ferry for all large islands",
        ),
        (
            "Every student read a book.",
            "it was not one and the same book for every student",
            "it was one and the same book for every student",
        ),
        (
            "Each of the women speaks two languages.",
            "they are not the very same two languages for all the women",
            "they are the very same two languages for all the women",
        ),
        (
            "One of the coaches attended all the training sessions.",
            "it was one and the same coach for all the training sessions",
            "it was not one and the same coach for all the training sessions",
        ),
        (
            "Someone in this room loves everyone.",
            "it is one and the same person for everyone",
            "it is not one and the same person for everyone",
        ),
        (
            "Two girls carried a piano.",
            "it was not one and the same piano for both girls",
            "it was one and the same piano for both girls",
        ),
        (
            "Three examiners marked six scripts.",
            "there were six scripts for each examiner and more than six in total",
            "there were only six scripts in total for all three examiners",
        ),
        (
            "Every horse doesn't jump the fence.",
            "none of them do",
            "some of them do and some do not",
        ),
        ("All the money was not spent.", "none of it was", "some of it was and some was not"),
    ],
)
def test_each_option_keeps_the_sentence_and_denies_the_other(scopes, text, surface, inverse):
    (found,) = scopes(text)
    assert found.withheld is None
    for scope, sequel in (("surface", surface), ("inverse", inverse)):
        assert options(found)[scope].startswith(text[:-1])
        assert options(found)[scope].lower().endswith(f" {sequel.lower()}.")


def test_a_sentence_with_punctuation_is_followed_by_a_second(scopes):
    (found,) = scopes("On Monday, every kid climbed a tree.")
    assert options(found)["inverse"].endswith("a tree. It was one and the same tree for every kid.")


@pytest.mark.parametrize(
    "text",
    [
        "Every planet has an orbit.",
        "Every child ate a cookie.",
        "A zookeeper feeds twenty monkeys.",
        "Four wheels are on each car.",
        "Every sport requires an investment.",
        "Every diver found a fossil that was broken.",
        "The line carries 250,000 passengers every weekday.",
        "He did not read every book.",
        "A book was placed on every shelf.",
        "Every student read a summary of the plot.",
        "A new film opens every month.",
        "Each voter may choose two candidates.",
        "Ten pilots died during four flights.",
        "In some towns, all shops open late.",
        "Some farmers shear all their lambs.",
        "The clerk merged all the lists into one file.",
        "All the members come from two towns.",
        "A blue whale drinks milk every day.",
        "All conductors exhibit a weak response.",
        "All stars lose some of their planets.",
        "Three countries have attended every meeting: Chile, Peru and Cuba.",
        "Each member serves a five-year term.",
        "Each player wore a badge.",
        "Some printers accept every format.",
        "A child was born amid all the usual signs.",
        "Every wall needs some paint.",
        "They host a party every summer.",
        "Four parties won a combined 11 seats.",
        "A teacher can correct every error.",
        "Two players form a side.",
        "Every worker carries two bricks at a time.",
        "All models use a small battery.",
        "She won three medals in all the races.",
    ],
)
def test_a_pair_with_one_sensible_scoping_is_explained_but_not_asked(scopes, text):
    (found,) = scopes(text)
    assert (found.status, found.withheld) == ("two_sided", "only one scoping is plausible")


@pytest.mark.parametrize(
    "text",
    [
        "No student read every book.",
        "Did every kid climb a tree?",
        "The plan is to send a guide to every group.",
        "If every kid climbed a tree, the teacher would leave.",
        "Every kid climbed a tree or a wall.",
        "Almost every kid climbed a tree.",
        "Every third worker is not married.",
        "All the luggage might not fit.",
        "Each arrow leads from a dot to another dot.",
    ],
)
def test_a_pair_that_cannot_be_worded_well_is_declined(scopes, text):
    found = scopes(text)[0]
    assert (found.status, found.task_id) == ("no_paraphrase", None)
    assert {refusal.reason for refusal in found.refusals} == {found.withheld}


@pytest.mark.parametrize(
    "text",
    [
        "Every kid climbed a different tree.",
        "Every kid greeted each guest.",
        "A kid climbed a tree.",
        "Every kid is a climber.",
        "Every kid waited for an hour.",
        "Each train cost five yen.",
        "Each shirt shrank by two sizes.",
        "In each group, the top six teams qualify.",
        "One ticket per person was sold.",
        "Not every kid climbed.",
        "The island has 35 farms and one school.",
        "Every kid climbed two trees: an oak and an elm.",
    ],
)
def test_wording_that_settles_the_scope_leaves_no_ambiguity(scopes, text):
    assert scopes(text) == []


def test_a_batch_asks_one_scope_question_of_a_sentence(scopes):
    found = scopes("Every teacher showed a film to two classes.")
    assert len(found) > 1
    assert [ambiguity.withheld is None for ambiguity in found].count(True) == 1


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Between two and five students graduate each year.", "a number is a range"),
        ("Each book quotes one or more poems.", "a number is a range"),
        ("Each side of the box touches one side of the tray.", "a phrase cannot be named again"),
    ],
)
def test_what_a_sequel_cannot_repeat_gets_no_paraphrase(scopes, text, reason):
    (found,) = scopes(text)
    assert (found.withheld, found.status) == (reason, "no_paraphrase")


def test_a_sequel_does_not_capitalize_the_word_that_opened_the_sentence(scopes):
    (found,) = scopes("Visitors are each met by a guide.")
    assert options(found)["inverse"].endswith("guide for all the visitors.")
