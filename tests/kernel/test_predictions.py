import copy

import pytest

from whyso.kernel import verify

QUOTE = "All animals need water to live."


def step(at, old, new, lexical, polarity, relation, sentence):
    fields = {"lexical": lexical, "polarity": polarity, "relation": relation, "sentence": sentence, "score": 0.8}
    return {"rule": "predicted", "at": at, "old": old, "new": new} | fields


PROOF = {
    "format": 1,
    "hypothesis": "All young dogs need water to survive.",
    "verdict": "supported",
    "premises": [{"source": "notes.md", "quote": QUOTE, "start": 0, "end": len(QUOTE)}],
    "steps": [
        step(1, "young", "", "forward", "downward", "reverse", "All dogs need water to survive."),
        step(1, "dogs", "animals", "forward", "downward", "reverse", "All animals need water to survive."),
        step(5, "survive", "live", "equivalence", "upward", "equivalence", QUOTE),
        {"rule": "opinion", "premises": [0], "by": "scorer", "nearness": 3.0, "model": "judge", "score": 0.9},
    ],
}


def test_predicted_steps_are_opinion_and_read_from_the_quote_to_the_claim():
    found = verify(PROOF)
    assert found.status == "judged"
    assert all(line.opinion for line in found.lines)
    assert [(line.old, line.new) for line in found.lines[1:]] == [
        ("live", "survive"),
        ("animals", "dogs"),
        ("", "young"),
    ]
    assert (found.lines[0].after, found.lines[-1].after) == (QUOTE, PROOF["hypothesis"])


@pytest.mark.parametrize(
    ("number", "change", "reason"),
    [
        (0, {"polarity": "upward", "relation": "forward"}, "does not entail"),
        (0, {"lexical": "equivalence", "relation": "equivalence"}, "can only narrow"),
        (0, {"at": 0, "old": "All"}, "operator"),
        (1, {"at": 2}, "no such word"),
        (1, {"at": -6}, "no such word"),
        (1, {"new": "no animals"}, "one word"),
        (1, {"polarity": "non-monotone"}, "does not entail"),
        (1, {"relation": "equivalence"}, "its relation is"),
        (2, {"lexical": "alternation"}, "does not entail"),
        (2, {"sentence": "All animals need gin."}, "its sentence is"),
        (2, {"lexical": "alike"}, "malformed"),
    ],
)
def test_a_changed_step_is_rejected(number, change, reason):
    proof = copy.deepcopy(PROOF)
    proof["steps"][number] |= change
    found = verify(proof)
    assert found.status == "rejected"
    assert reason in found.reason


def test_predictions_that_reach_the_quote_word_for_word_prove_nothing():
    predicted, quote = PROOF["steps"][:-1], {"rule": "quote", "premises": [0]}
    for steps in (predicted, [quote, *predicted], [*predicted, quote]):
        assert verify(PROOF | {"steps": steps}).status == "rejected"


def test_predictions_cannot_lead_to_a_refutation():
    assert verify(PROOF | {"verdict": "refuted"}).status == "rejected"
