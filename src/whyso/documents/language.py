"""Finds text that is not English. The models would give it confident verdicts that mean nothing."""

import re
from dataclasses import replace

from whyso.documents.blocks import Block, Layout
from whyso.errors import InputError

# Common in English and rare in other languages, unlike "a", "in", "is", "was" and "of".
_ENGLISH = frozenset(
    "the and that with this from have has are were which not you they their its it for be been can may must shall"
    " should would there what when who our your she his than or by at".split()
)
_FOREIGN = frozenset(
    """le les la des du une un est et dans pour sur sont pas que qui au avec el los las del una es y en por para con se
    de der die das und ist nicht ein eine mit den von zu im sind wird auf il di che è per della non gli o os um uma não
    em é com da het een van zijn niet op och att är på og er av til det ikke i w się na z nie jest je že ve bir bu için
    yang dan ini ja ei az és și în của là và ang ng""".split()
)
_WORD = re.compile(r"(?<!\S)[\"“„«(¿¡]?([^\W\d_]+(?:['’][^\W\d_]+)?)[\"”“»).,;:!?]{0,2}(?!\S)")
_OTHER_SCRIPT = re.compile("[\u0370-\u1dff\u1f00-\u1fff\u3040-\ud7ff\uf900-\ufaff\ufb1d-\ufdcf\ufe70-\ufefc]")
_UNMAPPED = re.compile("[\ue000-\uf8ff\ufffd]")
_MIN_WORDS = 5
_MANY_WORDS = 25
_MIN_MARGIN = 20
"""How much likelier than English, in natural logarithms, another language must be."""


def keep_english(layout: Layout, source: str) -> Layout:
    """Without its paragraphs in other languages, and with a warning. Refuses a document that has little else."""
    kept: list[Block] = []
    foreign: list[Block] = []
    for block in layout.blocks:
        (foreign if block.kind != "code" and _is_foreign(block.passage.text[:1000]) else kept).append(block)
    if not foreign:
        return layout
    sample = " ".join(foreign[0].passage.text[:60].split())
    if _length(kept, only_evident=True) < 0.1 * _length(foreign):
        raise InputError(f'{source} is not in English ("{sample}"). whyso reads only English: translate it first.')
    start = foreign[0].passage.span[0]
    page, line = layout.page_at(start), foreign[0].line or layout.line_at(start)
    place = f" on page {page}" if page else f" on line {line}" if line else ""
    count = (
        "1 passage that is not in English, found"
        if len(foreign) == 1
        else f"{len(foreign)} passages that are not in English, the first"
    )
    return replace(layout, blocks=kept, warnings=[*layout.warnings, f'{source}: left out {count}{place}: "{sample}".'])


def _length(blocks: list[Block], only_evident: bool = False) -> int:
    texts = (block.passage.text for block in blocks)
    return sum(len(text) for text in texts if not only_evident or _ENGLISH.intersection(text.lower().split()))


def _is_foreign(text: str) -> bool:
    tokens = text.lower().split()
    if 16 * sum(token in _ENGLISH for token in tokens) >= len(tokens):
        return False
    if not text.isascii():
        other = len(_OTHER_SCRIPT.findall(text)) + len(_UNMAPPED.findall(text))
        if other >= 6 and other > 0.5 * sum(not letter.isspace() for letter in text):
            return True
    # Names, numbers and identifiers are in no language.
    words = _WORD.findall(text)
    if len(words) < max(_MIN_WORDS, 0.7 * len(tokens)) or 2 * sum(word.islower() for word in words) < len(words):
        return False
    common = [word for word in words if word.islower()]
    lacks_english = len(set(words)) >= _MANY_WORDS and {"of", "and", "the", "to"}.isdisjoint(words)
    return (lacks_english or _has_foreign_words(common)) and _is_identified_as_foreign(" ".join(common))


def _has_foreign_words(words: list[str]) -> bool:
    """Spares English documents the half second that the identifier takes to load."""
    return 10 * sum(word.lower() in _FOREIGN or not word.replace("’", "").isascii() for word in words) >= len(words)


def _is_identified_as_foreign(text: str) -> bool:
    import py3langid

    scores = dict(py3langid.rank(text))
    return max(scores.values()) - scores["en"] > _MIN_MARGIN
