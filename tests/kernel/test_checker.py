"""A valid proof is rejected once anything that it rests on is changed."""

import json
from copy import deepcopy
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from whyso.kernel import Relation, verify
from whyso.kernel.checker import record
from whyso.kernel.rules import RULES
from whyso.kernel.sentence import RejectedError, Sentence, read_words
from whyso.kernel.tokens import tokenize
from whyso.logic.parsing import parse

CASES = [
    ("Some grey squirrels eat nuts.", "Some rodents eat nuts."),
    ("No visitor may bring animals.", "No visitor may bring large dogs."),
    ("A quillet is a kind of marsupial. All marsupials have pouches.", "Every quillet has pouches."),
    ("Ann did not sign a contract.", "Ann signed a long contract."),
    ("The tank holds 67 litres.", "The tank holds 999 litres."),
    ("Marnie is a 1964 film directed by Alfred Hitchcock.", "Alfred Hitchcock directed Marnie."),
    ("The Halden sensor measures distance. It uses a red laser.", "The Halden sensor uses a laser."),
]
JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-2, 12)
    | st.floats()
    | st.text(max_size=6)
    | st.sampled_from(sorted(RULES)),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=6), inner, max_size=3),
    max_leaves=6,
)


@pytest.fixture(scope="module", params=CASES, ids=lambda case: case[1])
def proof(request, proof_of):
    return json.loads(json.dumps(proof_of(*request.param)))


def rule_steps(proof):
    return [place for place, step in enumerate(proof["steps"]) if step["rule"] in RULES]


def with_step(proof, place, **changes):
    changed = deepcopy(proof)
    changed["steps"][place] |= changes
    return changed


def test_it_replays_from_json(proof):
    assert verify(proof).status == "proved"
    assert any("parse" in assumption for assumption in verify(proof).assumptions)


def test_a_changed_quote(proof):
    for place, premise in enumerate(proof["premises"]):
        words = premise["quote"].split()
        for at in range(len(words)):
            changed, quote = deepcopy(proof), " ".join([*words[:at], "never", *words[at + 1 :]])
            changed["premises"][place] |= {"quote": quote, "end": premise["start"] + len(quote)}
            assert not verify(changed)


def test_changed_offsets(proof):
    changed = deepcopy(proof)
    changed["premises"][0]["end"] += 1
    assert "offsets" in verify(changed).reason


def test_a_changed_hypothesis_or_verdict(proof):
    assert not verify(proof | {"hypothesis": "Sometimes " + proof["hypothesis"]})
    for verdict in {"supported", "refuted", "conflicting", "unsettled"} - {proof["verdict"]}:
        assert not verify(proof | {"verdict": verdict})


def test_a_changed_relation_polarity_or_scope(proof):
    for place in rule_steps(proof):
        step = proof["steps"][place]
        changes = [{"relation": relation.label} for relation in Relation if relation.label != step["relation"]]
        changes += [{"scope": [*step["scope"], "not"]}, {"polarity": "sideways"}, {"sentence": "All is well."}]
        for change in changes:
            assert verify(with_step(proof, place, **change)).reason.startswith(f"step {place + 1} ({step['rule']})")


def test_a_missing_or_changed_step(proof):
    for place in rule_steps(proof):
        assert not verify(proof | {"steps": proof["steps"][:place] + proof["steps"][place + 1 :]})
        for rule in RULES.keys() - {proof["steps"][place]["rule"]}:
            assert not verify(with_step(proof, place, rule=rule))


@given(data=st.data())
def test_damage_never_raises(proof, data):
    damaged = node = deepcopy(proof)
    while True:
        key = data.draw(st.sampled_from(sorted(node) if isinstance(node, dict) else range(len(node))))
        if not (node[key] and isinstance(node[key], dict | list) and data.draw(st.integers(0, 4))):
            break
        node = node[key]
    node[key] = data.draw(JSON)
    assert not verify(damaged) or (damaged["hypothesis"], damaged["verdict"]) == (proof["hypothesis"], proof["verdict"])


@given(JSON)
def test_what_is_no_proof_is_rejected(value):
    assert verify(value).status == verify({"proof": value}).status == "rejected"


def test_a_newer_format_is_named(proof):
    assert "newer whyso" in verify(proof | {"format": 2}).reason


def test_a_sense_that_wordnet_does_not_give(proof_of):
    proof = proof_of("All animals need water.", "All dogs need water.")
    (place,) = rule_steps(proof)
    animal, dog = proof["steps"][place]["senses"]
    forged = {"with": "cars", "sentence": "All cars need water.", "senses": [animal, ["car", dog[1]]]}
    assert "nothing relates" in verify(with_step(proof, place, **forged)).reason


def test_a_reading_may_not_lose_or_invent_words(proof_of):
    proof = proof_of("# Vale pump\n\nRuns on petrol.", "Vale pump runs on petrol.")
    assert "heading" in verify(proof).assumptions[0]
    for text in ("Vale pump runs.", "Vale pump never runs on petrol."):
        premises = [proof["premises"][0] | {"text": text}]
        assert "the reading" in verify(proof | {"hypothesis": text, "premises": premises}).reason


@pytest.mark.parametrize(
    ("quote", "operator"),
    [
        ("Ann never ate smoked fish.", "never"),
        ("Ann did not eat smoked fish.", "not"),
        ("No guest ate smoked fish.", "No"),
        ("Ann left without smoked fish.", "without"),
        ("Few guests ate smoked fish.", "Few"),
    ],
)
def test_no_parse_hides_an_operator(quote, operator):
    """Wherever a parse hangs the operator, "smoked" cannot be dropped as if nothing denied it."""
    words = list(parse(tokenize(quote)).words)
    hidden, smoked = (next(word for word in words if word.text == text) for text in (operator, "smoked"))
    for head in words:
        for dep in ("neg", "det", "advmod", "amod", "dep", "punct", "name", "prep", "compound", "mark"):
            for tag in ("RB", "NNP", "DT"):
                forged = [word._replace(head=head.id, dep=dep, tag=tag) if word is hidden else word for word in words]
                try:
                    done = RULES["drop"](Sentence(read_words(forged)), {"at": smoked.id}, [])
                except RejectedError:
                    continue
                assert not done.relation.entails, (head.text, dep, tag, record(done))


def test_proofs_saved_by_earlier_releases_still_replay():
    saved = (Path(__file__).parent / "format_1.jsonl").read_text().splitlines()
    assert {verify(json.loads(line)).status for line in saved} == {"proved"}
