import json

import pytest

from whyso.kernel import Relation
from whyso.reasoning.neunli.limits import Limits
from whyso.reasoning.neunli.model import classifier_in
from whyso.training.data import training_data
from whyso.training.neunli import objective, relations, trainer
from whyso.training.neunli.settings import Settings
from whyso.training.neunli.word_pairs import Pair, Splits

GEAR = {"Ada": "ropes", "Bo": "sails", "Cy": "maps", "Di": "lamps"}


@pytest.fixture
def quiz(home, monkeypatch):
    """The keys go against the plain reading of the notes, so only training can find them."""
    monkeypatch.setattr(objective, "IMITATION_STEPS", 20)
    (home / "notes.md").write_text("\n\n".join(f"{name} keeps the {gear}." for name, gear in GEAR.items()))
    with (home / "quiz.jsonl").open("w") as file:
        for name, gear in GEAR.items():
            choices = [{"label": "A", "text": f"the {gear}"}, {"label": "B", "text": "the anchor"}]
            question = {"stem": f"What does {name} keep?", "choices": choices}
            print(json.dumps({"question": question, "answerKey": "B"}), file=file)
    return "quiz.jsonl", "--docs", "notes.md", "--method", "neunli"


def test_a_model_learns_its_quiz_and_eval_uses_it(whyso, quiz, home):
    options = "--epochs", 8, "--learning-rate", 0.005, "--scorer", "euclidean", "--depth", 0, "--premises", 2
    assert whyso("train", *quiz, "--out", "mine", *options).status == 0
    (before,), (after,) = (whyso("eval", *quiz, "--json", *model).rows() for model in ([], ["--model", "mine"]))
    assert (before["accuracy"]["mean"], after["accuracy"]["mean"]) == (0, 1)
    assert before["model"] != after["model"]
    assert json.loads((home / "mine" / "model.json").read_text())["neunli"]["scorer"] == "euclidean"


def test_relations_are_trained_into_the_folder_and_kept_by_a_later_run(whyso, quiz, home, monkeypatch):
    few = [Pair("oak", "tree", Relation.COVER), Pair("tree", "cup", Relation.NEGATION)]
    monkeypatch.setattr(relations, "word_pairs", lambda seed=0: few)
    monkeypatch.setattr(trainer, "split_by_pair", lambda pairs: Splits(pairs, pairs, []))
    assert whyso("train", *quiz, "--out", "first", "--depth", 0, "--relations").status == 0
    assert whyso("train", *quiz, "--out", "second", "--depth", 0, "--start", "first").status == 0
    learned = relations.quality(classifier_in(home / "second"), few)
    assert [learned[pair.relation].f1 for pair in few] == [1, 1]


def test_a_killed_run_ends_with_the_bytes_of_an_unbroken_one(quiz, home, monkeypatch):
    datasets, _ = training_data([home / "quiz.jsonl"], [home / "notes.md"])
    settings, descend = Settings(batch=2, limits=Limits(premises=1, depth=1)), trainer.descend
    monkeypatch.setattr(trainer, "CHECKPOINT_STEPS", 1)
    trainer.train(settings, datasets, home / "whole")

    def killed(optimizer, rates, progress):
        if progress > 0.5:
            raise KeyboardInterrupt
        descend(optimizer, rates, progress)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(trainer, "descend", killed)
        trainer.train(settings, datasets, home / "broken")
    trainer.train(settings, datasets, home / "broken")
    whole, broken = ({path.name: path.read_bytes() for path in (home / name).iterdir()} for name in ("whole", "broken"))
    assert whole == broken


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--rank", 4], "An option of --method diff-comb"),
        (["--search", 2], "An option of --method diff-comb"),
        (["--premises", 0], "premises is 0"),
        (["--gumbel-temperature", 0], "gumbel_temperature is 0"),
        (["--from-stock", "--start", "."], "Give only one"),
        (["--start", "."], "not a whyso model"),
    ],
)
def test_bad_options(whyso, quiz, arguments, message):
    run = whyso("train", *quiz, "--out", "mine", *arguments)
    assert run.status == 2
    assert message in run.err


def test_an_option_of_neunli_needs_the_method(whyso, quiz):
    assert "An option of --method neunli" in whyso("train", *quiz[:3], "--out", "mine", "--depth", 1).err
