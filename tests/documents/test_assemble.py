import pytest

from whyso.documents.sentences import MAX_READING, size


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("The kit contains:\n- a rope\n- A compass", "The kit contains a compass."),
        ("The kit contains the following:\n\n1. a rope\n2. a compass", "The kit contains a compass."),
        ("These are banned:\n- dogs\n- glass bottles", "These are banned: glass bottles."),
        ("Staff must not:\n(a) smoke; or\n(b) Share passwords.", "Staff must not share passwords."),
        ("Follow these steps:\n1. Open the valve.", "Follow these steps: Open the valve."),
        ("Pumps need:\n- oil of:\n  - grade 2", "Pumps need oil of grade 2."),
        ("Owls hunt.\n- Bats fly.", "Bats fly."),
        ("# Field kit\n- a compass", "Field kit: a compass."),
        ("- **axon**: major extension of the soma", "Axon is the major extension of the soma."),
        ("# Glossary\n- agonist: drug that mimics a transmitter", "Agonist is a drug that mimics a transmitter."),
        ("- **traits**: characteristic ways of behaving", "Traits are characteristic ways of behaving."),
        ("- **pituitary gland**: secretes a number of hormones", "Pituitary gland secretes a number of hormones."),
        ("- **PTO**: Paid time off", "PTO: Paid time off."),
        ("**Myth**: blindness of bats", "Myth: blindness of bats"),
        ("# Vale pump\nRuns on petrol.", "Vale pump runs on petrol."),
        ("# 2.1 Vale pump\n## Features\nMade of steel. Weighs 4 kg.", "Vale pump weighs 4 kg."),
        ("# Vale pump\nMust be kept dry.", "Vale pump must be kept dry."),
        ("# Lance Dixon\nInducted in 2014.", "Lance Dixon: Inducted in 2014."),
        ("# Halden sensor\nIt uses a laser.", "Halden sensor: It uses a laser."),
        ("# People\nThe steak came late.\n\nWas the best in town.", "Was the best in town."),
        ("# Vale pump\nBuy one today.\n- Runs on petrol.", "Vale pump runs on petrol."),
        ("The parties agree as follows:\n1. Fees are due in May.", "Fees are due in May."),
        ("# Finance\nCosts rose sharply.", "Costs rose sharply."),
        ("# Hearing\nCauses for deafness include noise.", "Causes for deafness include noise."),
        ("# Staff\nWill Holt joined in May.", "Will Holt joined in May."),
        (
            "| Pump | Weight (kg) | Used for |\n|-|-|-|\n| Vale | 12 | wells |",
            "The weight of the pump Vale is 12 kg; it is used for wells.",
        ),
        ("| Name | Colour | Price |\n|-|-|-|\n| Vale | | $5 |", "The price of Vale is $5."),
        ("| Name | Waterproof |\n|-|-|\n| Vale | no |", "Vale is not waterproof."),
        ("| | Osk | Vale |\n|-|-|-|\n| Fuel | diesel | petrol |", "Fuel, Osk: diesel; Vale: petrol."),
        ("Table 1: Fees\n\n| Year | Fee |\n|-|-|\n| 2031 | 5 |", "Fees: The fee of year 2031 is 5."),
    ],
)
def test_wording(read, written, expected):
    fact = read("a.md", written).facts[-1]
    assert fact.text == expected
    assert not fact.partial


def test_each_addition_is_a_located_context(read):
    item, row, sentence = (
        read("a.md", written).facts[-1]
        for written in ("Go. Pack:\n- a rope", "| A | B |\n|-|-|\n| 1 | 2 |", "# Vale pump\nRuns on petrol.")
    )
    assert [(part.kind, part.quote) for part in item.context] == [("lead-in", "Pack:")]
    assert [(part.kind, part.quote) for part in row.context] == [("columns", "| A | B |")]
    assert [(part.kind, part.quote) for part in sentence.context] == [("heading", "Vale pump")]


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (
            "Visitors must show:\n(a) a passport; or\n(b) a licence.",
            "Visitors must show, as one of several alternatives, a licence.",
        ),
        (
            "Bring one of the following:\n- a pen\n- a pencil",
            "Bring one of the following (as one of several alternatives): a pencil.",
        ),
        (
            "You may enter if:\n- you are staff; and\n- you wear a hat.",
            "You may enter if, among other conditions, you wear a hat.",
        ),
    ],
)
def test_an_item_that_does_not_hold_alone_says_so(read, written, expected):
    fact = read("a.md", written).facts[-1]
    assert (fact.text, fact.partial) == (expected, True)


@pytest.mark.parametrize(
    ("sentence", "leans"),
    [
        ("It uses a laser.", True),
        ("This is known as ranging.", True),
        ("In 1902, she sold it.", True),
        ("Such sensors are cheap.", True),
        ("Many of them fail.", True),
        ("Weighs 4 kg.", True),
        ("It is important to keep sensors dry.", False),
        ("Those who enter must sign.", False),
        ("Italy makes sensors.", False),
    ],
)
def test_leaning_on_the_sentence_before(read, sentence, leans):
    fact = read("a.md", f"# Osk pump\nThe Halden sensor measures distance. {sentence}").facts[-1]
    assert fact.reading == "The Halden sensor measures distance. " * leans + sentence


@pytest.mark.parametrize(
    ("written", "partial"),
    [
        ("Critics claim:\n\n> The dam is unsafe. The wall leaks.", [True, True]),
        ("If the alarm sounds:\n1. Stop the pump. The door is locked.", [False, True]),
        ("Two things matter:\n\nThe dam is safe. The wall holds.", [False, False]),
    ],
)
def test_what_is_only_reported_or_supposed_proves_nothing(read, written, partial):
    lead, *facts = read("a.md", written).facts
    assert [fact.partial for fact in facts] == partial
    assert facts[0].reading.startswith(lead.text) == any(partial)


def test_a_chain_of_pronouns_keeps_the_sentence_that_names_the_subject(read):
    fact = read("a.md", "Owls hunt. They fly. They hoot. They nest. They sleep.").facts[-1]
    assert fact.reading == "Owls hunt. They nest. They sleep."


def test_nothing_leans_across_a_heading(read):
    assert read("a.md", "Owls hunt.\n# Overview\nThey fly.").facts[-1].context == ()


def test_an_over_long_sentence_is_split_at_its_clauses(read):
    sentence = "; ".join(f"the pump at station {number} is checked in spring, and in autumn" for number in range(60))
    facts = read("a.md", sentence).facts
    assert " ".join(fact.quote for fact in facts) == sentence
    assert all(fact.partial and size(fact.reading) <= MAX_READING for fact in facts)
    assert all(fact.text.endswith("autumn;") for fact in facts[:-1])


def test_a_wide_row_keeps_every_cell_with_its_subject(texts):
    names, cells = (",".join(f"{word}{number}" for number in range(200)) for word in ("part", "v"))
    found = texts("a.csv", f"name,{names}\nVale,{cells}")
    assert all("of Vale" in text and size(text) <= MAX_READING for text in found)
    assert all(f"is v{number}" in " ".join(found) for number in range(200))
