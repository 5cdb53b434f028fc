from dataclasses import replace

import numpy as np
import pytest

from whyso.documents import read_markdown
from whyso.errors import InputError
from whyso.models.weights import Weights
from whyso.reasoning.evidence import gather
from whyso.reasoning.methods import METHODS
from whyso.reasoning.retrieval import nearest_facts, queries_for
from whyso.selection import Requirements, Theta
from whyso.store.knowledge import Knowledge

SHORTLIST = 8
WEIGHTS = Weights.load()
ENCODER = WEIGHTS.encoder()
PUMPS = [f"Pump {number} has a pouch for tools." for number in range(40)]
CHAIN = ["A quillet is a kind of wombat.", "A wombat is a kind of marsupial.", "All marsupials nurse young."]


@pytest.fixture(scope="module")
def knowledge():
    files = {"a.md": PUMPS, "b.md": ["The yard is swept daily.", "Automobiles are forbidden."], "c.md": CHAIN}
    documents = [read_markdown("\n\n".join(sentences), name) for name, sentences in files.items()]
    return Knowledge.of(documents, ENCODER, ((np.inf, SHORTLIST),))


def gathered(claim, knowledge, method="default", **required):
    (query,) = queries_for([claim], [""], ENCODER)
    return gather(query, knowledge, METHODS[method], Theta(**WEIGHTS.settings["theta"]), Requirements(**required))


def texts(found):
    return [fact.text for fact in found.selected + found.others]


def test_links_lead_beyond_the_short_list(knowledge):
    found = texts(gathered("A quillet has a pouch.", knowledge))
    assert set(CHAIN) <= set(found)
    assert len(set(found) - set(CHAIN)) == SHORTLIST - 1


@pytest.mark.parametrize("use", ["b.md", "swept daily", lambda fact: "yard" in fact.text])
def test_a_required_fact_is_found_beyond_the_short_list(knowledge, use):
    assert "b.md" in {fact.source for fact in gathered("Pump 3 has a pouch.", knowledge, use=[use]).selected}


def test_a_required_fact_must_be_in_scope(knowledge):
    with pytest.raises(InputError, match="must use"):
        gathered("Pump 3 has a pouch.", knowledge.only(["a.md"]), use=["swept daily"])


def test_hidden_facts_do_not_use_up_the_short_list(knowledge):
    shown = knowledge.where(lambda fact: fact.source != "a.md" or "39" in fact.text)
    assert nearest_facts("pouch for tools", shown, ENCODER, 1)[0].text == PUMPS[39]


def test_a_short_list_that_takes_in_everything_finds_a_paraphrase(knowledge):
    whole = replace(knowledge, shortlists=((100, 100),))
    assert nearest_facts("no cars allowed", whole, ENCODER, 1)[0].text == "Automobiles are forbidden."
    assert gathered("Cars are banned.", whole) == gathered("Cars are banned.", replace(knowledge, shortlists=()))


def test_the_paper_s_method_compares_every_vector(knowledge):
    assert "Automobiles are forbidden." in texts(gathered("Cars are banned.", knowledge, "diff-comb"))


def test_a_search_may_ask_for_more_than_the_short_list(knowledge):
    assert len(nearest_facts("pouch", knowledge, ENCODER, 30)) == 30
