import pytest

from whyso import Library, verify

TABLE = "| Pump | Weight | Price |\n|---|---|---|\n| Osk | 14 kg | $300 |\n| Vale | 9,000 g | $450 |"


@pytest.mark.parametrize(("stem", "answer"), [("Which pump is heavier?", "A"), ("Which pump costs more?", "B")])
def test_values_are_taken_from_a_table(home, stem, answer):
    result = Library().ask(stem, ["Osk", "Vale"], evidence=TABLE)
    assert result.answer == answer and len(result.evidence) == 2 and verify(result.proof)


def test_one_value_settles_nothing(home):
    result = Library().ask(
        "Which pump is heavier?", ["the Osk pump", "the Vale pump"], evidence="The Osk pump weighs 14 kg."
    )
    assert result.verdict == "unsettled"
