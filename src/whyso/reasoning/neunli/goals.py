"""A hypothesis that is ready to be rewritten: its premises, and the places at which a word may change."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from whyso.errors import InputError
from whyso.kernel import Polarity, Relation, lexicon
from whyso.kernel import operators as table
from whyso.kernel.phrases import is_ranking
from whyso.kernel.relations import Context, project
from whyso.kernel.sentence import Sentence, Word
from whyso.kernel.tokens import spell, tokenize
from whyso.logic.parsing import parse
from whyso.logic.polarities import likely_position
from whyso.models.hub import SCORER
from whyso.models.neunli.scorer import scorer_tokens
from whyso.models.neunli.tokens import Tokens, masked, pieces
from whyso.models.terms import STOP_WORDS, terms
from whyso.questions.hypotheses import Hypothesis

SPARE_TOKENS = 32
"""Left free in the scorer's window, for its own marks and for added words."""
_COMPARED = {"JJR": "a", "JJS": "a", "RBR": "r", "RBS": "r"}


@dataclass(frozen=True, slots=True)
class Site:
    """Token n is slot 2n + 1, and the gap before it is slot 2n. A path edits a slot only once."""

    kind: Literal["replace", "add", "drop"]
    slot: int
    word: str
    """The word to replace, or the noun that gains or loses an adjective."""
    tag: str
    polarity: Polarity

    @property
    def part(self) -> str:
        """WordNet's letter for the part of speech that the slot holds."""
        return _part(self.tag) if self.kind == "replace" else "a"

    def lift(self, lexical: Relation) -> Relation:
        return project(lexical, Context(self.polarity))


@dataclass(frozen=True, slots=True)
class Edit:
    site: Site
    new: str
    lexical: Relation
    """Of the old word, or phrase, to the new."""
    probability: float = 1.0


@dataclass(frozen=True)
class Goal:
    slots: tuple[str, ...]
    start: int
    """The first slot of the statement. The scenario before it is not rewritten."""
    sites: tuple[Site, ...]
    premises: tuple[str, ...]

    @cached_property
    def premise_terms(self) -> list[frozenset[str]]:
        return [frozenset(terms(premise)) for premise in self.premises]

    def written(self, edits: Sequence[Edit] = ()) -> list[str]:
        new = {edit.site.slot: edit.new for edit in edits}
        return [new.get(slot, word) for slot, word in enumerate(self.slots)]

    def text(self, edits: Sequence[Edit] = ()) -> str:
        return spell(filter(None, self.written(edits)))

    def gap(self, site: Site, edits: Sequence[Edit] = ()) -> Tokens:
        """The statement with a mask at `site`."""
        slots = self.written(edits)
        return masked(pieces_of(slots[self.start : site.slot]), pieces_of(slots[site.slot + 1 :]))

    def pair(self, edits: Sequence[Edit], premise: int) -> Tokens:
        return scorer_tokens(pieces_of(self.written(edits)), pieces(self.premises[premise]))


def pieces_of(slots: Sequence[str]) -> list[int]:
    return [piece for word in slots if word for piece in pieces(word)]


def room_for_premise(hypothesis: Hypothesis) -> int:
    """In the scorer's tokens."""
    length = len(pieces_of(tokenize(hypothesis.text)))
    if length > SCORER.max_tokens // 2:
        raise InputError(
            f"The statement comes to {length} tokens, and the method neunli reads at most {SCORER.max_tokens // 2}. "
            "Shorten it, or split it into several."
        )
    return SCORER.max_tokens - SPARE_TOKENS - length


def goal_for(hypothesis: Hypothesis, premises: Sequence[str], rewritten: bool = True) -> Goal:
    """This runs the parser, unless the hypothesis is not to be `rewritten`."""
    tokens = tokenize(hypothesis.text)
    first = len(tokenize(hypothesis.scenario))
    sentence = parse(tokens[first:]) if rewritten else None
    slots = tuple(slot for token in tokens for slot in ("", token))
    return Goal(slots, 2 * first, tuple(_sites(sentence, first)) if sentence else (), tuple(premises))


def is_content_word(word: str) -> bool:
    closed = (STOP_WORDS, table.FUNCTION_WORDS, table.OPERATORS)
    return word.isalpha() and len(word) > 2 and not any(word in words for words in closed)


def only_narrows(adjective: str, noun: str) -> bool:
    """Not so "fake", "former", or the "hot" of "hot dog"."""
    hedges = adjective in table.NOT_RESTRICTIVE or adjective in table.RANKING
    return is_content_word(adjective) and not hedges and not lexicon.is_idiom(adjective, noun)


def _sites(sentence: Sentence, first: int) -> Iterator[Site]:
    """The paper's part-of-speech filter. Names are left alone too, and so are words that set a polarity."""

    def slot(word: Word) -> int:
        return 2 * (first + sentence.place[word.id]) + 1

    for word in sentence.words:
        if not (_part(word.tag) and is_content_word(word.lower)) or word.is_name or word.lower in table.DENYING:
            continue
        polarity = likely_position(sentence, word).polarity
        yield Site("replace", slot(word), word.lower, word.tag, polarity)
        if not word.is_noun or word.dep == "compound":
            continue
        if polarity is Polarity.UP:
            opening = min(map(slot, [word, *sentence.children(word, "compound")]))
            yield Site("add", opening - 1, word.lower, word.tag, polarity)
        for adjective in sentence.children(word, "amod") if polarity is Polarity.DOWN else ():
            alone = adjective.tag == "JJ" and not sentence.children(adjective) and not is_ranking(adjective)
            if alone and only_narrows(adjective.lower, word.lower):
                yield Site("drop", slot(adjective), word.lower, word.tag, polarity)


def _part(tag: str) -> str:
    return _COMPARED.get(tag) or lexicon.part_of_speech(tag)
