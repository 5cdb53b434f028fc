import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from whyso.documents import read_markdown
from whyso.kernel import verify
from whyso.logic import Prover
from whyso.logic.parsing import parse
from whyso.logic.sources import lost_quote

LINES = (Path(__file__).parent / "cases.txt").read_text().splitlines()
CASES = [(line[0], *line[2:].replace("\\n", "\n").split(" => ")) for line in LINES if line[:1] in ("+", "-", "0")]
WORDS = sorted({word for _, document, _ in CASES for word in document.split()} | set('():;,"—?|'))


def attempt(document, claim):
    return Prover().attempt(claim, read_markdown(document, "notes.md").facts)


@pytest.mark.parametrize(("verdict", "document", "claim"), CASES)
def test_cases(verdict, document, claim):
    found = attempt(document, claim)
    assert (bool(found.support), bool(found.refutation)) == (verdict == "+", verdict == "-")
    for proved in filter(None, (found.support, found.refutation)):
        assert verify(proved.proof).status == "proved"


def test_threads_find_the_same_proofs():
    documents, claims = zip(*(case[1:] for case in CASES[::8]), strict=True)
    alone = list(map(attempt, documents, claims))
    parse.cache_clear()
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(attempt, documents * 2, claims * 2)) == alone * 2


def test_a_glossary_line_is_cited_as_the_document_has_it():
    (fact,) = read_markdown("# Glossary\n\n- **norm**: rule that a group follows", "notes.md").facts
    proved = Prover().attempt("A rule that a group follows is called a norm.", [fact]).support
    assert proved.facts == (fact,)
    assert lost_quote(proved.proof, lambda _: [fact]) is None
    assert lost_quote(proved.proof, lambda _: read_markdown(fact.quote.replace("*", ""), "notes.md").facts)


def test_a_chain_cites_each_link_and_nothing_else():
    links = ["A dorn is a kind of valve.", "A valve is a kind of fitting."]
    rule = "Every fitting needs a yearly check."
    found = attempt(" ".join(["A tap is a kind of valve.", *links, rule]), "Every dorn needs a yearly check.")
    assert [fact.quote for fact in found.support.facts] == [rule, *reversed(links)]


def test_sources_that_conflict_give_both_sides():
    found = attempt("The museum opened in 1902.\n\nThe museum opened in 1911.", "The museum opened in 1902.")
    assert "1902" in found.support.facts[0].quote and "1911" in found.refutation.facts[0].quote


def test_a_generic_lists_its_assumption():
    found = attempt("Birds fly. Penguins are birds.", "Penguins fly.")
    assert any("unless the documents name an exception" in text for text in verify(found.support.proof).assumptions)


def test_part_of_a_statement_proves_nothing():
    (fact,) = read_markdown("The door is locked.", "notes.md").facts
    assert not Prover().attempt(fact.text, [replace(fact, partial=True)]).support


def test_a_sentence_too_long_to_parse_is_still_quoted():
    text = "The kit contains " + ", ".join(f"part{n}" for n in range(90)) + "."
    fact = replace(read_markdown("A kit.", "notes.md").facts[0], quote=text, text=text, end=len(text))
    assert Prover().attempt(text, [fact]).support
    assert not Prover().attempt("The kit contains part7.", [fact]).support


@pytest.mark.parametrize(
    ("document", "claim", "gap"),
    [
        ("Ann does not like old films.", "Ann does not like films.", ("wrong-way", "old", "", "downward")),
        (
            "A motion needs two-thirds of the members.",
            "A motion needs one-third of the members.",
            ("other-value", "two-thirds", "one-third", "upward"),
        ),
        ("Ann bought a car.", "Ann bought a red car.", ("wrong-way", "", "red", "upward")),
        ("Exactly two men read old books.", "Exactly two men read books.", ("wrong-way", "old", "", "non-monotone")),
        ("She is a former senator.", "She is a senator.", ("wrong-way", "former", "", "non-monotone")),
        ("Critics claim that it leaks.", "It leaks.", ("wrong-way", "Critics claim that", "", "non-monotone")),
        ("Ann did not see that man.", "Ann did not see that tall man.", ("right-way", "", "tall", "downward")),
        ("Ann does not own a flarn.", "Ann does not own a glip.", ("unknown-pair", "flarn", "glip", "downward")),
        ("The road is not wide.", "The road is narrow.", ("wrong-way", "not wide", "narrow", "non-monotone")),
        ("The patient is not alive.", "The patient is dead.", None),
        ("Holt wrote the script.", "Mary Holt wrote the script.", None),
        ("Ann told him, I am coming.", "I am coming, Ann told him.", None),
    ],
)
def test_gaps(document, claim, gap):
    found = attempt(document, claim).gap
    assert (found and (found.kind, found.old, found.new, found.polarity)) == gap


@settings(max_examples=150)
@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=14), st.integers(0, 99))
def test_any_text_is_attempted_without_an_error(words, seed):
    claim = [word for word in words if random.Random(f"{seed}{word}").random() < 0.8]
    found = attempt(" ".join(["The", *words]).replace("\0", ""), " ".join(["The", *claim]))
    assert not found.support or verify(found.support.proof)
