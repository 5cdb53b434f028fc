"""The documents as an audit needs them: without the quiz itself, by chapter, and with each sentence's neighbours."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from whyso.documents.fact import Fact
from whyso.models.terms import terms
from whyso.questions.question import Question
from whyso.questions.stems import BLANK, split_stem
from whyso.reasoning.audit.findings import UNCOVERED, AuditItem, Chapter

MAX_FILES_SPLIT = 3
"""With more files than this, each file is a chapter."""
LINES_BETWEEN = 1
"""How many other sentences, such as a note, may stand between the parts of a copied question."""

_QUIZ_WORDS = frozenset(terms("answer answers correct key option choice question true false id n"))
_KEY_LINE = re.compile(r"\b(?:correct answers?|answer(?: key)?|key)(?: \w)?\s*(?::|is\b)|\{\s*[=~#TF]", re.I)


def quiz_copies(questions: Sequence[Question], facts: Sequence[Fact]) -> set[Fact]:
    """The facts that are the quiz itself: a file that is mostly its questions, or review questions in a book.

    A true/false stem often quotes the book word for word, so a stem is a copy only if it asks, or has its options
    or its key beside it.
    """
    by_term = _by_rarest_term(questions)
    copies: set[Fact] = set()
    for own in _by_source(facts).values():
        words = [_words(fact.quote) for fact in own]
        found: set[int] = set()
        for at in range(len(own)):
            for question, asking in (pair for term in words[at] for pair in by_term.get(term, ())):
                if asking <= words[at]:
                    found.update(_copy_at(at, question, own, words))
        copies.update(own if 2 * len(found) > len(own) else (own[at] for at in found))
    return copies


def _words(text: str) -> set[str]:
    return {term for term in terms(text.replace("_", " ")) if len(term) > 1 or term.isdigit()} - _QUIZ_WORDS


def _by_rarest_term(questions: Sequence[Question]) -> dict[str, list[tuple[Question, set[str]]]]:
    asked = [(question, words) for question in questions if (words := _words(split_stem(question.stem)[1]))]
    counts = Counter(term for _, words in asked for term in words)
    by_term = defaultdict(list)
    for question, words in asked:
        by_term[min(words, key=lambda term: (counts[term], -len(term), term))].append((question, words))
    return by_term


def _copy_at(at: int, question: Question, facts: Sequence[Fact], words: Sequence[set[str]]) -> Iterable[int]:
    """The positions of a question's copy, if the fact at `at` is its stem."""
    stem = _words(question.stem)
    options = [_words(option.text) for option in question.options] or [_words(key) for key in question.keys]
    whole = stem.union(*options)

    def is_part(position: int) -> bool:
        foreign = {word for word in words[position] - whole if not word.isdigit()}
        return len(foreign) <= len(words[position]) // 8 or bool(_KEY_LINE.search(facts[position].text))

    start, end = at, at + 1
    while start > 0 and words[start - 1] and words[start - 1] <= stem:
        start -= 1
    while ahead := [p for p in range(end, min(end + 1 + LINES_BETWEEN, len(facts), at + 30)) if is_part(p)]:
        end = ahead[0] + 1
    text = " ".join(fact.text for fact in facts[start:end])
    has_key = bool(_KEY_LINE.search(text) or re.search(r"\btrue\b.{0,20}\bfalse\b", text, re.I))
    covered = set().union(*words[start:end])
    has_options = len(options) > 1 and all(options) and all(option <= covered for option in options)
    asks = bool("?" in facts[at].quote or BLANK.search(facts[at].quote))
    is_stem = is_part(at) and (asks or 2 * len(words[at] & whole) >= len(words[at]))
    if is_stem and (has_key or (has_options and (asks or end > at + 2))):
        return [position for position in range(start, end) if position <= at or is_part(position)]
    # A question with no options after it may be a heading of an FAQ, whose answer is evidence.
    return [at] if asks and words[at] == stem and len(stem) > 3 else []


def _by_source(facts: Iterable[Fact]) -> dict[str, list[Fact]]:
    by_source = defaultdict(list)
    for fact in facts:
        by_source[fact.source].append(fact)
    return by_source


class Outline:
    """Where each sentence of the documents stands."""

    def __init__(self, facts: Sequence[Fact]) -> None:
        self._facts = facts
        self._positions = {(fact.source, fact.start): at for at, fact in enumerate(facts)}
        by_source = _by_source(facts)
        folders = zip(*(source.split("/")[:-1] for source in by_source), strict=False)
        folder = "".join(f"{names[0]}/" for names in takewhile(lambda names: len(set(names)) == 1, folders))
        self._chapters = {
            (fact.source, fact.start): name
            for source, own in by_source.items()
            for fact, name in zip(own, _chapter_names(source.removeprefix(folder), own, len(by_source)), strict=True)
        }

    def placed(self, item: AuditItem) -> AuditItem:
        """The item with its chapter, and its quotes in their context."""
        cited = [(quote.evidence.source, quote.evidence.start) for quote in item.quotes]
        chapter = next((self._chapters[place] for place in cited if place in self._chapters), None)
        quotes = tuple(
            replace(quote, before=self._neighbour(place, -1, cited), after=self._neighbour(place, 1, cited))
            for quote, place in zip(item.quotes, cited, strict=True)
        )
        return replace(item, quotes=quotes, chapter=None if item.verdict == UNCOVERED else chapter)

    def coverage(self, items: Sequence[AuditItem]) -> tuple[Chapter, ...]:
        questions = Counter(item.chapter for item in items)
        problems = Counter(item.chapter for item in items if item.is_problem)
        sentences = Counter(self._chapters.values())
        return tuple(Chapter(name, count, questions[name], problems[name]) for name, count in sentences.items())

    def _neighbour(self, place: tuple[str, int], step: int, cited: Sequence[tuple[str, int]]) -> str:
        at = self._positions.get(place)
        if at is None or not 0 <= at + step < len(self._facts):
            return ""
        fact, other = self._facts[at], self._facts[at + step]
        is_prose = (
            not any(part.kind in ("lead-in", "columns") for part in other.context) and other.quote[-1:] in '.!?"”)'
        )
        is_near = (other.source, other.block) == (fact.source, fact.block) and (other.source, other.start) not in cited
        return other.text if is_prose and is_near else ""


def _chapter_names(source: str, facts: Sequence[Fact], files: int) -> Iterator[str]:
    """A chapter is a file, or in a library of few files the outermost heading that differs within one."""
    paths = [(*fact.chapters, *filter(None, [fact.heading])) for fact in facts]
    depth = next((n for n in range(6) if len({path[n] for path in paths if len(path) > n}) > 1), None)
    for path in paths:
        if files > MAX_FILES_SPLIT or depth is None or len(path) <= depth:
            yield source
        else:
            yield path[depth] if files == 1 else f"{source}: {path[depth]}"
