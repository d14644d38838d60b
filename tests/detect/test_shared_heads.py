"""A noun that completes one conjunct or all: "music and dance schools"."""

from dataclasses import replace

import pytest

from ambigen.detect.detector import detect
from ambigen.detect.possible import GRAMMAR, why_impossible
from ambigen.engines.builtin.convert import Conversion
from ambigen.engines.builtin.shared_heads import shared_heads
from ambigen.lf.units import find_units
from ambigen.rewrite.candidate import Declined
from tests.fixed_parses import paraphrases, parse, tree

SHARED = (
    "She/PRP/2/nsubj taught/VBD/0/root in/IN/8/case the/DT/8/det music/NN/8/compound/abstract "
    "and/CC/7/cc dance/NN/5/conj/abstract schools/NNS/2/obl/place ././2/punct"
)
APART = (
    "She/PRP/2/nsubj taught/VBD/0/root in/IN/5/case the/DT/5/det music/NN/2/obl/abstract "
    "and/CC/8/cc dance/NN/8/compound/abstract schools/NNS/5/conj/place ././2/punct"
)


def flipped(words):
    ((_, moves),) = shared_heads(Conversion(words, find_units(words)))
    arcs = [moves.get(p, (word.head, word.deprel)) for p, word in enumerate(words, 1)]
    return [
        replace(w, head=head, deprel=label) for w, (head, label) in zip(words, arcs, strict=True)
    ]


def contest(spec):
    best = tree(spec)
    (found,), _ = detect([parse(best, 0.7), parse(flipped(best), 0.3)])
    return found


def test_each_tree_is_the_rival_of_the_other():
    assert (flipped(tree(SHARED)), flipped(tree(APART))) == (tree(APART), tree(SHARED))


@pytest.mark.parametrize("spec", [SHARED, APART])
def test_the_noun_is_repeated_or_the_conjuncts_swap(spec):
    found = contest(spec)
    wide, narrow = found.by_height
    assert (found.kind, why_impossible(found)) == ("coordination", None)
    assert (wide is found.preferred) == (spec == SHARED)
    assert paraphrases(wide, "repeated_head") == [
        "She taught in the music schools and the dance schools."
    ]
    assert paraphrases(narrow, "coordination") == ["She taught in the dance schools and the music."]


def test_a_bare_singular_for_an_animal_cannot_stand_alone():
    spec = (
        "They/PRP/2/nsubj found/VBD/0/root dinosaur/NN/6/compound/animal and/CC/5/cc "
        "turtle/NN/3/conj/animal remains/NNS/2/obj ././2/punct"
    )
    assert why_impossible(contest(spec)) == GRAMMAR


def test_one_thing_is_not_made_two():
    spec = SHARED.replace("the/DT", "a/DT").replace("schools/NNS", "school/NN")
    with pytest.raises(Declined, match="counted as a whole"):
        paraphrases(contest(spec).preferred, "repeated_head")
