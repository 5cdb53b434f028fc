"""Read a glossary's line in the frame that the hypothesis uses: "X refers to Y", "Y is called X"."""

from dataclasses import replace

from whyso.documents.fact import Fact
from whyso.kernel.premises import definition_frames
from whyso.kernel.tokens import PUNCTUATION, keys, spell, tokenize


def is_definition(fact: Fact) -> bool:
    """Whether the document's reader made a sentence of the line, or it stands in a glossary."""
    if fact.context or {":", "—"}.isdisjoint(quoted := tokenize(fact.quote)):
        return False
    from whyso.documents.wording import is_glossary

    return keys(tokenize(fact.text)) != keys(quoted) or is_glossary(fact.heading or "")


def readings(fact: Fact, hypothesis: tuple[str, ...]) -> list[Fact]:
    """The fact, then the same fact with each other `text` that is worth trying."""
    meaning, frames = definition_frames(tokenize(fact.quote)) if is_definition(fact) else ((), [])
    words = [token for token in hypothesis if token not in PUNCTUATION]
    said, meaning = keys(words), meaning[: -1 if meaning[-1:] == (".",) else None]
    shared = [
        (len(before), len(said) - len(after))
        for before, after in frames
        if said[: len(before)] == before and said[len(said) - len(after) :] == after
    ]
    if not shared:
        return [fact]
    start, end = min(shared, key=lambda span: span[1] - span[0])
    texts = [[*words[:start], *meaning, *words[end:]]]
    if links := [place for place in range(end, len(said)) if said[place] in ("called", "termed", "as")]:
        # A subject can lose no words, so the hypothesis is turned round, and the line is read to match.
        texts.append([*words[links[0] + 1 :], words[end], *map(str.lower, words[:start]), *meaning])
    return [fact, *(replace(fact, text=spell([*text, "."])) for text in texts)]
