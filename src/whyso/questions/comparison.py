"""Questions that compare their options: "Which pump is heavier?", "Which came first?", "Put these in order"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise

from whyso.kernel.quantities import date, quantity
from whyso.kernel.tokens import tokenize
from whyso.models.terms import terms
from whyso.questions.stems import split_stem


@dataclass(frozen=True, slots=True)
class Scale:
    more: str
    less: str
    dimensions: str
    """The kernel's names for what is measured. Empty if the stem must name it, as in "the highest price"."""
    cues: str = ""
    """If any, a sentence needs one of these words: 3 m may be a height or a depth."""


_SCALES = (
    Scale("heavier|heaviest|weighs? (?:the )?(?:more|most)", "lighter|lightest|weighs? (?:the )?(?:less|least)",
          "mass", "weighs weight mass heavy"),
    Scale("(?:more|most) expensive|dearer|dearest|costs? (?:the )?(?:more|most)",
          "cheaper|cheapest|(?:less|least) expensive|costs? (?:the )?(?:less|least)",
          "dollars euros sterling", "costs price sells fee charges"),
    Scale("taller|tallest", "shorter|shortest", "length", "tall height high stands"),
    Scale("longer|longest", "shorter|shortest", "length time calendar", "long length lasts takes duration measures"),
    Scale("deeper|deepest", "shallower|shallowest", "length", "deep depth"),
    Scale("wider|widest", "narrower|narrowest", "length", "wide width"),
    Scale("thicker|thickest", "thinner|thinnest", "length", "thick thickness"),
    Scale("f[au]rther|f[au]rthest", "closer|closest|nearer|nearest", "length", "away distance lies"),
    Scale("hotter|hottest|warmer|warmest", "colder|coldest|cooler|coolest", "celsius fahrenheit"),
    Scale("(?:more|most) powerful", "(?:less|least) powerful", "power"),
    Scale("older|oldest", "younger|youngest", "calendar", "old age aged"),
    Scale("newer|newest|younger|youngest", "older|oldest", "date",
          "built born founded made released opened introduced launched"),
    Scale("later|latest|last|(?:more|most) recent(?:ly)?", "earlier|earliest|first|chronological(?:ly)?", "date"),
    Scale("higher|highest", "lower|lowest", "length", "high height altitude elevation"),
    Scale("larger|largest|bigger|biggest", "smaller|smallest", "volume length",
          "holds capacity volume size diameter across"),
    Scale("larger|largest|bigger|biggest|greater|greatest|higher|highest|longer|longest|more|most",
          "smaller|smallest|lower|lowest|shorter|shortest|fewer|fewest|less|least", ""),
)  # fmt: skip
_FILLER = frozenset(
    terms(
        """one two three four five came comes happened occurred took place order ordered list lists listed arrange
        arranged rank ranked put sort sorted sequence correct correctly shows gives right number amount increasing
        decreasing ascending descending value"""
    )
)
_KIND = re.compile(r"(?=\b(?:which|what|following|these|(?:lists?|orders?|arranges?|puts?|ranks?|sorts?) the) (\w+))")
_HEDGES = frozenset(terms("about approximately around roughly only exactly total overall"))
_PART = re.compile(r"^\W*(?:the|an?) ([a-z]+) of\b|['’]s (\w+)", re.I)
_ORDERING = re.compile(r"\b(?:order(?:ed)?|sequence|arrange[ds]?|rank(?:ed|s)?|sort(?:ed)?)\b|\bfrom \w+(?: \w+)? to\b")
_ITEM_SEPARATOR = re.compile(r"\s*(?:,(?!\d{3})(?: and| then)?|;|->|→|<|>|\bthen\b)\s*")
_NOT_A_MEASUREMENT = re.compile(
    r"\b(?:not|never|no|than|if|unless|except|up to|over|under|between|less|more)\b|n['’]t\b", re.I
)


@dataclass(frozen=True, slots=True)
class Measure:
    item: str
    written: str
    value: tuple[Fraction | int, ...]
    """An amount in its dimension's base unit, or a year, month and day as far as they are given."""
    dimension: str
    sentence: int | None
    """The position of the sentence that states it; None if the option is itself the amount."""
    respect: frozenset[str] = frozenset()
    """The clause's other words before the value. Being built in 1970 is not set against being scrapped in 1990."""


@dataclass(frozen=True, slots=True)
class Comparison:
    option: int
    """The position of the right option."""
    measures: tuple[Measure, ...]
    """In the order that the question asks for: the winner first."""

    @property
    def reason(self) -> str:
        return "; ".join(m.written if m.sentence is None else f"{m.item}: {m.written}" for m in self.measures)


def compared_items(stem: str, options: Sequence[str]) -> list[str]:
    """The things whose sentences `compare` needs; empty if the question is no comparison."""
    asking = split_stem(stem)[1].lower()
    if len(options) < 2 or not any(_direction(scale, asking) for scale in _SCALES):
        return []
    orders = _orders(asking, options)
    return orders[0] if orders else list(options)


def compare(stem: str, options: Sequence[str], sentences: Sequence[str]) -> Comparison | None:
    """None unless each item has exactly one value of the kind asked about, and one option is ahead."""
    asking = split_stem(stem)[1].lower()
    items, orders = compared_items(stem, options), _orders(asking, options)
    for _, sign, measures in _measured(asking, items, sentences):
        ranked = _ranked([measure for measure in measures if measure], sign) if all(measures) else None
        if ranked and not orders and ranked[0].value != ranked[1].value:
            return Comparison(items.index(ranked[0].item), ranked)
        if ranked and orders and all(one.value != other.value for one, other in pairwise(ranked)):
            right = [_key(measure.item) for measure in ranked]
            found = [at for at, order in enumerate(orders) if list(map(_key, order)) == right]
            return Comparison(found[0], ranked) if len(found) == 1 else None
    return None


def only_measures(stem: str, options: Sequence[str], sentences: Sequence[str]) -> bool:
    """Whether the sentences give a value but compare nothing in words, so that only `compare` can settle it."""
    text = " ".join(sentences).lower()
    return any(
        any(measure and measure.sentence is not None for measure in measures)
        and not re.search(rf"\b(?:than|{scale.more}|{scale.less})\b", text)
        for scale, _, measures in _measured(split_stem(stem)[1].lower(), compared_items(stem, options), sentences)
    )


def _measured(
    asking: str, items: Sequence[str], sentences: Sequence[str]
) -> Iterator[tuple[Scale, int, list[Measure | None]]]:
    """For each scale that the stem may mean, its direction and each item's value."""
    named = set(terms(" ".join([*items, *_KIND.findall(asking)])))
    for scale in _SCALES if items else ():
        if sign := _direction(scale, asking):
            wanted = set(terms(re.sub(rf"\b(?:{scale.more}|{scale.less})\b", " ", asking))) - _FILLER - named
            yield scale, sign, [_measure(item, items, scale, wanted, sentences) for item in items]


def _key(item: str) -> str:
    return " ".join(terms(item)) or item.lower()


def _orders(asking: str, options: Sequence[str]) -> list[list[str]]:
    """Each option's items, if the options are the same items in different orders."""
    orders = [_ITEM_SEPARATOR.split(option.strip().rstrip(".")) for option in options]
    is_same = len({tuple(sorted(map(_key, order))) for order in orders}) == 1
    return orders if _ORDERING.search(asking) and is_same and len(orders[0]) > 1 else []


def _direction(scale: Scale, asking: str) -> int:
    """1 if the greatest value comes first, -1 if the least does, 0 if the stem does not use this scale."""
    if re.search(r"\bthan\b|\bsecond\b|\bthird\b|\bnext\b|\breverse\b", asking):
        return 0
    more, less = (scale.more, scale.less)
    if not scale.dimensions:
        more, less = f"{more}|decreasing|descending", f"{less}|increasing|ascending"
    found = re.search(rf"\b(?<!at )(?:({more})|{less})\b(?! likely| often| commonly)", asking)
    return 0 if not found else 1 if found[1] else -1


def _ranked(measures: list[Measure], sign: int) -> tuple[Measure, ...] | None:
    if len({(measure.dimension, measure.respect) for measure in measures}) > 1:
        return None
    ranked = sorted(measures, key=lambda measure: measure.value, reverse=sign > 0)
    # "1990" is neither before nor after "May 1990".
    overlap = any(
        len(one.value) != len(other.value) and all(a == b for a, b in zip(one.value, other.value, strict=False))
        for one, other in pairwise(ranked)
    )
    return None if overlap else tuple(ranked)


def _measure(
    item: str, items: Sequence[str], scale: Scale, wanted: set[str], sentences: Sequence[str]
) -> Measure | None:
    if not wanted and len(tokenize(item)) == 1 and (own := _values(item, item, scale, set(), None)):
        return own[0]
    if not scale.dimensions and not wanted:
        return None
    cues = set(terms(scale.cues))
    expected = cues | wanted | _HEDGES | set(terms(" ".join(items)))
    found = []
    for position, sentence in enumerate(sentences):
        for clause in _clauses_about(item, items, sentence) if wanted <= set(terms(sentence)) else ():
            needed = cues if scale.dimensions else wanted
            if _NOT_A_MEASUREMENT.search(clause) or (needed and not needed & set(terms(clause))):
                continue
            # "The lid of the pump" and "the pump's lid" are not the pump.
            if not set(terms(" ".join(map("".join, _PART.findall(clause))))) <= expected:
                continue
            for measure in _values(item, clause, scale, wanted, position):
                before = frozenset(terms(clause.partition(measure.written.split()[0])[0]))
                found.append(replace(measure, respect=before - expected))
    return found[0] if len({(measure.value, measure.dimension) for measure in found}) == 1 else None


def _clauses_about(item: str, items: Sequence[str], sentence: str) -> list[str]:
    """The clauses that name the item and no rival, and those that go on speaking of it."""
    own = _names(item, items)
    rivals = [names for other in items if other != item and not (names := _names(other, items)) <= own]
    about, is_current = [], False
    for clause in re.split(r";|(?<=[a-z\d]{2})\. (?=[A-Z])|,? \b(?:and|but|while|whereas)\b(?= )", sentence):
        words = _words(clause)
        goes_on = is_current and re.match(r"\s*(?:its?|is|was|has|had|[a-z]+(?:s|ed))\b", clause, re.I) is not None
        is_current = (own <= words or goes_on) and not any(rival <= words for rival in rivals)
        about += [clause] * is_current
    return about


def _words(text: str) -> set[str]:
    # A capital letter is a name in "Plan A", though a stop word elsewhere.
    return {*terms(text), *re.findall(r"(?<=\w )[A-Z]\b", text)}


def _names(item: str, items: Sequence[str]) -> set[str]:
    """The words that tell an item from the others: "Osk" in "the Osk pump"."""
    return _words(item) - set.intersection(*map(_words, items)) or _words(item) or {item}


def _values(item: str, clause: str, scale: Scale, wanted: set[str], position: int | None) -> list[Measure]:
    found = []
    tokens = tokenize(clause)
    for token, following in zip(tokens, [*tokens[1:], ""], strict=True):
        when, amount = date(token), quantity(token)
        if position is not None and token in tokenize(item):
            continue
        if scale.dimensions == "date" and when and "year" in when:
            value = tuple(when[field] for field in ("year", "month", "day") if field in when)
            sign = -1 if following.replace(".", "") in ("BC", "BCE") else 1
            found.append(Measure(item, token, (sign * value[0], *value[1:]), "date", position))
        elif amount and not (amount.below or amount.above):
            # A unit that the kernel does not know, such as rpm, can still be compared with itself.
            unknown = "" if amount.dimension or following.lower() in ("per", "/") else "".join(terms(following))
            is_rate = following.lower() in ("per", "/")
            if amount.dimension in scale.dimensions.split() and not is_rate:
                found.append(Measure(item, token, (amount.value,), amount.dimension, position))
            elif not scale.dimensions and (not when or unknown in wanted):
                rate = " ".join(tokens[tokens.index(token) + 1 :][:2]) if is_rate else ""
                written = f"{token} {rate or (following if unknown else '')}".strip()
                found.append(Measure(item, written, (amount.value,), amount.dimension + rate + unknown, position))
    return found
