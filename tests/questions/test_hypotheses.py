import json
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from whyso.models.terms import terms
from whyso.questions.hypotheses import assertion, hypotheses

CASES = """
A(n) ____ measures depth. | echo sounder | An echo sounder measures depth.
It is a (an) ____. | acrostic | It is an acrostic.
It is a ____ test. | hourly | It is an hourly test.
It is an ____ rule. | universal | It is a universal rule.
A ____ is small. | a vole | A vole is small.
Vitamin A ____ eyesight. | aids | Vitamin A aids eyesight.
____ is a hormone. | leptin | Leptin is a hormone.
Spindles occur in ____ sleep. | stage 2 sleep | Spindles occur in stage 2 sleep.
The ____ sends, while the ____ listens. | node; master | The node sends, while the master listens.
Salt is ____ and ____. | white, soluble | Salt is white and soluble.
Tea is ____ and ice is ____. | hot/cold | Tea is hot and ice is cold.
It holds ____ litres and weighs ____ kg. | 1,000, 40 | It holds 1,000 litres and weighs 40 kg.
Fill in the blank: Bees make [blank]. | honey | Bees make honey.
The method `__init__` is ____. | a constructor | The method `__init__` is a constructor.
Sound travels fastest in | steel. | Sound travels fastest in steel.
The two hormones are: | insulin and glucagon | The two hormones are insulin and glucagon.
Petals help because they — | attract bees | Petals help because they attract bees.
What plants need most is | light | What plants need most is light.
This is used to cut wood | a saw | A saw is used to cut wood.
What does the pump run on? | diesel | The pump runs on diesel.
What do fins help a fish do? | move | Fins help a fish move.
What did Darwin study? | finches | Darwin studied finches.
What is glass made of? | sand | Glass is made of sand.
What is the capital of Peru? | Lima | The capital of Peru is Lima.
What causes tides? | the Moon | The Moon causes tides.
Who wrote the report? | Ada Byron | Ada Byron wrote the report.
Which of the following is a mammal? | a whale | A whale is a mammal.
Which animal lays eggs? | a hen | A hen is the animal that lays eggs.
Which pump is heavier? | the Osk pump | The Osk pump is heavier.
Which of these tools cuts rope? | a knife | A knife is the tool that cuts rope.
Which unit do astronomers use? | the parsec | The unit that astronomers use is the parsec.
On which day does the ferry run? | Monday | The day on which the ferry runs is Monday.
What colour is the whistle? | red | The colour of the whistle is red.
Sleet is made of what? | ice | Sleet is made of ice.
How many legs does a spider have? | eight | A spider has eight legs.
How much fuel does the tank hold? | 40 litres | The tank holds 40 litres of fuel.
How soon after lunch may you swim? | an hour | You may swim an hour after lunch.
What, if anything, is the penalty? | a fine | The penalty is a fine.
Which level is safe? | 10 dB | 10 dB is the level that is safe.
How long is the cable? | 2 km | The cable is 2 km long.
Where are proteins made? | ribosomes | Proteins are made in ribosomes.
When did the war end? | 1945 | The war ended in 1945.
Why does ice float? | It is less dense than water. | Ice floats because it is less dense than water.
Why do birds migrate? | To find food | Birds migrate to find food.
How do plants lose water? | by transpiring | Plants lose water by transpiring.
Which statement is true? | Copper conducts heat. | Copper conducts heat.
Which statement about copper is true? | It conducts heat. | Copper conducts heat.
Which statement best explains why ice floats? | Water is denser. | Ice floats because water is denser.
What happens when water freezes? | It expands. | When water freezes, it expands.
If it rains, what will the crew wear? | oilskins | If it rains, the crew will wear oilskins.
What does "what if" mean? | a supposition | "what if" means a supposition.
What does `model.eval()` disable? | dropout | `model.eval()` disables dropout.
Identify the gas that plants release. | oxygen | Oxygen is the gas that plants release.
Name the capital of Peru. | Lima | The capital of Peru is Lima.
3. What causes tides? (Select all that apply.) | the Moon | The Moon causes tides.
"""


@pytest.mark.parametrize(("stem", "option", "statement"), [line.split(" | ") for line in CASES.strip().split("\n")])
def test_statement(stem, option, statement):
    assert hypotheses(stem, [option])[0].statement == statement


def test_the_scenario_is_kept_apart():
    (made,) = hypotheses("Dr. Lee heats ice. It melts.What causes this?", ["heat"])
    assert (made.scenario, made.statement) == ("Dr. Lee heats ice. It melts.", "Heat causes this.")
    assert made.text == "Dr. Lee heats ice. It melts. Heat causes this."


def test_code_after_the_question_is_scenario():
    (made,) = hypotheses("What does this print?\n\n```py\nprint(1)\n```", ["1"])
    assert "print(1)" in made.scenario and made.statement == "This prints 1."


def test_the_core_leaves_out_what_the_question_takes_for_granted():
    assert hypotheses("Which animal lays eggs?", ["a hen"])[0].core == "A hen lays eggs."


@pytest.mark.parametrize(
    ("stem", "statement"),
    [
        ("True or false? Keys may be shared.", "Keys may be shared."),
        ("Keys may be shared. (T/F)", "Keys may be shared."),
        ("Does the ferry run on Sundays?", "The ferry runs on Sundays."),
        ("Can staff share keys?", "Staff can share keys."),
        ("Is the van blue?", "The van is blue."),
        ("Is a whale a mammal?", "A whale is a mammal."),
        (
            "Are visitors ever permitted to smoke outside the lab?",
            "Visitors are ever permitted to smoke outside the lab.",
        ),
        ("Is it true that ice floats?", "Ice floats."),
    ],
)
def test_assertion(stem, statement):
    assert assertion(stem).statement == statement


def test_yes_and_no_with_reasons():
    yes, no = hypotheses("Does ice float?", ["Yes, it is light.", "No, because it is solid."])
    assert yes.statement == "Ice floats: it is light."
    assert no.statement == "It is not true that ice floats because it is solid."


def test_a_blank_needs_no_parser():
    code = "from whyso.questions.hypotheses import *; import sys; hypotheses('A ___ flies.', ['bee']); "
    subprocess.run([sys.executable, "-c", code + "sys.exit('spacy' in sys.modules)"], check=True)


WORDS = st.sampled_from(
    'what which how why who when is are does did can not of the a ___ , ? . : ` " pump runs many following on'.split()
)


@settings(max_examples=300)
@given(st.lists(WORDS, max_size=9).map(" ".join), st.lists(WORDS, max_size=4).map(" ".join))
def test_any_stem_gives_a_hypothesis_that_holds_the_option(stem, option):
    made = hypotheses(stem, [f"{option} zebra", "yak"])
    assert "zebra" in made[0].statement.lower() and "yak" in made[1].statement.lower()


def test_real_questions_keep_their_options_words(shared_data):
    lines = (shared_data / "arc/ARC-Challenge/ARC-Challenge-Train.jsonl").read_text().splitlines()[:150]
    for question in (json.loads(line)["question"] for line in lines):
        options = [choice["text"] for choice in question["choices"]]
        for option, made in zip(options, hypotheses(question["stem"], options), strict=True):
            assert set(terms(option)) - {"yes", "no"} <= set(terms(made.statement)), made
