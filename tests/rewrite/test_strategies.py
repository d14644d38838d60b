import pytest

from ambigen.rewrite.candidate import Declined
from tests.fixed_parses import DRAWINGS, DRIVER, HAT, LASER, TEETH, contest, paraphrases

HISTORY = (
    "She/PRP/2/nsubj met/VBD/0/root an/DT/6/det ancient/JJ/5/amod history/NN/6/compound "
    "teacher/NN/2/obj/person ././2/punct"
)
CHOICE = (
    "She/PRP/2/nsubj holds/VBZ/0/root books/NNS/2/obj or/CC/5/cc pens/NNS/3/conj and/CC/7/cc "
    "bags/NNS/3/conj ././2/punct"
)
CLUB = (
    "Ann/NNP/2/nsubj/person led/VBD/0/root a/DT/4/det club/NN/2/obj/organization that/WDT/6/nsubj "
    "won/VBD/4/acl:relcl and/CC/8/cc left/VBD/6/conj ././2/punct"
)
THIRD = (
    "Ohio/NNP/2/nsubj/organization beat/VBD/0/root Iowa/NNP/2/obj/organization ,/,/5/punct "
    "finishing/VBG/2/advcl third/JJ/5/xcomp ././2/punct"
)


@pytest.mark.parametrize(
    "strategy, ambiguity, first, second",
    [
        ("reversal", (LASER, 7, 4, "nmod"), "With the laser, he stopped the monster.", None),
        (
            "passive",
            (LASER, 7, 4, "nmod"),
            "The monster was stopped with the laser by him.",
            "The monster with the laser was stopped by him.",
        ),
        (
            "cleft",
            (LASER, 7, 4, "nmod"),
            "The monster was what he stopped with the laser.",
            "The monster with the laser was what he stopped.",
        ),
        (
            "preposition_sense",
            (LASER, 7, 4, "nmod"),
            "He stopped the monster by using the laser.",
            None,
        ),
        (
            "coordination",
            (TEETH, 3),
            "They found claws and broken teeth.",
            "They found broken claws and broken teeth.",
        ),
        ("coordination", (DRAWINGS, 7, 3), None, "It holds spears and drawings of horses."),
        (
            "repeated_head",
            (DRAWINGS, 7, 3),
            "It holds drawings of horses and drawings of spears.",
            None,
        ),
        (
            "explicit_clause",
            (HAT, 6, 3, "advcl"),
            "The girl leaves the boy who is wearing a hat.",
            "While wearing a hat, the girl leaves the boy.",
        ),
        (
            "split",
            (DRIVER, 9, 4),
            "She met the driver of the chief. The chief smokes.",
            "She met the driver of the chief. The driver smokes.",
        ),
        (
            "split",
            (THIRD, 5, 3, "acl"),
            "Ohio beat Iowa. Ohio finished third.",
            "Ohio beat Iowa. Iowa finished third.",
        ),
        (
            "unpacked_noun",
            (HISTORY, 4, 6),
            "She met a teacher of ancient history.",
            "She met a history teacher who was ancient.",
        ),
        (
            "correlative",
            (CHOICE, 7, 5),
            "She holds bags and either books or pens.",
            "She holds books or both pens and bags.",
        ),
        (
            "repeated_subject",
            (CLUB, 8, 2),
            "Ann led a club that won and that left.",
            "Ann led a club that won, and Ann left.",
        ),
    ],
)
def test_each_reading_gets_its_paraphrase(strategy, ambiguity, first, second):
    for side, expected in zip(contest(*ambiguity).sides, (first, second), strict=True):
        written = paraphrases(side, strategy)
        assert expected in written if expected else written == []


def clause(subject, verb, obj):
    return (
        f"{subject}/2/nsubj {verb}/0/root {obj}/2/obj/object with/IN/5/case/p.Instrument "
        "tools/NNS/2/obl/object ././2/punct"
    )


@pytest.mark.parametrize(
    "subject, verb, obj, expected",
    [
        ("They/PRP", "broke/VBD", "eggs/NNS", "Eggs were broken with tools by them."),
        ("She/PRP", "takes/VBZ", "bones/NNS", "Bones are taken with tools by her."),
        ("I/PRP", "cut/VBP", "wood/NN", "Wood is cut with tools by me."),
        ("Workers/NNS", "dug/VBD", "sand/NN", "Sand was dug with tools by workers."),
        ("Marsh/NNP", "labelled/VBD", "bones/NNS", "Bones were labelled with tools by Marsh."),
    ],
)
def test_the_passive_inflects_what_it_moves(subject, verb, obj, expected):
    side = contest(clause(subject, verb, obj), 5, 3, "nmod").preferred
    assert paraphrases(side, "passive")[0] == expected


@pytest.mark.parametrize("verb", ["had/VBD", "weighed/VBD", "resembled/VBD"])
def test_the_passive_declines_verbs_that_have_none(verb):
    side = contest(clause("They/PRP", verb, "eggs/NNS"), 5, 3, "nmod").preferred
    with pytest.raises(Declined, match="no natural passive"):
        paraphrases(side, "passive")


def test_a_swap_mends_the_article():
    spec = (
        "She/PRP/2/nsubj saw/VBD/0/root an/DT/5/det old/JJ/5/amod man/NN/2/obj and/CC/7/cc "
        "boy/NN/5/conj ././2/punct"
    )
    assert paraphrases(contest(spec, 4).preferred, "coordination") == [
        "She saw a boy and an old man."
    ]


def test_a_conjunct_that_refers_back_does_not_go_first():
    spec = (
        "It/PRP/2/nsubj shows/VBZ/0/root drops/NNS/2/obj in/IN/5/case deaths/NNS/3/nmod "
        "and/CC/8/cc corresponding/JJ/8/amod gains/NNS/3/conj ././2/punct"
    )
    with pytest.raises(Declined, match="earlier conjunct"):
        paraphrases(contest(spec, 8, 5).preferred, "coordination")


def test_nothing_is_split_off_under_negation():
    with pytest.raises(Declined, match="negation"):
        paraphrases(contest(DRIVER.replace("the/DT/4", "no/DT/4"), 9, 4).preferred, "split")


def test_a_total_is_not_distributed():
    with pytest.raises(Declined, match="act together"):
        paraphrases(
            contest(DRAWINGS.replace("drawings", "mixtures"), 7, 3).preferred, "repeated_head"
        )


@pytest.mark.parametrize(
    "spec, rival, first, second",
    [
        (
            "Ohio/NNP/2/nsubj/organization beat/VBD/0/root Iowa/NNP/2/obj/organization ,/,/5/punct "
            "causing/VBG/2/advcl joy/NN/5/obj ././2/punct",
            (5, 3, "acl"),
            "Ohio beat Iowa. This caused joy.",
            "Ohio beat Iowa. Iowa caused joy.",
        ),
        (
            "They/PRP/2/nsubj reached/VBD/0/root Ohio/NNP/2/obj/place ,/,/6/punct "
            "which/WDT/6/nsubj pleased/VBD/3/acl:relcl us/PRP/6/obj ././2/punct",
            (6, 2, "advcl:relcl"),
            "They reached Ohio. Ohio pleased us.",
            "They reached Ohio. This pleased us.",
        ),
        (
            "Ann/NNP/4/nsubj/person was/VBD/4/cop a/DT/4/det star/NN/0/root/person at/IN/6/case "
            "Yale/NNP/4/nmod/organization ,/,/8/punct winning/VBG/4/acl races/NNS/8/obj "
            "././4/punct",
            (8, 6),
            "Ann was a star at Yale. Ann won races.",
            "Ann was a star at Yale. Yale won races.",
        ),
        (
            "She/PRP/2/nsubj met/VBD/0/root sons/NNS/2/obj/person of/IN/5/case "
            "Ann/NNP/3/nmod/person and/CC/7/cc Bo/NNP/5/conj/person who/WP/9/nsubj "
            "sang/VBD/3/acl:relcl ././2/punct",
            (9, 5),
            "She met sons of Ann and Bo. The sons sang.",
            "She met sons of Ann and Bo. Ann and Bo sang.",
        ),
    ],
)
def test_a_split_names_a_whole_clause_a_subject_or_a_list(spec, rival, first, second):
    sides = contest(spec, *rival).sides
    assert [paraphrases(side, "split") for side in sides] == [[first], [second]]


def test_both_keeps_a_moved_phrase_from_running_on():
    spec = (
        "It/PRP/2/nsubj bred/VBD/0/root fear/NN/2/obj and/CC/5/cc distrust/NN/3/conj "
        "in/IN/7/case towns/NNS/5/nmod ././2/punct"
    )
    written = paraphrases(contest(spec, 7, 3).preferred, "coordination")
    assert "It bred both distrust in towns and fear." in written


@pytest.mark.parametrize(
    "noun, expected", [("clay/NN/6/compound/substance", "clay"), ("coin/NN/6/compound", "coins")]
)
def test_an_unpacked_noun_is_plural_unless_it_is_a_mass(noun, expected):
    spec = HISTORY.replace("history/NN/6/compound", noun).replace("teacher", "seller")
    written = paraphrases(contest(spec, 4, 6).preferred, "unpacked_noun")
    assert written == [f"She met a seller of ancient {expected}."]


@pytest.mark.parametrize(
    "spec, rival, reason",
    [
        (DRIVER.replace("./.", "?/."), (9, 4), "question"),
        (DRIVER.replace("driver", "kind"), (9, 4), "named again"),
        (
            "Ohio/NNP/2/nsubj beat/VBD/9/ccomp Iowa/NNP/2/obj ,/,/5/punct finishing/VBG/2/advcl "
            "third/JJ/5/xcomp ,/,/9/punct he/PRP/9/nsubj said/VBD/0/root ././9/punct",
            (5, 3, "acl"),
            "what someone said",
        ),
        (
            "She/PRP/2/nsubj wrote/VBD/0/root books/NNS/2/obj ,/,/6/punct including/VBG/6/case "
            "novels/NNS/3/nmod ././2/punct",
            (6, 2, "obl"),
            "includes nothing",
        ),
    ],
)
def test_a_split_declines_where_its_second_sentence_would_not_stand(spec, rival, reason):
    with pytest.raises(Declined, match=reason):
        paraphrases(contest(spec, *rival).other, "split")


def test_a_swap_leaves_no_part_of_a_bare_noun():
    spec = (
        "We/PRP/2/nsubj ate/VBD/0/root much/JJ/2/obj of/IN/6/case the/DT/6/det "
        "supplies/NNS/3/nmod of/IN/8/case eggs/NNS/6/nmod and/CC/10/cc pears/NNS/8/conj ././2/punct"
    )
    with pytest.raises(Declined, match="definite whole"):
        paraphrases(contest(spec, 10, 6).other, "coordination")


def test_a_modifier_is_not_repeated_before_a_pronoun():
    spec = TEETH.replace("claws/NNS", "everything/NN")
    with pytest.raises(Declined, match="pronoun"):
        paraphrases(contest(spec, 3).other, "coordination")


def test_both_sides_of_a_split_have_one_aspect():
    sides = contest(HAT.replace("girl/NN/3/nsubj/person", "robot/NN/3/nsubj"), 6, 3, "advcl").sides
    assert [paraphrases(side, "split") for side in sides] == [
        ["The robot leaves the boy. The boy is wearing a hat."],
        ["The robot leaves the boy. The robot is wearing a hat."],
    ]


def test_a_repeated_preposition_shows_either_partner_in_the_source_order():
    spec = (
        "It/PRP/2/nsubj lies/VBZ/0/root in/IN/4/case works/NNS/2/obl of/IN/6/case "
        "Plato/NNP/4/nmod/person and/CC/8/cc Seneca/NNP/6/conj/person ././2/punct"
    )
    low, high = contest(spec, 8, 4).sides
    assert "It lies in works of Plato and of Seneca." in paraphrases(low, "repeated_head")
    assert paraphrases(high, "repeated_head") == ["It lies in works of Plato and in Seneca."]


def test_a_number_is_not_put_before_another():
    spec = (
        "He/PRP/2/nsubj had/VBD/0/root five/CD/4/nummod tackles/NNS/2/obj and/CC/7/cc "
        "two/CD/7/nummod sacks/NNS/4/conj ././2/punct"
    )
    with pytest.raises(Declined, match="a number of its own"):
        paraphrases(contest(spec, 3).other, "coordination")


def test_more_grades_an_adjective_or_counts_a_noun():
    spec = (
        "She/PRP/2/nsubj drew/VBD/0/root more/RBR/4/advmod detailed/JJ/5/amod "
        "maps/NNS/2/obj/object ././2/punct"
    )
    assert [paraphrases(side, "unpacked_noun") for side in contest(spec, 3, 5, "amod").sides] == [
        ["She drew maps that were more detailed."],
        ["She drew more maps that were detailed."],
    ]


def test_a_participle_after_a_perfect_is_split_off_in_the_past():
    spec = (
        "Ohio/NNP/3/nsubj/organization has/VBZ/3/aux beaten/VBN/0/root "
        "Iowa/NNP/3/obj/organization ,/,/6/punct earning/VBG/3/advcl medals/NNS/6/obj ././3/punct"
    )
    side = contest(spec, 6, 4, "acl").preferred
    assert paraphrases(side, "split") == ["Ohio has beaten Iowa. Ohio earned medals."]


def test_a_swap_does_not_part_a_noun_from_what_may_complete_it():
    spec = (
        "Early/JJ/2/amod feminists/NNS/7/nsubj and/CC/4/cc foes/NNS/2/conj of/IN/6/case "
        "slavery/NN/2/nmod met/VBD/0/root ././7/punct"
    )
    with pytest.raises(Declined, match="to it alone"):
        paraphrases(contest(spec, 1).preferred, "coordination")


def test_more_stays_put_in_a_comparison():
    spec = (
        "She/PRP/2/nsubj drew/VBD/0/root more/RBR/4/advmod detailed/JJ/5/amod "
        "maps/NNS/2/obj/object than/IN/7/case Ann/NNP/2/obl ././2/punct"
    )
    with pytest.raises(Declined, match="than"):
        paraphrases(contest(spec, 3, 5, "amod").preferred, "unpacked_noun")
