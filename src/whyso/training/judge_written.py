"""The judges' examples from the model-written texts under training-data/, whose README gives their formats."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from whyso.documents import Document, Fact, read_markdown
from whyso.errors import InputError
from whyso.models.terms import terms
from whyso.models.weights import Weights
from whyso.progress import track
from whyso.questions.hypotheses import hypotheses
from whyso.questions.limits import lettered
from whyso.questions.question import Question
from whyso.reasoning.evidence import gather
from whyso.reasoning.judging import premise
from whyso.reasoning.methods import METHODS
from whyso.reasoning.retrieval import queries_for
from whyso.selection import Requirements, Theta
from whyso.store.knowledge import Knowledge
from whyso.training.judge import ANY, CONTRADICTED, ENTAILED, NEUTRAL, NOT_ENTAILED, Example, Pair

MARKS = {"+": ENTAILED, "-": CONTRADICTED, "?": NEUTRAL}
PADDED = 0.3
HELD_OUT = 5
"""Every fifth textbook section is left for fitting the decision."""


@dataclass(frozen=True)
class Exercise:
    question: Question
    """Its first option is the key."""
    settling: tuple[Fact, ...]
    """Without these, the book does not settle it."""
    held_out: bool


def _groups(folder: Path) -> Iterator[tuple[Path, list[str]]]:
    for path in sorted(folder.glob("*.txt")):
        yield from ((path, group.strip().splitlines()) for group in path.read_text("utf-8").strip().split("\n\n"))


def passage_examples(folder: Path, chance: random.Random) -> Iterator[Example]:
    """Some passages get a neighbour on another matter, since selected evidence is seldom all to the point."""
    groups = list(_groups(folder))
    for path, (passage, *claims) in groups:
        if not passage.startswith("> ") or any(claim[0] not in MARKS for claim in claims):
            raise InputError(f"{path}: the group {passage[:40]!r} needs one line with > and then lines with +, - or ?.")
        for claim in claims:
            parts = [passage[2:]]
            if chance.random() < PADDED:
                others = [lines[0][2:] for file, lines in chance.sample(groups, 12) if file != path]
                parts += sorted(others, key=lambda other: len(set(terms(other)) & set(terms(claim))))[:1]
            yield Example((Pair(" ".join(chance.sample(parts, len(parts))), claim[2:], MARKS[claim[0]]),))


def read_textbook(folder: Path) -> tuple[list[Document], list[Exercise]]:
    """Each section is a document."""
    documents, exercises = [], []
    for number, (_, (heading, *lines)) in enumerate(_groups(folder)):
        sentences = dict(line.split(" ", 1) for line in lines if line[0].isdigit())
        document = read_markdown(f"{heading}\n\n{' '.join(map(_ended, sentences.values()))}", f"section {number}")
        documents.append(document)
        for places, stem, *options in (line[2:].split(" | ") for line in lines if line[0] == "Q"):
            wanted = [_ended(sentences[place.strip()]) for place in places.split(",")]
            settling = tuple(f for f in document.facts if any(f.quote in text or text in f.quote for text in wanted))
            question = Question(stem, lettered(options), keys=("A",))
            exercises.append(Exercise(question, settling, number % HELD_OUT == 0))
    return documents, exercises


def _ended(sentence: str) -> str:
    """A glossary line has no capital or full stop, and would run into its neighbours."""
    return sentence if sentence.endswith((".", "?", "!", '"', "”")) else f"\n\n{sentence}\n\n"


def textbook_examples(folder: Path, chance: random.Random) -> Iterator[Example]:
    """Each question with the evidence that whyso selects; and some again, with the settling sentences gone."""
    documents, exercises = read_textbook(folder)
    weights = Weights.load()
    encoder, theta = weights.encoder(), Theta(**weights.settings["theta"])
    book = Knowledge.of(documents, encoder)
    for exercise in track(exercises, "Selecting evidence", len(exercises)):
        if exercise.held_out:
            continue
        options = [option.text for option in exercise.question.options]
        texts = [hypothesis.text for hypothesis in hypotheses(exercise.question.stem, options)]
        queries = queries_for(texts, options, encoder)
        found = [gather(query, book, METHODS["default"], theta, Requirements()) for query in queries]
        count = chance.choice((1, 6, 6))
        shown = [gathered.selected[:count] for gathered in found]
        yield _ranked(shown, texts, exercise.settling)
        rest = [[f for f in (*g.selected, *g.others) if not _leans_on(f, exercise.settling)] for g in found]
        # With the settling sentences gone, neither the key nor a wrong option follows.
        at = chance.choice((0, 0, *range(1, len(texts))))
        facts = rest[at][: chance.choice((1, 2, 3))]
        yield Example((Pair(premise(facts, texts[at]), texts[at], NOT_ENTAILED if at else NEUTRAL),))


def _ranked(shown: Sequence[Sequence[Fact]], texts: Sequence[str], settling: Sequence[Fact]) -> Example:
    settled = 2 * len(set(settling) & set(shown[0])) >= len(settling)
    labels = [ENTAILED if settled else ANY, *[NOT_ENTAILED] * (len(texts) - 1)]
    return Example(tuple(Pair(premise(f, t), t, label) for f, t, label in zip(shown, texts, labels, strict=True)), 0)


def _leans_on(fact: Fact, settling: Sequence[Fact]) -> bool:
    return any(other.text in fact.reading for other in settling)
