import pytest

from whyso.questions.comparison import compare, compared_items

PUMPS = ["the Osk pump", "the Vale pump"]


@pytest.mark.parametrize(
    ("stem", "sentences", "winner"),
    [
        ("Which pump is heavier?", ["The Osk pump weighs 14 kg.", "The Vale pump weighs 9 kg."], 0),
        ("Which pump is the lightest?", ["The Osk pump weighs 900 g, while the Vale pump weighs 2 kg."], 0),
        ("Which costs less?", ["The Osk pump costs $1,200.", "The Vale pump is new. It costs $900."], 1),
        ("Which came first?", ["The Osk pump dates from May 1990.", "The Vale pump dates from 3 March 1990."], 1),
        ("Which pump is older?", ["The Osk pump was built in 1970.", "The Vale pump was built in 1990."], 0),
        ("Which has the highest speed?", ["The Osk pump has a speed of 900 rpm.", "Vale's speed is 1,400 rpm."], 1),
        ("Which is taller?", ["The Osk pump is 2 m tall and 9 m wide.", "The Vale pump is 3 m tall and 1 m wide."], 1),
        ("Which has more valves?", ["The Osk pump has two valves.", "The Vale pump has 3 valves."], 1),
        # What must not be answered:
        ("Which pump is heavier?", ["The Osk pump weighs 14 kg."], None),
        ("Which pump is heavier?", ["The Osk pump weighs 1 kg.", "The Vale pump weighs 1,000 g."], None),
        ("Which pump is heavier?", ["The Osk pump lifts 14 kg.", "The Vale pump weighs 9 kg."], None),
        ("Which pump is heavier?", ["The Osk pump's handle weighs 1 kg.", "The Vale pump weighs 9 kg."], None),
        ("Which pump is heavier?", ["The lid of the Osk pump weighs 1 kg.", "The Vale pump weighs 9 kg."], None),
        ("Which pump is heavier?", ["The Osk pump does not weigh 14 kg.", "The Vale pump weighs 9 kg."], None),
        ("Which pump is heavier?", ["The Osk pump weighs at most 14 kg.", "The Vale pump weighs 9 kg."], None),
        ("Which pump is heavier?", ["Osk weighs 14 kg.", "Osk weighs 5 kg.", "Vale weighs 9 kg."], None),
        ("Which pump is heavier when full?", ["The Osk pump weighs 14 kg.", "The Vale pump weighs 9 kg."], None),
        ("Which is heavier than a car?", ["The Osk pump weighs 14 kg.", "The Vale pump weighs 9 kg."], None),
        ("Which costs less?", ["The Osk pump costs $5.", "The Vale pump costs €9."], None),
        ("Which came first?", ["The Osk pump dates from 1990.", "The Vale pump dates from May 1990."], None),
        ("Which came first?", ["The Osk pump was built in 1970.", "The Vale pump was scrapped in 1990."], None),
    ],
)
def test_compare(stem, sentences, winner):
    found = compare(stem, PUMPS, sentences)
    assert (found and found.option) == winner


def test_the_values_are_traced_to_their_sentences():
    found = compare("Which is lighter?", PUMPS, ["Pumps move water.", "Osk weighs 14 kg.", "Vale weighs 9 kg."])
    assert [measure.sentence for measure in found.measures] == [2, 1]
    assert found.reason == "the Vale pump: 9 kg; the Osk pump: 14 kg"


@pytest.mark.parametrize(("way", "winner"), [("shortest to longest", 1), ("longest to shortest", 2)])
def test_ordering(way, winner):
    options = ["Heron, Tern, Kestrel", "Tern, Kestrel, Heron", "Heron, Kestrel, Tern"]
    sentences = ["Heron is 8 m long.", "The length of Kestrel is 5 m.", "Tern is 350 cm long."]
    assert compare(f"Which lists the boats in order from {way}?", options, sentences).option == winner


def test_most_questions_are_no_comparison():
    assert compared_items("Which pump is most likely to fail?", PUMPS) == []
