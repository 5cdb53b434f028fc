"""The parts of a stem: the scenario, and the sentence that asks."""

import re

from whyso.questions.sentences import sentence_spans

# Underscores inside a word belong to an identifier, such as `__init__` or `snake__case`.
BLANK = re.compile(
    r"_{3,}|(?<![\w`.])_{1,2}(?![\w`])|\[(?:blank|\s*|\.{3}|…)\](?<!\w\[\])|\.{5,}|…{2,}|(?<!\S)-{4,}(?!-)", re.I
)
_CODE = re.compile(r"```.*?```", re.S)
_NUMBERING = re.compile(r"^\s*(?:Q(?:uestion)?\s*\d+\s*[.):]|\d{1,3}[.)](?=\s+[A-Z_]))\s*")
_FILL_IN = re.compile(
    r"^(?:fill in the (?:blanks?|gaps?)|complete the (?:following )?(?:sentence|statement))\s*[.:]\s*", re.I
)
SEVERAL = re.compile(
    r"[(\[]?\b(?:(?:please )?(?:select|choose|check|mark|tick|pick) (?:all|any|each|two|three|four|[234]|one or more)"
    r"(?: (?:of )?(?:the )?(?:answers?|options?|choices?|correct|right|that|which|appl(?:y|ies)|are|is|true)){0,6}"
    r"|(?:there may be )?more than one (?:answer|option) (?:may be|can be|is) (?:correct|right|possible))"
    r"\s*(?:[.:]?[)\]]\.?|[.:]|$)",
    re.I,
)


def split_stem(stem: str) -> tuple[str, str]:
    """The scenario, which may be empty, and the sentence that asks, without directions to the student."""
    code = _CODE.findall(stem)
    text = SEVERAL.sub("", _FILL_IN.sub("", _NUMBERING.sub("", _CODE.sub("\n\n", stem.replace("\xa0", " "))))).strip()
    sentences = [" ".join(text[start:end].split()) for start, end in sentence_spans(text)]
    if not sentences:
        return " ".join(code), ""
    with_blank = [index for index, sentence in enumerate(sentences) if BLANK.search(sentence)]
    asking = [index for index, sentence in enumerate(sentences) if sentence.rstrip("\"”')").endswith("?")]
    last = len(sentences) - 1
    if with_blank and not (asking and asking[-1] > with_blank[-1]):
        first, last = with_blank[0], with_blank[-1]
    elif asking and sentences[-1].endswith((".", ")")):
        first = last = asking[-1]
    else:
        first = last
    scenario = [*sentences[:first], *sentences[last + 1 :], *code]
    return " ".join(scenario), " ".join(sentences[first : last + 1])
