"""Which column of a sheet with no header holds what, going by the cells themselves."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, pairwise
from statistics import mean, median, multimode

from whyso.files.tables import Row
from whyso.questions.formats.columns import Layout
from whyso.questions.formats.keys import plain

SAMPLE_ROWS = 500
MAX_COLUMNS = 100

_LETTERS = re.compile(r"\(?[A-Ha-h][.)]?(?:[\s,;/&]+[A-Ha-h])*")
_NUMBERS = re.compile(r"\d(?:\.0)?(?:[\s,;/&]+\d)*")
_ASKS = re.compile(r"\?|__|(?::|\.\.\.|…)$|^(?:which|what|who|why|how)\b", re.IGNORECASE)
_SERIAL = re.compile(r"([A-Za-z#_ -]{0,12}?)(\d{1,9})[.)]?")
_CODE = re.compile(r"[A-Za-z][\w-]*\d[\w-]*")
_TRUTH = re.compile(r"true|false|t|f|yes|no", re.IGNORECASE)
_STOCK_OPTION = re.compile(r"\b(?:all|none|both|neither|true|false|yes|no|not|know)\b", re.IGNORECASE)


@dataclass(frozen=True)
class _Column:
    at: int
    """From 0; -1 is each row's last cell."""
    cells: Sequence[str]

    @cached_property
    def filled(self) -> list[str]:
        return [text for text in self.cells if text]

    @cached_property
    def length(self) -> float:
        return mean(map(len, self.filled))

    def share(self, pattern: re.Pattern[str]) -> float:
        return sum(bool(pattern.fullmatch(text)) for text in self.cells) / len(self.cells)

    def asks(self) -> float:
        return sum(bool(_ASKS.search(text)) for text in self.cells) / len(self.cells)

    def is_serial(self) -> bool:
        """Whether it counts up: 1, 2, 3, 4, 5, or q1, q2."""
        found = [match for text in self.cells if (match := _SERIAL.fullmatch(text))]
        steps = [a[1] == b[1] and int(b[2]) == int(a[2]) + 1 for a, b in pairwise(found)]
        return 2 * sum(steps) >= len(self.cells) and (len(found) > 4 or bool(found[0][1]))

    def is_category(self) -> bool:
        """Whether it repeats a few values, as a topic or a mark does."""
        return len(self.filled) > 2 and 2 * len(set(self.filled)) <= len(self.filled)

    def __str__(self) -> str:
        return f'column {self.at + 1} ("{self.filled[0][:30]}")'


def from_cells(rows: Sequence[Row]) -> Layout:
    """The stem, the key and an id may stand anywhere; the options stand side by side."""
    usual = max(multimode(len(row.cells) for row in rows))
    titles = next(
        (n for n, row in enumerate(rows) if sum(map(bool, row.cells)) >= min(usual, 3) or "?" in row.cells[0]), 0
    )
    rows = rows[titles:]
    sample = [row for row in rows if len(row.cells) > 1 or usual == 1][:SAMPLE_ROWS]
    columns = _columns([row.cells for row in sample])
    stem = _stem(columns)
    serial = next((column for column in columns if column is not stem and _is_id(column, stem, columns)), None)
    layout = Layout(rows, stem.at, id=serial.at if serial else None)
    others = [column for column in columns if column is not stem and column is not serial]
    if sum(2 * len(column.filled) >= len(sample) for column in others) < 2:
        keys = [column.at for column in others if column.at > stem.at or column.share(_TRUTH) > 0.5]
        return replace(layout, keys=keys[:1])
    key, doubt = _key(others, sample)
    if key and key.at == -1:
        others = [c for c in _columns([row.cells[:-1] for row in sample]) if c.at not in (stem.at, layout.id)]
    options, other_doubt = _options([column for column in others if column is not key], stem, key)
    if key and key.share(_LETTERS) + key.share(_NUMBERS) > 0.5 and options and 0 <= key.at < options[0].at < stem.at:
        doubt = "its columns run backwards, so the answers could count the options from either end"
    if not stem.asks() and not _mostly(text.count(" ") > 1 for text in stem.cells):
        doubt = "no column looks like questions"
    span = range(options[0].at, options[-1].at + 1) if options else ()
    return replace(layout, options=span, keys=[key.at] if key else [], doubt=doubt or other_doubt)


def _columns(rows: Sequence[Sequence[str]]) -> list[_Column]:
    width = min(max(map(len, rows)), MAX_COLUMNS)
    columns = (_Column(at, [row[at] if at < len(row) else "" for row in rows]) for at in range(width))
    return [column for column in columns if column.filled]


def _stem(columns: Sequence[_Column]) -> _Column:
    """The column that asks; else the first of sentences, unless a later one alone is long."""
    if (asking := max(columns, key=_Column.asks)).asks() > 0.3:
        return asking
    prose = [c for c in columns if _mostly(" " in text for text in c.cells) and not c.is_category()] or columns[:1]
    longest = max(prose, key=lambda column: column.length)
    stands_out = all(longest.length > 1.5 * column.length for column in prose if column is not longest)
    following = [column.length for column in columns if column.at > prose[0].at][:2]
    leads = bool(following) and prose[0].length > 2 * mean(following) and prose[0].length > 20
    return longest if stands_out and not leads else prose[0]


def _is_id(column: _Column, stem: _Column, columns: Sequence[_Column]) -> bool:
    if column.is_serial() and sum(other.is_serial() for other in columns) == 1:
        return True
    is_unique = len(set(column.filled)) == len(column.cells)
    if column.share(_CODE) == 1 and sum(other.share(_CODE) > 0.5 for other in columns) == 1:
        return is_unique
    # Numbers with gaps, before the stem. A few could be keys, so there must be another key.
    has_key = any(other.share(_LETTERS) > 0.5 or other.share(_NUMBERS) > 0.5 for other in columns[2:])
    is_number = column.share(_SERIAL) == 1 and (has_key or len(columns) < 4 or column.share(_NUMBERS) < 1)
    return is_unique and is_number and (column, stem) == tuple(columns[:2])


def _key(columns: Sequence[_Column], rows: Sequence[Row]) -> tuple[_Column | None, str | None]:
    """The column of letters, else the one that repeats an option, else the one of small numbers."""

    def repeats(column: _Column) -> float:
        pairs = zip(column.cells, rows, strict=True)
        return mean(bool(text) and list(map(plain, row.cells)).count(plain(text)) > 1 for text, row in pairs)

    ragged = _Column(-1, [row.cells[-1] for row in rows])
    by_habit = [columns[-1], *columns[:-1]]
    for score in (lambda column: column.share(_LETTERS), repeats, lambda column: column.share(_NUMBERS)):
        best = max(by_habit, key=score)
        if score(ragged) > max(score(best), 0.5):
            return ragged, None
        if not (found := [column for column in by_habit if score(column) > 0.5]):
            continue
        if score is repeats:
            return best, None
        # Every question may be worth 1 mark, but not every key is 1.
        found = [column for column in found if len(set(column.filled)) > 1] or found
        # Where the options are letters or numbers too, the key comes last.
        if len(found) > 1 and (len(columns) - len(found) > 1 or found[0] is not columns[-1]):
            return found[0], f"the answers could be in {found[1]} or in {found[0]}"
        return found[0], None
    return None, None


def _options(columns: Sequence[_Column], stem: _Column, key: _Column | None) -> tuple[list[_Column], str | None]:
    """The widest run of neighbours, and any doubt that it is all the options and nothing else."""
    runs = [[column for _, column in run] for _, run in groupby(enumerate(columns), lambda pair: pair[1].at - pair[0])]
    run = max(runs, key=lambda run: (len(run), run[0].at > stem.at), default=[])
    if len(run) < 2:
        return run, "its options do not stand side by side"
    usual = median(column.length for column in run)
    for column in columns:
        is_alike = usual / 2 < column.length < usual * 2 and (not column.is_category() or run[0].is_category())
        if column not in run and is_alike and 2 * len(column.filled) > len(column.cells):
            return run, f"{column} may be an option, but stands apart from the others"
    last = {chr(ord("a") + len(run) - 1), str(len(run))} if key else set()
    if key and any(last.intersection(re.findall(r"\b\w\b", text.lower())) for text in key.cells):
        return run, None  # A key names the last of them, so none is one too many.
    for edge in (run[0], run[-1]):
        if _is_odd(edge, [column for column in run if column is not edge]):
            return run, f"{edge} stands among the options, but does not look like one"
    return run, None


def _is_odd(column: _Column, options: Sequence[_Column]) -> bool:
    """Whether it looks like a topic, a mark or an explanation."""
    if len(column.filled) < 2 or _mostly(bool(_STOCK_OPTION.search(text[:20])) for text in column.filled):
        return False
    if column.is_category() and not any(option.is_category() for option in options):
        return True
    if all(map(str.isdigit, column.filled)) and not any(text.isdigit() for option in options for text in option.cells):
        return True
    return column.length > max(20, 2.5 * max(option.length for option in options))


def _mostly(flags: Iterable[bool]) -> bool:
    counted = Counter(flags)
    return counted[True] > counted[False]
