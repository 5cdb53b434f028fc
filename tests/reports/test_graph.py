from hypothesis import given
from hypothesis import strategies as st

from whyso.reasoning.result import Evidence
from whyso.reports.graph import MAX_LINKS, Link, explanation_graph


def quoted(*texts):
    return [Evidence("a.md", text, 0, len(text), text) for text in texts]


def test_a_grounding_fact_bridges_the_hypothesis_and_an_abstract_fact():
    facts = quoted("All marsupials have deep pouches.", "A quillet is a kind of marsupial.", "Deep lakes are cold.")
    graph = explanation_graph("Quillets have a pouch.", facts)
    assert [(node.evidence, node.grounding) for node in graph.facts] == [
        (facts[1], True),
        (facts[0], False),
        (facts[2], False),
    ]
    assert graph.links == (
        Link(("Quillets",), True, (0,)),
        Link(("marsupial",), False, (0, 1)),
        Link(("pouch",), True, (1,)),
    )
    assert [piece for piece in graph.facts[1].pieces if piece[1] is not None] == [("marsupials", 1), ("pouches", 2)]


@given(st.lists(st.text("abcé1.,' <", max_size=30), min_size=1, max_size=8))
def test_marking_keeps_the_text_and_marks_every_link(texts):
    graph = explanation_graph(texts[0], quoted(*texts[1:]))
    assert "".join(text for text, _ in graph.hypothesis) == texts[0]
    assert len(graph.links) <= MAX_LINKS
    for place, node in enumerate(graph.facts):
        assert "".join(text for text, _ in node.pieces) == node.evidence.text
        marked = {link for _, link in node.pieces if link is not None}
        assert marked == {at for at, link in enumerate(graph.links) if place in link.facts}
