"""Line two sentences up word by word, and name the edits that would make them read the same."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from heapq import heappop, heappush
from itertools import count, product

from whyso.kernel import Polarity
from whyso.kernel import operators as table
from whyso.kernel.lexicon import lemmas, names_whole, part_of_speech, same_term
from whyso.kernel.quantities import date, quantity
from whyso.kernel.rewrite import scopes
from whyso.kernel.rules.modifiers import EMPHASIS, MODIFIERS
from whyso.kernel.rules.quantifiers import INDEFINITES
from whyso.kernel.sentence import Sentence, Word, same_word, text_of
from whyso.logic.vocabulary import Link, Vocabulary

_LONGEST_TERM = 7
_WIDEST_GAP = 4
_MOST_PATHS = 3
_DROPPABLE = (*MODIFIERS, "advcl", "appos", "aside", "dobj", "intj")
_SWAPPABLE = frozenset([*table.QUANTIFIERS, *table.ANY, *table.RELATIVE_PRONOUNS, "must", "shall", "may"])


@dataclass(frozen=True, slots=True)
class Edit:
    """A kernel rule to try on words of the quote, or of the hypothesis. `number` and `gap` are no rules."""

    rule: str
    words: tuple[Word, ...]
    new: str = ""
    links: Sequence[Link] = ()
    of_hypothesis: bool = False


Move = tuple[int, int, Edit | None]


def alignments(
    quote: Sentence, hypothesis: Sentence, vocabulary: Vocabulary, refuting: bool = False, gaps: int = 0
) -> Iterator[list[Edit]]:
    """The few cheapest ways to account for every word, with at most so many `gaps` that no rule closes."""
    aligner = _Aligner(quote, hypothesis, vocabulary, refuting)
    goal, order = (len(quote.spoken), len(hypothesis.spoken)), count()
    queue: list[tuple[float, int, int, int, int, list[Edit]]] = [(0, 0, 0, 0, gaps, [])]
    moves: dict[tuple[int, int, int], list[Move]] = {}
    visits: Counter[tuple[int, int, int]] = Counter()
    while queue:
        cost, _, i, j, gaps, edits = heappop(queue)
        visits[i, j, gaps] += 1
        if visits[i, j, gaps] > _MOST_PATHS:
            continue
        if (i, j) == goal:
            yield edits
        if (i, j, gaps) not in moves:
            moves[i, j, gaps] = list(aligner.moves(i, j, gaps))
        for to_i, to_j, edit in moves[i, j, gaps]:
            is_gap, width = bool(edit and edit.rule == "gap"), to_i - i + to_j - j
            more = 0 if not edit else 2 * width if is_gap else 1 + width / 20
            heappush(queue, (cost + more, next(order), to_i, to_j, gaps - is_gap, [*edits, edit] if edit else edits))


class _Side:
    """A sentence's words without punctuation, and the phrases that start at each of them."""

    def __init__(self, sentence: Sentence) -> None:
        self.sentence, self.words = sentence, sentence.spoken
        self.droppable: list[list[tuple[int, Word]]] = [[] for _ in self.words]
        self.determiners: dict[int, tuple[int, Word]] = {}
        """The end of the determiner that starts here, which is no further on if there is none, and its noun."""
        index = {word.id: place for place, word in enumerate(self.words)}
        for word in self.words:
            if word.dep in _DROPPABLE or (word.lower == "the" and sentence.parent(word).is_name):
                places = [index[id_] for id_ in sentence.below(word) if id_ in index]
                if max(places) - min(places) + 1 == len(places):
                    self.droppable[min(places)].append((max(places) + 1, word))
            if word.is_noun and word.dep not in ("compound", "nmod", "name", "poss"):
                first = sentence.determiner(word)
                first = None if first and date(first.text) and not word.is_plural else first
                places = [
                    index[id_] for id_ in (sentence.below(first) if first else sentence.own_words(word)) if id_ in index
                ]
                self.determiners[min(places)] = (max(places) + 1 if first else min(places), word)

    def width(self, word: Word) -> int:
        return sum(other.id in self.sentence.below(word) for other in self.words)

    def term(self, start: int, length: int) -> str:
        return " ".join(word.text for word in self.words[start : start + length])


def _is_entry(pair: str) -> bool:
    return bool(lemmas(pair, "n")) or names_whole(*pair.partition(" ")[::2])


_side = lru_cache(maxsize=256)(_Side)


class _Aligner:
    def __init__(self, quote: Sentence, hypothesis: Sentence, vocabulary: Vocabulary, refuting: bool) -> None:
        self.quote, self.hypothesis, self.vocabulary = _side(quote), _side(hypothesis), vocabulary
        self.terms = cache(self._terms)
        # Dropping a word of the hypothesis can help to support it only where that makes it say more.
        self.may_shorten = refuting or any(scope.context.polarity is Polarity.DOWN for scope in scopes(hypothesis))

    def moves(self, i: int, j: int, gaps: int) -> Iterator[Move]:
        ours, theirs = self.quote.words, self.hypothesis.words
        if i < len(ours) and j < len(theirs):
            if same_word(ours[i], theirs[j]):
                yield i + 1, j + 1, None
            else:
                yield from self._swaps(i, j)
                yield from self._quantifiers(i, j)
            yield from self._replacements(i, j)
        for end, word in self.quote.droppable[i] if i < len(ours) else ():
            yield end, j, Edit("drop", (word,))
        for end, word in self.hypothesis.droppable[j] if j < len(theirs) else ():
            if self.may_shorten or word.lower in EMPHASIS or word.lower == "the":
                yield i, end, Edit("drop", (word,), of_hypothesis=True)
        for old, new in product(range(1, _WIDEST_GAP + 1), repeat=2) if gaps else ():
            if i + old <= len(ours) and j + new <= len(theirs):
                yield i + old, j + new, Edit("gap", tuple(ours[i : i + old]), self.hypothesis.term(j, new))

    def _swaps(self, i: int, j: int) -> Iterator[Move]:
        old, new = self.quote.words[i], self.hypothesis.words[j]
        if (date(old.text) and date(new.text)) or (quantity(old.text) and quantity(new.text)):
            yield i + 1, j + 1, Edit("value", (old,), new.text)
        elif {old.lower, new.lower} == {"on", "in"} and date(self.quote.term(i + 1, 1) or "-"):
            yield i + 1, j + 1, None
        elif {old.lower, new.lower} <= _SWAPPABLE and old.dep not in ("det", "predet"):
            yield i + 1, j + 1, Edit("quantifier", (old,), new.lower)
        elif old.is_noun and new.is_noun and same_term(old.text, new.text):
            yield i + 1, j + 1, Edit("number", (old,), new.text)

    def _quantifiers(self, i: int, j: int) -> Iterator[Move]:
        old, new = self.quote.words[i], self.hypothesis.words[j]
        if i in self.quote.determiners and new.lower in INDEFINITES:
            noun = self.quote.determiners[i][1]
            yield i + self.quote.width(noun), j + 1, Edit("quantifier", (noun,), new.lower)
        elif j in self.hypothesis.determiners and old.lower in INDEFINITES:
            noun = self.hypothesis.determiners[j][1]
            yield i + 1, j + self.hypothesis.width(noun), Edit("quantifier", (noun,), old.lower, of_hypothesis=True)
        elif i in self.quote.determiners:
            end, noun = self.quote.determiners[i]
            if new.lower in _SWAPPABLE or new.lower == "the":
                yield end, j + 1, Edit("quantifier", (noun,), new.lower)
            elif end > i:
                yield end, j, Edit("quantifier", (noun,), "")

    def _replacements(self, i: int, j: int) -> Iterator[Move]:
        for (length, old), (size, new) in product(self.terms(self.quote, i), self.terms(self.hypothesis, j)):
            span = tuple(self.quote.words[i : i + length])
            top = next(word for word in reversed(span) if all(word.head != other.id for other in span))
            frame = "" if not top.is_verb else "t" if self.quote.sentence.child(top, "dobj", "auxpass") else "i"
            nested = f" {old}".lower().endswith(f" {new}".lower()) or new.lower().endswith(f" {old}".lower())
            if not nested and (links := self.vocabulary.chain(old, new, part_of_speech(top.tag), frame)):
                yield i + length, j + size, Edit("replace", span, text_of(self.hypothesis.words[j : j + size]), links)

    def _terms(self, side: _Side, start: int) -> list[tuple[int, str]]:
        """The word here, and the longer phrases that start here and that WordNet or the library knows."""
        if side.words[start].lower in table.FUNCTION_WORDS | table.OPERATORS:
            return []
        lengths = range(min(_LONGEST_TERM, len(side.words) - start), 0, -1)
        phrases = ((length, side.term(start, length)) for length in lengths)
        return [
            (length, text)
            for length, text in phrases
            if length == 1 or self.vocabulary.is_term(text) or (length == 2 and _is_entry(text))
        ]
