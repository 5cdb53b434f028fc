"""WordNet 3.0, searched in place in the sorted table that scripts/build_wordnet.py writes."""

import mmap
import re
from bisect import bisect_right
from functools import cache, lru_cache
from pathlib import Path

from whyso.kernel.quantities import date
from whyso.kernel.relations import Relation, relation_of

_ENDINGS = {
    "n": [("s", ""), ("es", ""), ("ies", "y"), ("men", "man"), ("people", "person")],
    "v": [("s", ""), ("es", ""), ("ies", "y"), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")],
}
# A verb's distant hypernyms ("act", "change") no longer take the same arguments.
_DEPTHS = {"n": 20, "v": 3, "a": 1, "r": 0}
_BLOCK = 2048
_GENRES = ("comedy", "drama", "thriller", "documentary", "musical", "western", "romance", "satire", "mystery")
# The senses that head the classes of noun that some rule must tell apart.
_CLASSES = {
    "person": {7846},
    "organism": {4475},
    "object": {2684, 2452},
    "material": {20827, 9416076},
    "plaything": {15388, 4524313, 4565375},  # animal, vehicle, weapon
    "group": {31264},
    "message": {33020},
    "time": {15113229, 15154774},
    "work": {6619065, 6589574, 7037465, 6367107},  # show, publication, composition, fiction
}


@cache
def _table() -> tuple[mmap.mmap, list[int], list[bytes]]:
    """The file, and the offset and first bytes of a line in each block of it."""
    with (Path(__file__).parent / "wordnet" / "table.txt").open("rb") as file:
        table = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    starts = [table.rfind(b"\n", 0, offset) + 1 for offset in range(0, len(table), _BLOCK)]
    return table, [*starts, len(table)], [table[start : table.find(b"\t", start) + 1] for start in starts]


@lru_cache(maxsize=65536)
def _entry(key: str) -> tuple[str, ...]:
    (table, starts, firsts), wanted = _table(), key.encode(errors="replace") + b"\t"
    block = max(bisect_right(firsts, wanted) - 1, 0)
    _, found, rest = (b"\n" + table[starts[block] : starts[block + 1]]).partition(b"\n" + wanted)
    return tuple(rest[: rest.find(b"\n")].decode().split()) if found else ()


def part_of_speech(tag: str) -> str:
    """WordNet's letter for a Penn tag; empty for a function word or a comparative."""
    return "n" if tag[:2] == "NN" else "v" if tag[:2] == "VB" else {"JJ": "a", "RB": "r"}.get(tag, "")


def stems(text: str, part: str) -> list[str]:
    """What the words could be an inflection of, whether or not WordNet has it; the words themselves come first."""
    form = text.lower().replace(" ", "_")
    regular = [form.removesuffix(ending) + base for ending, base in _ENDINGS.get(part, ()) if form.endswith(ending)]
    return list(dict.fromkeys([form, *(_entry(f"={form} {part}") if part in _ENDINGS else ()), *regular]))


@lru_cache(maxsize=16384)
def lemmas(text: str, part: str) -> tuple[str, ...]:
    return tuple(stem for stem in stems(text, part) if _entry(f"{stem} {part}"))


@lru_cache(maxsize=16384)
def senses(lemma: str, part: str) -> dict[int, int]:
    """Each sense's WordNet offset and its count in tagged text, commonest first."""
    pairs = (sense.partition(":") for sense in _entry(f"{lemma} {part}"))
    return {int(offset): int(count or 0) for offset, _, count in pairs}


def words() -> list[tuple[str, str]]:
    """Every lemma, with its part of speech."""
    keys = re.findall(rb"^([^@!=>\s]\S*) ([nvar])\t", _table()[0], re.MULTILINE)
    return [(lemma.decode(), part.decode()) for lemma, part in keys]


def parents(sense: int, part: str) -> list[int]:
    return [int(parent) for parent in _entry(f"@{part}{sense}")]


@lru_cache(maxsize=16384)
def hypernyms(sense: int, part: str) -> frozenset[int]:
    found: set[int] = set()
    level = {sense}
    for _ in range(_DEPTHS[part]):
        level = {parent for child in level for parent in parents(child, part)}
        found |= level
    return frozenset(found)


def antonyms(lemma: str, part: str) -> list[tuple[int, str]]:
    """The lemma's senses that have an opposite, each with that opposite."""
    return [(int(sense), word) for sense, _, word in (pair.partition(":") for pair in _entry(f"!{lemma} {part}"))]


def frames(sense: int) -> str:
    """Holds "t" if the verb sense takes an object, and "i" if it can go without."""
    return "".join(_entry(f">v{sense}"))


def sense_relation(part: str, old: tuple[str, int], new: tuple[str, int]) -> Relation:
    """The relation between two lemmas, each in one of its senses. Antonyms exclude each other, and no more."""
    if any(sense not in senses(lemma, part) for lemma, sense in (old, new)):
        return Relation.INDEPENDENCE
    if old[1] == new[1]:
        return Relation.EQUIVALENCE
    if part == "a" and (old[1], new[0]) in antonyms(old[0], part):
        return Relation.ALTERNATION
    return relation_of(new[1] in hypernyms(old[1], part), old[1] in hypernyms(new[1], part))


def is_idiom(modifier: str, noun: str) -> bool:
    """Whether the pair need not be a kind of the noun: WordNet's "sea lion", or a likeness such as a "stone lion"."""
    pair = [sense for lemma in lemmas(f"{modifier} {noun}", "n") for sense in senses(lemma, "n")]
    alone = {sense for lemma in lemmas(noun, "n") for sense in senses(lemma, "n")}
    if not pair:
        return is_a(modifier, "material") and is_a(noun, "organism")
    return not any(alone & {sense, *hypernyms(sense, "n")} for sense in pair)


def is_verb_form(text: str, tag: str) -> bool:
    """Whether the spelling suits the tense. A present verb may agree with either number."""
    text = text.lower()
    irregular = bool(_entry(f"={text} v"))
    if tag == "VBG" or (text.endswith("ing") and not senses(text, "v")):
        return tag == "VBG" and text.endswith("ing")
    if tag in ("VBD", "VBN"):
        unchanged = text in ("put", "cut", "hit", "let", "set", "shut", "hurt", "read", "cost", "spread", "beat")
        return text.endswith("ed") or unchanged or text == "was" or (irregular and not text.endswith("s"))
    return text.endswith("s") or bool(senses(text, "v")) or not (irregular or text.endswith("ed"))


def is_inflection(form: str, verb: str, tag: str) -> bool:
    """Whether `form` is the same verb, in the tense of `tag`."""
    return not set(lemmas(form, "v")).isdisjoint(lemmas(verb, "v")) and is_verb_form(form, tag)


def same_term(one: str, other: str) -> bool:
    """Whether two spellings are forms of one noun or verb, be it in WordNet or not."""
    return any(not set(stems(one, part)).isdisjoint(stems(other, part)) for part in "nv")


@lru_cache(maxsize=16384)
def is_a(noun: str, kind: str, ranks: int = 1) -> bool:
    """Whether one of the noun's commonest senses is in the class."""
    common = (sense for lemma in lemmas(noun, "n") for sense in list(senses(lemma, "n"))[:ranks])
    return any(_CLASSES[kind] & {sense, *hypernyms(sense, "n")} for sense in common)


def is_time(noun: str) -> bool:
    return bool(date(noun)) or noun.endswith(("day", "days")) or is_a(noun, "time")


def names_whole(modifier: str, noun: str) -> bool:
    """Whether the modifier alone says what the thing is: a toy car is a toy and a comedy film a comedy."""
    if modifier.lower() in ("toy", "replica"):
        return is_a(noun, "plaything")
    return modifier.lower() in _GENRES and noun.removesuffix("s") in ("film", "movie", "novel")
