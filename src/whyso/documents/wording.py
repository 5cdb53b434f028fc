"""How list items, glossary entries and sentences that lean on their surroundings are put into whole sentences."""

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
_CHOICE = re.compile(r"\b(?:(?:one|two|three|some)(?: or more)? of|either)\b", re.IGNORECASE)
_ENDS_IN_CONDITION = re.compile(
    r"\b(?:(?:if|when|where|unless|provided|long as)\b[^,;]{0,60}|(?:who|which)(?: \w+)?)\W*$", re.IGNORECASE
)
_DISTRIBUTES_OVER_OR = re.compile(r"\b(?:not|no|never|neither|may|means|includes?|including|any)\b", re.IGNORECASE)

_GLOSSARY = re.compile(r"glossary|definitions?\b|\bterms$|terminology|vocabulary|abbreviations|acronyms", re.IGNORECASE)
_ENTRY = re.compile(r"(?P<term>[^:;!?]{1,90}?)(?: ?:| [–—-]) (?P<definition>.+)")
_LABELS = frozenset(
    "note notes warning caution tip hint important example examples step source question answer q a myth false wrong"
    " problem solution figure table see todo update edit before after".split()
)
_KIND_NOUNS = frozenset("type kind form sort part branch set group series state area piece period".split())

_SECTION_NUMBER = re.compile(r"^(?:(?:chapter|section|part|article) [\dIVX.]+[:.]?|\d+(?:\.\d+)+\.?|\d+[.)]) ", re.I)
_GENERIC_HEADINGS = frozenset(
    "overview,summary,introduction,description,details,features,key features,specifications,specs,notes,general,usage,"
    "about,background,requirements,maintenance,operation,installation,safety,behaviour,behavior,diet,habitat".split(",")
)
_EMPTY_IT = re.compile(
    r"it(?:['’]s| (?:is|was|(?:\w+ )?be|seems|appears|turns out))(?: (?:not|also|very|often|\w+ly))*"
    r" (?:(?:important|possible|impossible|necessary|likely|unlikely|clear|true|easy|hard|difficult|worth|common"
    r"|essential|best|time|useful|helpful)\b(?: \w+){0,3} (?:to|that|\w+ing)|(?:\w+ )?that)\b"
)
_POINTER = (
    r"(?:it|its|he|his|she|her|they|their|this|these|those(?! who| with| that)|such|the (?:former|latter|same))\b"
)
_LEANS = re.compile(
    rf"""(?:(?:and|but|so|yet|then|thus|if|when|once|as|because|although|while|since|after|before|today|now)\ )?
        (?:(?:\w+\ ){{1,2}}of\ (?=them|these|this))?(?:{_POINTER}|them\b)
    | (?:for\ (?:example|instance)|that\ is|in\ other\ words|as\ a\ result|therefore|otherwise|instead|here),
    | (?:in|for|at|by|with|from|under|during|despite|like|unlike)\ (?:this|that|these|such|his|her)\b
    | that(?:['’]s|\ is|\ was|\ means)\b | both\ (?:are|were|have|can)\b
    """,
    re.VERBOSE,
)
_OPENING_PHRASE = re.compile(r"(?:\S+ ){0,3}\S+, ")
_NAMES_ITSELF = re.compile(r"this (?:agreement|chapter|section|book|course|document|policy|manual|guide|page)\b")


def finished(text: str) -> str:
    """An item without its trailing "; and", and with a full stop."""
    text = text[:-10] + _ITEM_END.sub("", text[-10:])
    return text if english.has_stop(text) or text.endswith(":") else text + "."


def introduces(lead: str) -> bool:
    """Whether a paragraph's last sentence is the lead-in of the list after it."""
    if lead.endswith((":", ":-", "—", "–")) or re.search(r"\b(?:the following|as follows)\b", lead, re.IGNORECASE):
        return True
    return not english.has_stop(lead) and not _ITEM_END.search(lead[-10:])


def list_caveat(lead: str, items: Sequence[str]) -> str:
    """Words that keep one item from claiming too much, or "" when each item holds on its own.

    "Show a passport; or a licence" does not say to show a passport, and "You may enter if you are staff; and you wear
    a helmet" does not let all staff in.
    """
    alternatives = any(item.endswith((" or", "and/or")) for item in items) or bool(_CHOICE.search(lead))
    conditional = bool(_ENDS_IN_CONDITION.search(lead))
    if not alternatives:
        return "among other conditions" if conditional and len(items) > 1 and " any " not in lead else ""
    if re.search(r"\b(?:only|must|unless)\b|\b(?:two|three) ", lead):
        return "as one of several alternatives"
    return "" if conditional or _DISTRIBUTES_OVER_OR.search(lead) else "as one of several alternatives"


def with_lead_in(lead: str, item: str, caveat: str = "") -> str:
    """
    >>> with_lead_in("The kit contains the following:", "A compass;")
    'The kit contains a compass.'
    """
    lead, item = lead.rstrip(" :.-–—"), finished(item)
    words, first = words_of(lead), words_of(item)[:1]
    is_clause = english.has_main_verb(words_of(item)) and not item[0].islower()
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
        runs_on = bool(first) and first[0] in AUXILIARIES | {"to", "not"} and item[0].islower()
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
    if not named or not words or named[0] in _LABELS - {"a"} or named in (["a"], ["q"]) or len(named) > 9:
        return None
    if words[0] in AUXILIARIES or (words[0] in THIRD_PERSON and words[1:2] != ["of"]):
        return f"{term} {english.uncapitalised(meaning)}"
    if english.has_main_verb(words) or words[0] in english.PRONOUNS or not meaning[0].isalnum():
        return f"{term}: {meaning}"
    if words[0] in DETERMINERS:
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


def topic(heading: str) -> str | None:
    """What a heading names, or None for one such as "Overview" that could stand over anything."""
    name = _SECTION_NUMBER.sub("", heading).rstrip(":.")
    return None if name.lower() in _GENERIC_HEADINGS or not 0 < len(name) <= 100 else name


def with_subject(subject: str, text: str) -> str | None:
    """A sentence that has no subject, with this one. None if it has its own.

    >>> with_subject("Vale pump", "Runs on petrol.")
    'Vale pump runs on petrol.'
    """
    words = words_of(text[:200])
    if len(text.split(None, 1)) < 2 or not words or not text.lower().startswith(words[0]) or "?" in text:
        return None
    first, second = words[0], text.split()[1].lower()
    own_verb = english.has_main_verb([word for word in words if word not in THIRD_PERSON or word is first])
    if first in AUXILIARIES - {"do", "don't", "had", "were", "have"}:
        verb = ""
        if second in english.PRONOUNS or (second[0].isdigit() and first == "may") or text.split()[1].istitle():
            return None
        if first in ("will", "may", "should") and (own_verb or "," in text or english.is_participle(second)):
            return None
    elif own_verb or text[len(first)] != " ":
        return None
    elif first in THIRD_PERSON and (second in FUNCTION_WORDS - {"of", "and", "or", "that"} or _takes_object(text)):
        verb = ""
    elif english.is_participle(first) and second in PREPOSITIONS and ", " not in text:
        verb = "are " if english.is_plural(subject) else "is "
    else:
        return None
    if subject.endswith("?"):
        return None
    return finished(f"{subject} {verb}{english.uncapitalised(text)}")


def _takes_object(text: str) -> bool:
    """Tells "Uses diesel" and "Weighs 4 kg" from "Costs rose sharply" and "Pumps need oil"."""
    first, second, *rest = text.lower().rstrip(".").split()
    if second[0].isdigit() or second[0] in "$£€" or first.endswith(("ains", "udes", "ires", "ides", "ists", "ows")):
        return first != "shows"
    is_verb = second + "s" in THIRD_PERSON or english.is_participle(second) or second in ("rose", "fell", "vary")
    return (
        not is_verb
        and second not in FUNCTION_WORDS
        and len(rest) < 2
        and first
        in (
            "uses",
            "needs",
            "eats",
            "takes",
            "accepts",
            "supports",
            "measures",
            "produces",
            "detects",
            "returns",
            "holds",
        )
    )


def leans_back(text: str) -> bool:
    """Whether a sentence opens with a word that points to the one before: "It uses ...", "In 1902, she ..."."""
    text = text[:120].lower().lstrip("\"“'‘(")
    opening = _OPENING_PHRASE.match(text)
    starts = [text, text[opening.end() :]] if opening else [text]
    return any(
        _LEANS.match(start) and not _EMPTY_IT.match(start) and not _NAMES_ITSELF.match(start) for start in starts
    )
