"""How list items and glossary entries are put into whole sentences."""

import re
from collections.abc import Sequence

from whyso.documents import english
from whyso.documents.english import AUXILIARIES, DETERMINERS, FUNCTION_WORDS, PREPOSITIONS, THIRD_PERSON, words_of

_ITEM_END = re.compile(r"(?:[;,] ?(?:and/or|and|or)|[;,]| and/or| and| or)$")
_OPEN_LEAD = (
    FUNCTION_WORDS
    | THIRD_PERSON
    | frozenset(
        "include including contain comprise require need use be bring carry wear show provide submit agree undertake"
        " cover offer accept support means either both".split()
    )
)
_CHOICE = re.compile(
    r"\b(?:(?:one|two|three)(?: or more)? of(?: the following| these|\W*$)|either(?: of\b|\W*$))", re.IGNORECASE
)
_ENDS_IN_CONDITION = re.compile(
    r"""\b(?:(?:if|unless|provided|long\ as)(?:\ \w+){0,4} | (?:when|where|who|which)(?:\ \w+)?
        | (?:if|unless|when|where|provided|meets?|satisf\w+)\b[^,;]{0,60}\bfollowing\b[^,;]{0,40})\W*$""",
    re.IGNORECASE | re.VERBOSE,
)
_PREAMBLE = re.compile(r"\bagree[ds]?\b[^.:]{0,70}(?:as follows|the following\b[^.:]{0,30})\W*$|^whereas\W*$", re.I)
_WITHHOLDING = re.compile(
    r"""\b(?:if|unless|when|not|never|suppose|imagine|myths?|false|wrong|incorrect|misconceptions?|said|says?|wrote
        | (?:claim|argue|allege|believe|assume)(?:s|e?d)?)\b""",
    re.IGNORECASE | re.VERBOSE,
)
_DISTRIBUTES_OVER_OR = re.compile(r"\b(?:not|no|never|neither|may|means|includes?|including|any)\b", re.IGNORECASE)

_GLOSSARY = re.compile(r"glossary|definitions?\b|\bterms$|terminology|vocabulary|abbreviations|acronyms", re.IGNORECASE)
_ENTRY = re.compile(r"(?P<term>[^:;!?]{1,90}?)(?: ?:| [–—-]) (?P<definition>.+)")
_LABELS = frozenset(
    "note notes warning caution tip hint important example examples step source question answer q a myth false wrong"
    " problem solution figure table see todo update edit before after".split()
)
_KIND_NOUNS = frozenset("type kind form sort part branch set group series state area piece period".split())


def finished(text: str) -> str:
    """An item without its trailing "; and", and with a full stop."""
    text = text[:-10] + _ITEM_END.sub("", text[-10:])
    return text if english.has_stop(text) or text.endswith(":") else text + "."


def introduces(lead: str, first_item: str) -> bool:
    """Whether a paragraph's last sentence is the lead-in of the list after it."""
    if lead.endswith((":", ":-", "—", "–")) or re.search(r"\b(?:the following|as follows)\b", lead, re.IGNORECASE):
        return True
    if not lead[-1].isalnum() or _ITEM_END.search(lead[-10:]):
        return False
    return first_item[0].islower() or len(lead.split()) <= 8 or lead.split()[-1] in _OPEN_LEAD


def is_preamble(lead: str) -> bool:
    """Words such as "The parties agree as follows:" add nothing to clauses that stand on their own."""
    return bool(_PREAMBLE.search(lead[-150:]))


def withholds(lead: str) -> bool:
    """Whether what a lead-in introduces is not simply asserted: "Critics claim:", "If the alarm sounds:"."""
    return lead.endswith(":") and bool(_WITHHOLDING.search(lead[-200:])) and not is_preamble(lead)


def list_caveat(lead: str, items: Sequence[str]) -> str:
    """Words that keep one item from claiming too much, or "" when each item holds on its own.

    "Show a passport; or a licence" does not say to show a passport, and "You may enter if you are staff; and you wear
    a helmet" does not let all staff in.
    """
    alternatives = any(item.endswith((" or", "and/or")) for item in items) or bool(_CHOICE.search(lead))
    conditional = bool(_ENDS_IN_CONDITION.search(lead))
    if not alternatives:
        return "among other conditions" if conditional and len(items) > 1 and " any " not in lead else ""
    if re.search(r"\b(?:only|must(?! not| never)|unless)\b|\b(?:two|three) ", lead):
        return "as one of several alternatives"
    return "" if conditional or _DISTRIBUTES_OVER_OR.search(lead) else "as one of several alternatives"


def with_lead_in(lead: str, item: str, caveat: str = "") -> str:
    """
    >>> with_lead_in("The kit contains the following:", "A compass;")
    'The kit contains a compass.'
    """
    lead, item = lead.rstrip(" :.-–—"), finished(item)
    words, first = words_of(lead), words_of(item)[:1]
    is_clause = ": " in item or (english.has_main_verb(words_of(item)) and not item[0].islower())
    if (
        lead.endswith(" the following")
        and not is_clause
        and not lead.endswith(("of the following", "do the following"))
    ):
        lead, runs_on = lead.removesuffix(" the following"), True
    elif len(words) < 2 or _CHOICE.search(lead):
        runs_on = False
    elif words[-1] in _OPEN_LEAD:
        runs_on = not is_clause or words[-1] in english.SUBORDINATORS
    else:
        runs_on = bool(first) and first[0] in AUXILIARIES | {"to", "not", "which", "who", "that"} and item[0].islower()
    if not runs_on:
        return f"{lead} ({caveat}): {item}" if caveat else f"{lead}: {item}"
    if first and (first[0] in FUNCTION_WORDS or words[-1] in AUXILIARIES - {"is", "are"} | {"to", "not"}):
        item = english.uncapitalised(item)
    return f"{lead}, {caveat}, {item}" if caveat else f"{lead} {item}"


def is_glossary(heading: str) -> bool:
    return bool(_GLOSSARY.search(heading))


def definition(text: str) -> str | None:
    """A glossary entry as a sentence, or None if the text is not one.

    >>> definition("axon: major extension of the soma")
    'Axon is the major extension of the soma.'
    """
    entry = _ENTRY.fullmatch(text)
    if not entry:
        return None
    term, meaning = english.capitalised(entry["term"]), finished(entry["definition"])
    named, words = words_of(term), words_of(meaning)
    if not named or not words or " ".join(named) in _LABELS or len(named) > 9:
        return None
    second = words[1] if len(words) > 1 else "of"
    if words[0] in AUXILIARIES or (english.is_third_person(words[0], second) and second not in ("of", "and")):
        return f"{term} {english.uncapitalised(meaning)}"
    if english.has_main_verb(words) or words[0] in english.PRONOUNS or not meaning[0].isalnum():
        return f"{term}: {meaning}"
    if words[0] in DETERMINERS and not (meaning[0].isupper() and term.isupper() and len(term) > 5):
        meaning = english.uncapitalised(meaning)
    elif not meaning[0].islower() or words[0] in PREPOSITIONS:
        return f"{term}: {meaning}"
    return f"{term} {'are' if english.is_plural(term) else 'is'} {_missing_article(words)}{meaning}"


def _missing_article(words: list[str]) -> str:
    """Glossaries drop the article of "a drug that ..." and "the study of ..."."""
    link = next((position for position, word in enumerate(words[:5]) if word in FUNCTION_WORDS), 0)
    head = words[link - 1]
    if not link or words[0].endswith("ing") or english.is_participle(head) or english.is_plural(head):
        return ""
    if words[link] in ("of", "to", "by") and head not in _KIND_NOUNS:
        return "the "
    if words[link] in ("of", "that", "who", "for") or words[link + 1 : link + 2] == ["which"]:
        return "an " if re.match(r"[aeio]|un(?!i)", words[0]) else "a "
    return ""
