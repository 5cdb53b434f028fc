"""Textbook-like questions made from GenericsKB, which teach the judge which of several like terms a passage means.

A passage holds a few sentences on related terms. The right hypothesis restates one of them more briefly; the wrong
ones say the same of a neighbouring term, or of a phrase from the same sentence.
"""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from whyso.models.encoder import Encoder
from whyso.models.parser import load_parser
from whyso.models.terms import terms
from whyso.training.judge import ENTAILED, NEUTRAL, NOT_ENTAILED, Example, Pair

SENTENCES = 9000
QUESTIONS = 4200
SAME_MEANING = 0.8
OPENINGS = (
    "",
    "",
    "",
    "",
    "In general, ",
    "By contrast, ",
    "As noted above, ",
    "Studies have shown that ",
    "Finally, ",
)
ENDINGS = ("", "", "", "", " (Figure 2)", " (see the table)", ", as the next section explains")
CONTRASTS = ("While {}, {}", "{}, whereas {}", "{}, and {}", "{}; {}")
NAMINGS = ("{what} {be} known as {term}", "{what} {be} called {term}", "{term} refers to {what}", "{term} {be} {what}")


@dataclass(frozen=True)
class Generic:
    subject: str
    plural: bool
    predicate: str
    shorter: tuple[str, ...]
    """Predicates that follow from `predicate`."""
    phrases: tuple[str, ...]
    """The noun phrases in it."""


def prose_examples(generics: list[Generic], chance: random.Random) -> Iterator[Example]:
    vectors = Encoder().encode([f"{generic.subject} {generic.predicate}" for generic in generics])
    for at in chance.sample(range(len(generics)), min(QUESTIONS, len(generics))):
        own, likeness = generics[at], vectors @ vectors[at]
        near = [generics[other] for other in np.argsort(-likeness)[:12] if likeness[other] < SAME_MEANING]
        rivals = [other for other in near if other.plural == own.plural and _differ(own.subject, other.subject)][:2]
        if rivals:
            yield _two_blanks(own, rivals[0], chance) if chance.random() < 0.15 else _one_blank(own, rivals, chance)


def _one_blank(own: Generic, rivals: list[Generic], chance: random.Random) -> Example:
    predicate = chance.choice(own.shorter)
    frame = _frame(predicate, chance)
    if chance.random() < 0.1:
        return Example((Pair(_passage(rivals, chance), as_sentence(frame.replace("\0", own.subject)), NEUTRAL),))
    passage = _passage([own, *rivals[: chance.choice((0, 1, 2, 2))]], chance)
    inner = [phrase for phrase in own.phrases if _differ(phrase, own.subject) and _differ(phrase, predicate)]
    subjects = [own.subject, rivals[0].subject, chance.choice([*inner, *inner, rivals[-1].subject])]
    statements = dict.fromkeys(as_sentence(frame.replace("\0", subject)) for subject in subjects)
    return Example(tuple(Pair(passage, s, NOT_ENTAILED if at else ENTAILED) for at, s in enumerate(statements)), 0)


def _two_blanks(one: Generic, other: Generic, chance: random.Random) -> Example:
    passage, contrast = _passage([one, other], chance), chance.choice(CONTRASTS)
    first, second = chance.choice(one.shorter), chance.choice(other.shorter)
    right = as_sentence(contrast.format(f"{one.subject} {first}", f"{other.subject} {second}"))
    swapped = as_sentence(contrast.format(f"{other.subject} {first}", f"{one.subject} {second}"))
    return Example((Pair(passage, right, ENTAILED), Pair(passage, swapped, NOT_ENTAILED)), 0)


def _frame(predicate: str, chance: random.Random) -> str:
    """A statement with a NUL in the place of its term."""
    if defining := re.match(r"(is|are) ((?:an?|the) .+)", predicate):
        return chance.choice(NAMINGS).format(term="\0", be=defining[1], what=defining[2])
    return f"\0 {predicate}"


def _passage(generics: list[Generic], chance: random.Random) -> str:
    clauses = [_frame(g.predicate, chance).replace("\0", g.subject) for g in chance.sample(generics, len(generics))]
    if len(clauses) > 1 and chance.random() < 0.35:
        clauses[:2] = [chance.choice(CONTRASTS[1:]).format(*clauses[:2])]
    return " ".join(as_sentence(chance.choice(OPENINGS) + clause + chance.choice(ENDINGS)) for clause in clauses)


def read_generics(data: Path, chance: random.Random) -> list[Generic]:
    rows = [line.split("\t") for line in (data / "genericskb" / "sample.tsv").read_text(encoding="utf-8").splitlines()]
    # A score of 1 marks a sentence that was made from a database, not written.
    written = [(term, re.sub(r" (?=[.,;])", "", text)) for term, text, score in rows if score != "1.0"]
    chosen = chance.sample([row for row in written if 9 <= len(row[1].split()) <= 30], SENTENCES)
    parses = load_parser().pipe(text.rstrip(".") for _, text in chosen)
    return [generic for (term, _), doc in zip(chosen, parses, strict=True) if (generic := _generic(term, doc, chance))]


def _generic(term: str, doc: Any, chance: random.Random) -> Generic | None:
    verb = next((token for token in doc if token.pos_ in ("AUX", "VERB")), None)
    if not verb or terms(doc[: verb.i].text) != terms(term) or any(t.dep_ == "neg" or t.lower_ == "no" for t in doc):
        return None
    rest = doc[verb.i :]
    optional = [t for t in rest if t.dep_ in ("amod", "advmod", "appos") or (t.dep_ == "prep" and t.lower_ != "of")]
    shorter = []
    for dropped in (chance.sample(optional, min(count, len(optional))) for count in (1, 2, 3)):
        gone = {token.i for head in dropped for token in head.subtree}
        shorter.append("".join(token.text_with_ws for token in rest if token.i not in gone).strip(" ,"))
    # "A dendrite is an extension that receives signals", so it receives signals.
    if verb.lemma_ == "be":
        clauses = [
            t for t in rest if t.dep_ == "relcl" and t.head.dep_ == "attr" and t.left_edge.dep_.startswith("nsubj")
        ]
        shorter += [doc[t.left_edge.i + 1 : t.right_edge.i + 1].text for t in clauses] * 3
    subject = doc[: verb.i].text
    return Generic(
        subject if doc[0].pos_ == "PROPN" else subject[0].lower() + subject[1:],
        verb.tag_ == "VBP",
        rest.text,
        tuple(text for text in shorter if len(terms(text)) >= 3) or (rest.text,),
        tuple(chunk.text for chunk in rest.noun_chunks if chunk.root.dep_ in ("pobj", "dobj") and terms(chunk.text)),
    )


def _differ(one: str, other: str) -> bool:
    """Neither is the other with words left out."""
    first, second = set(terms(one)), set(terms(other))
    return bool(first - second and second - first)


def as_sentence(clause: str) -> str:
    return f"{clause[0].upper()}{clause[1:]}."
