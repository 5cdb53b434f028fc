import pytest
from hypothesis import given
from hypothesis import strategies as st

from whyso.kernel import Relation, word_relation
from whyso.kernel.definitions import stated_relations
from whyso.kernel.quantities import compare_dates, compare_quantities, date, quantity
from whyso.kernel.tokens import keys, tokenize


@pytest.mark.parametrize(
    ("quote", "plain"),
    [
        ("The **pump** is\n> _quiet_.", "The pump is quiet."),
        ("- See [the guide](guide.md) and `run`.", "See the guide and run."),
        ("Holt -LRB- a poet -RRB- did n't sign , twice .", "Holt (a poet) did not sign, twice."),
        ("Staff can’t &amp; won't.", "Staff can not & will not."),
    ],
)
def test_markup_and_spacing_make_no_difference(quote, plain):
    assert keys(tokenize(quote)) == keys(tokenize(plain))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("No, dogs are allowed.", "No dogs are allowed."),
        ("It is -5 outside.", "It is 5 outside."),
        ("It emits 5 mW.", "It emits 5 MW."),
        ("It holds 1.5 litres.", "It holds 15 litres."),
        ("Keep x < 5.", "Keep x > 5."),
        ("Use C++.", "Use C."),
        ("It is 2 * 3.", "It is 2 3."),
        ("~~It is safe.~~", "It is safe."),
    ],
)
def test_marks_that_carry_meaning_are_kept(one, other):
    assert keys(tokenize(one)) != keys(tokenize(other))


@pytest.mark.parametrize(
    ("old", "new", "relation"),
    [
        ("2 km", "2,000 metres", Relation.EQUIVALENCE),
        ("three-quarters", "75%", Relation.EQUIVALENCE),
        ("twenty-one", "21", Relation.EQUIVALENCE),
        ("$1.5 million", "1,500,000 dollars", Relation.EQUIVALENCE),
        ("67 litres", "more than 50 litres", Relation.FORWARD),
        ("at least half", "more than 60%", Relation.REVERSE),
        ("5 mg", "5 g", Relation.ALTERNATION),
        ("at most 5", "more than 5", Relation.NEGATION),
        ("at most 7", "at least 5", Relation.COVER),
        ("30 days", "1 month", Relation.INDEPENDENCE),
    ],
)
def test_quantities_compare_by_value(old, new, relation):
    assert compare_quantities(quantity(old), quantity(new)) is relation


@given(*[st.tuples(st.sampled_from(["", "at least ", "at most ", "more than ", "less than "]), st.integers(1, 5))] * 2)
def test_bounds_agree_with_their_values(old, new):
    tests = {"": int.__eq__, "at least ": int.__ge__, "at most ": int.__le__, "more than ": int.__gt__}
    x, y = ({v for v in range(14) if tests.get(bound, int.__lt__)(v, 2 * n)} for bound, n in (old, new))
    relation = compare_quantities(*(quantity(f"{bound}{n}") for bound, n in (old, new)))
    assert relation.value == (x <= y, y <= x, not x & y, len(x | y) == 14)


@pytest.mark.parametrize(
    ("old", "new", "relation"),
    [
        ("3 March 2031", "March 3rd, 2031", Relation.EQUIVALENCE),
        ("2031-03-03", "March 2031", Relation.FORWARD),
        ("2031", "3 March 2031", Relation.REVERSE),
        ("3 March 2031", "2032", Relation.ALTERNATION),
        ("March 3", "2031", Relation.INDEPENDENCE),
    ],
)
def test_dates_compare_by_value(old, new, relation):
    assert compare_dates(date(old), date(new)) is relation


@pytest.mark.parametrize(
    ("text", "stated"),
    [
        ("A quillet is a kind of marsupial.", ("quillet", "marsupial", Relation.FORWARD)),
        ("Penguins are birds.", ("Penguins", "birds", Relation.FORWARD)),
        ("“PTO” means paid time off.", ("PTO", "paid time off", Relation.EQUIVALENCE)),
        ("Bats are not birds.", None),
        ("Some birds are predators.", None),
        ("Pumps are electric.", None),
        ("She is a former senator.", None),
        ("Critics say Tom is a liar.", None),
        ("A plimber is a tool that measures depth.", None),
    ],
)
def test_word_relations(text, stated):
    found = word_relation(text)
    assert (found and (found.left, found.right, found.relation)) == stated


def test_an_abbreviation_must_match_its_initials():
    (found,) = stated_relations(tokenize("Staff accrue paid time off (PTO) at the depot (UK)."))
    assert (found.left, found.right) == ("PTO", "paid time off")
