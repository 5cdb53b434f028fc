"""Numbers, units and dates, compared by value."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from whyso.kernel.relations import Relation, relation_of

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
).split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_WORDS = {word: n for n, word in enumerate(_SMALL)} | {word: 20 + 10 * n for n, word in enumerate(_TENS)}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_PARTS = {"half": 2, "third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "sixth": 6, "eighth": 8, "tenth": 10}
_MONTHS = "January February March April May June July August September October November December".split()

# Each bound as whether it admits values below, at and above the number. "Over" and "under" are also prepositions.
_BOUNDS = {
    "exactly": (False, True, False),
    **dict.fromkeys(("at least", "no less than", "no fewer than", "not less than"), (False, True, True)),
    **dict.fromkeys(("at most", "no more than", "not more than"), (True, True, False)),
    "more than": (False, False, True),
    **dict.fromkeys(("less than", "fewer than"), (True, False, False)),
}

# Dimension, then each unit's size and names. Months and years are not a fixed number of days.
_UNIT_TABLE = {
    "length": "1/1000 mm millimetre millimeter, 1/100 cm centimetre centimeter, 1 m metre meter, "
    "1000 km kilometre kilometer, 0.0254 inch inches, 0.3048 ft foot feet, 0.9144 yard, 1609.344 mile",
    "mass": "1/1000000 mcg microgram, 1/1000 mg milligram, 1 g gram, 1000 kg kilogram, 1000000 tonne",
    "volume": "1/1000 ml mL millilitre milliliter, 1 l L litre liter",
    "time": "1/1000 ms millisecond, 1 sec second, 60 min minute, 3600 hr hour, 86400 day, 604800 week",
    "calendar": "1 month, 12 year, 120 decade, 1200 century centuries",
    "power": "1 W watt, 1000 kW kilowatt, 1000000 MW megawatt",
    "frequency": "1 Hz hertz, 1000 kHz kilohertz, 1000000 MHz megahertz, 1000000000 GHz gigahertz",
    "voltage": "1/1000 mV millivolt, 1 V volt, 1000 kV kilovolt",
    "celsius": "1 °C degrees_Celsius degrees_C",
    "fahrenheit": "1 °F degrees_Fahrenheit degrees_F",
    "share": "1/100 % percent per_cent",
    "dollars": "1 $ dollar",
    "euros": "1 € euro",
    "sterling": "1 £",
}
_UNITS = {
    name.replace("_", " ") + plural: (dimension, Fraction(entry.split()[0]))
    for dimension, entries in _UNIT_TABLE.items()
    for entry in entries.split(",")
    for name in entry.split()[1:]
    for plural in (("", "s") if len(name) > 2 else ("",))
}


def _any_of(words: Iterable[str]) -> str:
    return "|".join(sorted(words, key=len, reverse=True))


_WORD = rf"(?i:(?:{_any_of(_TENS)})[- ](?:{_any_of(_SMALL[1:10])})|{_any_of(_WORDS)})"
_DIGITS = r"(?:(?<![\w)])[-−])?(?:\d{1,3}(?:,\d{3}){1,6}|\d{1,18})(?:\.\d{1,18})?"
_NUMBER = rf"(?:{_DIGITS}|{_WORD}(?:[- ](?:{_any_of(_PARTS)})s?)?)(?: (?:{_any_of(_SCALES)})){{0,2}}"
QUANTITY = (
    rf"(?:(?P<bound>(?i:{_any_of(_BOUNDS)})) )?(?:(?P<sign>[$€£]) ?)?(?P<number>{_NUMBER}|(?(bound)half|(?!)))"
    rf"(?: ?(?P<unit>{_any_of(map(re.escape, _UNITS))}))?(?![\w%]|[-/.,:]\w)"
)
_MONTH, _DAY = _any_of(_MONTHS), r"(?:3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?"
DATE = (
    rf"(?:(?:{_DAY} (?:of )?(?:{_MONTH})|(?:{_MONTH}) {_DAY})(?:(?: ?,)? \d{{4}})?|(?:{_MONTH})(?: ?,| of)? \d{{4}}"
    r"|\d{4}-\d\d-\d\d)(?![\w-])"
)
_OPENINGS = {word[:3].lower().strip() for word in (*_WORDS, *_BOUNDS, *_MONTHS)}
_QUANTITY, _DATE = re.compile(QUANTITY), re.compile(DATE)


def value_at(token: re.Match[str]) -> re.Match[str] | None:
    """The date or quantity that starts where the token does."""
    if token[0][0].isalpha() and token[0][:3].lower().strip() not in _OPENINGS:
        return None
    return _DATE.match(token.string, token.start()) or _QUANTITY.match(token.string, token.start())


@dataclass(frozen=True, slots=True)
class Quantity:
    value: Fraction
    dimension: str
    """Empty for a count."""
    below: bool
    at: bool
    above: bool
    bare: bool
    """Written without a bound such as "exactly" or "at least"."""

    def admits(self, value: Fraction) -> bool:
        return self.below if value < self.value else self.at if value == self.value else self.above


@lru_cache(maxsize=4096)
def quantity(token: str) -> Quantity | None:
    match = _QUANTITY.fullmatch(token)
    if not match or (match["sign"] and match["unit"]):
        return None
    dimension, size = _UNITS.get(match["sign"] or match["unit"], ("", Fraction(1)))
    value = Fraction(0)
    for word in re.split(r"(?<=\w)[- ]", match["number"].lower()):
        if word in _SCALES:
            value *= _SCALES[word]
        elif word.rstrip("s") in _PARTS:
            value = (Fraction(1) if match["number"] == "half" else value) / _PARTS[word.rstrip("s")]
            dimension = dimension or "share"
        else:
            value += _WORDS[word] if word in _WORDS else Fraction(word.replace(",", "").replace("−", "-"))
    return Quantity(value * size, dimension, *_BOUNDS[(match["bound"] or "exactly").lower()], not match["bound"])


@lru_cache(maxsize=4096)
def date(token: str) -> dict[str, int] | None:
    """The year, month and day that the token gives. A lone number from 1000 to 2099 may be a year."""
    if re.fullmatch(r"(?:1\d|20)\d\d", token):
        return {"year": int(token)}
    if token in _MONTHS:
        return {"month": _MONTHS.index(token) + 1}
    if not _DATE.fullmatch(token):
        return None
    if "-" in token:
        return dict(zip(("year", "month", "day"), map(int, token.split("-")), strict=True))
    fields = {"year" if len(digits) == 4 else "day": int(digits) for digits in re.findall(r"\d+", token)}
    return fields | {"month": next(n for n, month in enumerate(_MONTHS, 1) if month in token)}


def compare_quantities(old: Quantity, new: Quantity) -> Relation:
    """The relation between the sets of values that the two admit."""
    if old.dimension != new.dimension:
        return Relation.INDEPENDENCE
    low, high = sorted((old.value, new.value))
    cases = {(old.admits(x), new.admits(x)) for x in (low - 1, low, (low + high) / 2, high, high + 1)}
    regions = ((True, False), (False, True), (True, True), (False, False))
    return relation_of(*(region not in cases for region in regions))


def compare_dates(old: dict[str, int], new: dict[str, int]) -> Relation:
    if any(old[field] != new[field] for field in old.keys() & new.keys()):
        return Relation.ALTERNATION
    return relation_of(old.items() >= new.items(), old.items() <= new.items())
