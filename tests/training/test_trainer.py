import json
from dataclasses import replace

import numpy as np
import pytest
import torch

from whyso import Library
from whyso.errors import InputError, ModelError
from whyso.evaluation.explainer import Explainer
from whyso.evaluation.figures import accuracy, explanation_figures, mean_average_precision
from whyso.models.encoder import Encoder
from whyso.models.hub import MINILM, MPNET
from whyso.models.weights import Weights
from whyso.training import trainer
from whyso.training.data import training_data
from whyso.training.encoder import TrainableEncoder
from whyso.training.objective import DiffComb
from whyso.training.settings import Settings
from whyso.training.tuning import tune

CREW = {"Ada": "ropes", "Bo": "sails", "Cy": "maps", "Di": "lamps", "Ed": "nets", "Flo": "oars", "Gus": "flags"}
ROOMS = ["attic", "cellar", "shed", "hall", "porch", "barn", "loft"]
QUICK = Settings(layers=2, epochs=2, batch=4, learning_rate=5e-3)


@pytest.fixture
def quiz(home):
    """No word joins a person to their gear, so only training can find the gold facts."""
    sentences = [f"The {gear} are in the {room}." for gear, room in zip(CREW.values(), ROOMS, strict=True)]
    (home / "store.md").write_text("\n\n".join(sentences))
    with (home / "quiz.jsonl").open("w") as file:
        for at, name in enumerate(CREW):
            choices = [{"label": label, "text": ROOMS[at - back]} for back, label in enumerate("ABC")]
            question = {"stem": f"Where does {name} work?", "choices": choices}
            print(json.dumps({"question": question, "answerKey": "A", "evidence": sentences[at]}), file=file)
    (dataset,), _ = training_data([home / "quiz.jsonl"], [home / "store.md"])
    return dataset


def predictions_of(model, dataset):
    explainer = Explainer(dataset.facts, model.encoder.encode)
    return explainer.predict(dataset.questions, explainer.retrieve(dataset.questions, 20), model.learned_theta())


@pytest.mark.parametrize("pretrained", [MINILM, MPNET], ids=lambda model: model.name)
def test_a_saved_adapter_gives_the_same_vectors_without_torch(pretrained, tmp_path):
    encoder = TrainableEncoder(pretrained, layers=2, rank=4, dtype=torch.float32)
    texts = ["Fish swim.", "Birds have hollow bones, " * 12, "A", "Fish swim.", "Ice melts when it is heated."]
    stock = encoder.encode(texts)
    torch.manual_seed(0)
    for weight in encoder.parameters():
        if weight.requires_grad:
            weight.data.normal_(0, 0.05)
    encoder.save(tmp_path / "adapter")
    adapted = encoder.encode(texts)
    # The encoder that answers rounds to 8 bits.
    rounding = np.linalg.norm(adapted - Encoder(pretrained, tmp_path / "adapter").encode(texts), axis=1)
    assert rounding.max() < 0.05
    assert (2 * rounding < np.linalg.norm(adapted - stock, axis=1)).all()


def test_the_answer_loss_alone_teaches_the_answers_and_the_library_loads_the_result(quiz, home):
    model = DiffComb(replace(QUICK, epochs=15, explanation_weight=0, retrieval_weight=0))
    assert accuracy(predictions_of(model, quiz)).mean < 0.7
    trainer.train(model, [quiz], home / "model")
    assert all(0 <= value <= 1 for value in Weights.load(home / "model").settings["theta"].values())
    library = Library.from_docs("store.md", method="diff-comb", model=home / "model")
    assert {result.best_guess for result in library.run([replace(q, evidence=None) for q in quiz.questions])} == {"A"}


def test_the_explanation_loss_reaches_the_encoder_only_through_the_solver(quiz):
    quiz = replace(quiz, explanations=dict(zip(quiz.explanations, reversed(quiz.explanations.values()), strict=True)))
    for through_solver in ("explanation", "none"):
        model = DiffComb(replace(QUICK, answer_weight=0, retrieval_weight=0, through_solver=through_solver))
        model.loss(quiz.questions, quiz, Explainer(quiz.facts, model.encoder.encode), 0).backward()
        assert any(weight.grad is not None and weight.grad.any() for weight in model.encoder.parameters()) == (
            through_solver != "none"
        )


@pytest.mark.parametrize("loss", ["explanation_weight", "retrieval_weight"])
def test_either_loss_on_gold_facts_alone_finds_them(quiz, home, loss):
    quiz = replace(
        quiz, questions=tuple(replace(q, options=(replace(q.options[0], text="there"),)) for q in quiz.questions)
    )
    model = DiffComb(
        replace(QUICK, epochs=20, answer_weight=0, **{"explanation_weight": 0, "retrieval_weight": 0, loss: 1})
    )
    assert mean_average_precision(Explainer(quiz.facts, model.encoder.encode), quiz).mean < 0.6
    trainer.train(model, [quiz], home / "model")
    assert explanation_figures(predictions_of(model, quiz), quiz)["precision@1"].mean > 0.8


def test_a_run_that_was_stopped_ends_with_the_same_bytes(quiz, home, monkeypatch):
    def stop_at_step_three(done, *_):
        yield from range(3)
        raise KeyboardInterrupt

    monkeypatch.setattr(trainer, "REFRESH_STEPS", 2)
    trainer.train(DiffComb(QUICK), [quiz], home / "whole")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(trainer, "track", stop_at_step_three)
        trainer.train(DiffComb(QUICK), [quiz], home / "stopped")
    with pytest.raises(InputError, match="other settings or data"):
        trainer.train(DiffComb(replace(QUICK, seed=1)), [quiz], home / "stopped")
    trainer.train(DiffComb(QUICK), [quiz], home / "stopped")
    whole, stopped = (
        {path.name: path.read_bytes() for path in (home / name).iterdir()} for name in ("whole", "stopped")
    )
    assert whole.keys() == {"model.json", "encoder.safetensors"}
    assert stopped == whole

    assert DiffComb(replace(QUICK, start=home / "whole")).learned_theta() != DiffComb(QUICK).learned_theta()
    with pytest.raises(ModelError, match="another encoder, layers or rank"):
        DiffComb(replace(QUICK, start=home / "whole", rank=4))


def test_the_search_keeps_its_trials(quiz, home, capsys):
    first = tune(QUICK, [quiz], quiz, home, trials=2)
    assert "Trial 2 of 2" in capsys.readouterr().err
    assert tune(QUICK, [quiz], quiz, home, trials=2) == first
    assert "Trial" not in capsys.readouterr().err


def test_the_command(quiz, whyso):
    run = whyso("train", "quiz.jsonl", "--docs", "store.md", "--dev", "quiz.jsonl", "--out", "model", "--layers", 1)
    assert run.status == 0
    assert "Epoch 2 of 2: held-out accuracy" in run.err
    asked = whyso(
        "ask", "Where are the maps?", "-o", "barn", "-o", "shed", "--docs", "store.md", "--model", "model", "--json"
    )
    assert asked.rows()[0]["answer"] == "B"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["absent.csv"], "does not exist"),
        (["quiz.jsonl", "--epochs", "0"], "epochs is 0"),
        (["quiz.jsonl", "--encoder", "bert"], "minilm, mpnet"),
        (["quiz.jsonl", "--search", "3"], "needs held-out questions"),
        (["quiz.jsonl", "--start", "nowhere"], "not a whyso model"),
        (["bare.jsonl"], "Name documents with --docs"),
        (["open.txt"], "no question to train on"),
    ],
)
def test_bad_input(quiz, whyso, home, arguments, message):
    (home / "bare.jsonl").write_text((home / "quiz.jsonl").read_text().replace("evidence", "other"))
    (home / "open.txt").write_text("Where are the maps?\n")
    run = whyso("train", *arguments, "--out", "model")
    assert run.status == 2
    assert message in run.err


def test_theta_is_clamped_short_of_selecting_nothing():
    model = DiffComb(QUICK)
    model.theta.data = torch.tensor([2, 0.5, -1, -1, -1, -1, -1])
    model.clamp_theta()
    assert model.theta.tolist() == pytest.approx([1, 0.5, 0, 0, 0, 0, 0.05])
