"""On a generated fragment of English, what the kernel accepts is true in every small set model.

The fragment has its own reader, which shares nothing with the kernel.
"""

import random
import re
from collections import Counter
from functools import cache
from itertools import combinations_with_replacement, product

import numpy as np
import pytest

from whyso.documents import read_markdown
from whyso.kernel import Relation, verify
from whyso.kernel.rules import RULES
from whyso.kernel.sentence import RejectedError
from whyso.kernel.tokens import tokenize
from whyso.logic import Prover
from whyso.logic.parsing import parse
from whyso.logic.vocabulary import lexical_link

NOUNS = ["animal", "dog", "poodle"]
PAST = {"bark": "barked", "sleep": "slept"}
# Whether it takes a plural, and its truth from the sizes of the noun's set and of the part that the verb holds of.
DETERMINERS = {
    "every": (False, lambda size, true: true == size),
    "all": (True, lambda size, true: true == size),
    "not every": (False, lambda size, true: true < size),
    "a": (False, lambda size, true: true > 0),
    "some": (True, lambda size, true: true > 0),
    "no": (False, lambda size, true: true == 0),
    "most": (True, lambda size, true: 2 * true > size),
    "at least two": (True, lambda size, true: true >= 2),
    "at most two": (True, lambda size, true: true <= 2),
    "fewer than two": (True, lambda size, true: true < 2),
    "exactly two": (True, lambda size, true: true == 2),
}

# Every model of three things, up to renaming. A thing has a kind, a colour and two habits. Ann, who is outside the
# domain, may have fed it.
THINGS = np.array(list(product(range(len(NOUNS) + 1), *[(0, 1)] * 4)))
MODELS = THINGS[np.array(list(combinations_with_replacement(range(len(THINGS)), 3)))]
KIND, BROWN, BARKED, SLEPT, FED = MODELS[..., 0], *(MODELS[..., column] > 0 for column in range(1, 5))
HABITS = {"bark": BARKED, "barked": BARKED, "sleep": SLEPT, "slept": SLEPT, "ann fed": FED, "ann did not feed": ~FED}
PHRASE = (
    rf"({'|'.join(DETERMINERS)}) (brown )?({'|'.join(NOUNS)})s?(?: that (ann fed|ann did not feed|(?:did not )?\w+))?"
)


def habit(text):
    if match := re.fullmatch(r"(?:did not|never) (\w+(?: or sleep| or slept)?)", text):
        return ~habit(match[1])
    if match := re.fullmatch(r"(.+) (and|or) (.+)", text):
        return (np.logical_and if match[2] == "and" else np.logical_or)(habit(match[1]), habit(match[3]))
    return HABITS[text]


def quantified(match, holds):
    """The truth in each model, and whether the noun has members there."""
    members = (NOUNS.index(match[3]) < KIND) & (BROWN if match[2] else True) & (habit(match[4]) if match[4] else True)
    return DETERMINERS[match[1]][1](members.sum(1), (members & holds).sum(1)), members.any(1)


@cache
def meaning(text):
    """Raises KeyError outside the fragment."""
    text = text.lower().rstrip(".").replace("an animal", "a animal")
    text = text.replace("ann has fed", "ann fed")
    if match := re.fullmatch(r"(?:if|although) (.+), (.+)", text) or re.fullmatch(r"(.+), and (.+)", text):
        (left, some), (right, more) = meaning(match[1]), meaning(match[2])
        return (~left | right if text.startswith("if") else left & right), some & more
    if match := re.fullmatch(r"ann fed ((?:a|every) [\w ]+) (and|or) ((?:a|every) [\w ]+)", text):
        (left, some), (right, more) = meaning(f"ann fed {match[1]}"), meaning(f"ann fed {match[3]}")
        return (left & right if match[2] == "and" else left | right), some & more
    if match := re.fullmatch(rf"ann (?:fed|did not feed) {PHRASE}", text):
        truth, inhabited = quantified(match, FED)
        return truth ^ text.startswith("ann did not"), inhabited
    if match := re.fullmatch(rf"{PHRASE} (.+)", text):
        return quantified(match, habit(match[5]))
    raise KeyError(text)


def phrase(draw, clauses):
    determiner = draw.choice(list(DETERMINERS))
    noun = draw.choice(NOUNS) + "s" * DETERMINERS[determiner][0]
    clause = draw.choice(["", "", *clauses])
    return f"{determiner} {draw.choice(['', 'brown '])}{noun}{clause}".replace("a animal", "an animal")


def clause(draw):
    if draw.random() < 0.15:
        one, other = (f"{draw.choice(['a', 'every'])} {draw.choice(['', 'brown '])}{noun}" for noun in NOUNS[1:])
        return f"Ann {draw.choice(['fed', 'has fed'])} {one} {draw.choice(['and', 'or'])} {other}"
    if draw.random() < 0.3:
        denied, fed = draw.random() < 0.5, phrase(draw, [" that slept", " that did not sleep"])
        return f"Ann did not feed {fed}" if denied and not fed.startswith(("no", "some")) else f"Ann fed {fed}"
    habits = ["barked", "slept", "did not bark", "never barked", "barked and slept", "barked or slept"]
    habits += ["did not bark or sleep", "slept and did not bark"]
    return phrase(draw, [" that Ann fed", " that Ann did not feed"]) + " " + draw.choice(habits)


def sentence(draw):
    text = draw.choice(["{}", "{}", "{}", "if {}, {}", "{}, and {}", "although {}, {}"]).format(
        clause(draw), clause(draw)
    )
    return text[0].upper() + text[1:] + "."


def variant(text, draw):
    """The sentence with one or two words changed at random, soundly or not."""
    groups = [NOUNS, ["every", "a", "no", "not every"], ["all", "some", "most", "at least two", "at most two"]]
    groups += [["barked", "barked or slept", "barked and slept", "did not bark"], ["brown dog", "dog"]]
    groups += [["Ann fed no", "Ann did not feed a", "Ann fed a", "Ann has fed a"]]
    text = text if text.startswith("Ann") else text[0].lower() + text[1:]
    for _ in range(draw.choice([1, 1, 2])):
        present = [(group, old) for group in groups for old in group if re.search(rf"\b{old}s?\b", text)]
        group, old = draw.choice(present)
        text = re.sub(rf"\b{old}(?=s?\b)", draw.choice([new for new in group if new != old]), text, count=1)
    return text[0].upper() + text[1:]


def counterexamples(old, new, relation, assumptions):
    """How many models break a guarantee of the relation, of those in which the assumptions hold."""
    (x, some), (y, more) = meaning(old), meaning(new)
    broken = (relation.entails & x & ~y) | (relation.follows & y & ~x)
    broken |= (relation.excludes & x & y) | (relation.exhausts & ~x & ~y)
    needs_members = relation.excludes or any(text.startswith("There is something") for text in assumptions)
    return int((broken & some & more if needs_members else broken).sum())


def every_step(parsed):
    yield {"rule": "tense", "verb": "fed"}
    for word in parsed.words:
        yield from ({"rule": rule, "at": word.id} for rule in ("drop", "swap", "granted"))
        yield from ({"rule": "negate", "at": word.id, "verb": verb} for verb in (*PAST.values(), "fed"))
        yield from ({"rule": "split", "at": word.id, "keep": [other.id]} for other in parsed.conjuncts(word))
        yield from ({"rule": "value", "at": word.id, "with": new} for new in DETERMINERS if "two" in new)
        for new in DETERMINERS if word.is_noun else ():
            noun = word.text.rstrip("s") + "s" * DETERMINERS[new][0]
            yield {"rule": "quantifier", "at": word.id, "with": new, "noun": noun}
        for noun in NOUNS if word.is_noun else ():
            if link := lexical_link(word.text, noun + "s" * word.is_plural, "n"):
                yield {"rule": "replace", "at": [word.id], "with": link.term, "senses": link.senses}


@pytest.mark.parametrize("seed", range(4))
def test_every_step_that_a_rule_allows_has_the_relation_it_claims(seed):
    draw, checked = random.Random(seed), Counter()
    for text in (sentence(draw) for _ in range(60)):
        parsed = parse(tokenize(text))
        for step in every_step(parsed):
            try:
                done = RULES[step["rule"]](parsed, step, [])
                wrong = counterexamples(text, str(done.sentence), done.relation, done.assumptions)
            except (RejectedError, KeyError):
                continue
            assert not wrong, (text, str(done.sentence), step["rule"], done.relation)
            checked[step["rule"]] += any(done.relation.value)
    assert checked.total() > 200
    assert all(checked[rule] for rule in ("drop", "split", "swap", "granted", "negate", "quantifier", "replace"))


@pytest.mark.parametrize("seed", range(4))
def test_every_accepted_proof_is_true(seed):
    draw, proofs = random.Random(seed), 0
    for _ in range(100):
        text = sentence(draw)
        claim = variant(text, draw)
        attempt = Prover().attempt(claim, read_markdown(text, "fragment").facts)
        for proved, relation in ((attempt.support, Relation.FORWARD), (attempt.refutation, Relation.ALTERNATION)):
            try:
                assert not (proved and counterexamples(text, claim, relation, verify(proved.proof).assumptions)), claim
            except KeyError:
                continue
            proofs += bool(proved)
    assert proofs > 8
