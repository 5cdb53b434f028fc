"""Small repairs that let pieces of a question be joined into a sentence."""

import re

_FUNCTION_WORDS = frozenset(
    """a an the this that these those it its they their he his she her we our you your there to by in on at of for from
    with without when if as because so all some each every both no only more less most one two three after before
    during through under over into within between about how what which where why""".split()
)
_ARTICLE = re.compile(r"(?:an?|the)\s", re.I)
_ENDS_IN_ARTICLE = re.compile(r"\b(an?\s?\(n\)|a\s?/\s?an|a\s?\(an\)|an?|the)\s*$", re.I)
_CONSONANT_SOUND = re.compile(r"uni(?![mnd])|us[aeu]|ut[ei]|ur[aie]|eu|on(?:e\b|ce)", re.I)
_VOWEL_SOUND = re.compile(r"(?i:[aeiou]|h(?:our|onest|ono|eir))|8|1[18]\b|[FHLMNRSX](?:[A-Z]{1,2})?\b")


def trimmed(text: str) -> str:
    """`text` on one line, without the mark that ends a sentence."""
    return re.sub(r"(?<![A-Z]\.[A-Z])[.?!]$", "", " ".join(text.split()).rstrip(":;, ")).rstrip()


def lowered(text: str, *, common: bool = False) -> str:
    """`text` as it stands inside a sentence. `common` says that its first word is known not to be a name."""
    word = re.match(r"[A-Z][a-z]*\b", text)
    if word and word[0] != "I" and (word[0].lower() in _FUNCTION_WORDS or (common and len(word[0]) > 1)):
        return text if word[0] == "A" and not re.match(r"A (?!and\b|or\b)\S", text) else text[0].lower() + text[1:]
    return text


def sentence(*parts: str) -> str:
    """The parts joined by spaces, with a capital and a full stop."""
    text = re.sub(r" (?=[,;:.](?:\s|$))", "", " ".join(" ".join(parts).split())).strip(", ")
    # Identifiers and names such as `eval_steps` and pH keep their case.
    if re.match(r"[a-z][a-z'’-]*(?:[\s,:;]|$)", text):
        text = text[0].upper() + text[1:]
    return text if not text or re.search(r"[.!?][\"”’']?$", text) else text + "."


def indefinite(phrase: str) -> str:
    return "an" if _VOWEL_SOUND.match(phrase) and not _CONSONANT_SOUND.match(phrase) else "a"


def attach(before: str, phrase: str) -> str:
    """`before` followed by `phrase`, with one article between them that suits `phrase`.

    >>> attach("It is a(n) ", "engram")
    'It is an engram'
    """
    article = _ENDS_IN_ARTICLE.search(before)
    # A capital A inside a sentence is a name: "vitamin A".
    if not article or (article[1] == "A" and before[: article.start()].strip()[-1:] not in ("", ".")):
        return before + phrase
    start = before[: article.start()]
    if _ARTICLE.match(phrase):
        return start + phrase
    chosen = "the" if article[1].lower() == "the" else indefinite(phrase)
    return f"{start}{chosen.capitalize() if article[1][0].isupper() else chosen} {phrase}"
