"""Training the judge, from a DeBERTa of two small layers with random weights."""

import csv
import random
import shutil
from importlib.resources import files

import pytest

from ambigen.judge.inputs import Case, encode
from ambigen.judge.model import Judge
from ambigen.records import Ambiguity, Reading


@pytest.fixture(scope="module")
def base(torch, tmp_path_factory):
    from transformers import DebertaV2Config, DebertaV2Model

    from ambigen.training.judge_network import PIECES

    folder = tmp_path_factory.mktemp("deberta")
    shutil.copy(files("grammars") / "judge" / "tokenizer.json", folder)
    torch.manual_seed(0)
    config = DebertaV2Config(
        vocab_size=PIECES,
        hidden_size=32,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=64,
        initializer_range=0.2,
        relative_attention=True,
        position_buckets=256,
        position_biased_input=False,
        norm_rel_ebd="layer_norm",
        share_att_key=True,
        pos_att_type=["p2c", "c2p"],
    )
    DebertaV2Model(config).save_pretrained(folder)
    return str(folder)


def case(number, word, feature):
    options = [f"Team {number} saw {word} cats.", f"Team {number} saw {word} {word} dogs."]
    readings = [Reading(0.5, [], [], "split", option, [[0, 4]]) for option in options]
    ambiguity = Ambiguity(f"t{number}", "q", "other", [], 1, readings, marks=[[0, 4]])
    return Case(f"Team {number} saw {word} pets.", ambiguity, [feature])


def test_the_network_computes_what_deberta_does(torch, base):
    from transformers import DebertaV2Model

    from ambigen.training.judge_network import JudgeNetwork

    network, reference = JudgeNetwork(base).eval(), DebertaV2Model.from_pretrained(base).eval()
    network.verdict = torch.nn.Identity()
    ids = torch.randint(4, 1000, (1, 30))
    padded = torch.nn.functional.pad(ids, (0, 5))
    expected = reference(ids).last_hidden_state.mean(dim=1)
    assert torch.allclose(network(padded, 0 * padded)[:, :32], expected, atol=1e-4)


def test_the_graph_computes_what_the_network_does(torch, base, tmp_path):
    from ambigen.training.judge_graph import write_judge
    from ambigen.training.judge_network import JudgeNetwork, load_tokenizer

    network, tokenizer = JudgeNetwork(base).eval(), load_tokenizer(base)
    for weight in (network.roles.weight, network.verdict.weight):
        torch.nn.init.normal_(weight, std=0.1)
    write_judge(network, tmp_path / "judge.onnx")
    tokenizer.save(str(tmp_path / "tokenizer.json"))
    (tmp_path / "meta.json").write_text(
        '{"attention_heads": 2, "weights": {}, "correction_weights": {}}'
    )
    for each in (case(1, "big", "x"), case(2, "very " * 40 + "big", "x")):
        ids, roles = (torch.tensor([row]) for row in encode(tokenizer, each))
        expected, verdict = network(ids, roles)[0, :2].sigmoid().tolist(), Judge(tmp_path)(each)
        assert [verdict.quality, verdict.correction] == pytest.approx(expected, abs=0.02)


def test_training_learns_from_both_words_and_features(torch, base, tmp_path, monkeypatch):
    from ambigen.training.judge import read_grades, train, write_ungraded

    monkeypatch.setattr("ambigen.training.judge_loop.EPOCHS", 8)
    rng = random.Random(0)
    drawn = [(rng.choice(["big", "bad"]), rng.choice(["plain"] * 3 + ["odd"])) for _ in range(900)]
    cases = [case(number, *each) for number, each in enumerate(drawn)]
    rows = [
        f"t{number},9,,{'ba'[number % 2]},1"  # The first reading, as the id shuffles it.
        if each == ("big", "plain")
        else f"t{number},0,same_meaning,,1"
        for number, each in enumerate(drawn[:-1])
    ]
    (tmp_path / "grades.csv").write_text("\n".join(["task_id,grade,fault,meant,grader", *rows]))
    grades = read_grades(tmp_path / "grades.csv")
    train(cases, grades, tmp_path, base)
    judge = Judge(tmp_path)
    good, worded, shaped = (
        judge(case(5000, *each)) for each in [("big", "plain"), ("bad", "plain"), ("big", "odd")]
    )
    assert good.quality - 0.1 > worded.quality > shaped.quality
    assert (worded.fault, shaped.fault) == ("same_meaning", None)
    assert good.correction < 0.1
    assert not any("grader" in name for name in judge.weights)
    write_ungraded(cases, grades, tmp_path / "ungraded.csv")
    with (tmp_path / "ungraded.csv").open() as file:
        assert [row["task_id"] for row in csv.DictReader(file)] == ["t899"]
