"""Sentences that lean on their heading, or on the sentence before, for their subject."""

import re

from whyso.documents import english
from whyso.documents.english import AUXILIARIES, DETERMINERS, FUNCTION_WORDS, PREPOSITIONS, words_of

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
    r"(?:it|its|he|his|she|her|they|their|this|these|those(?!\ who|\ with|\ that)|such|the\ (?:former|latter|same))\b"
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
_NAMES_ITSELF = re.compile(
    r"this (?:(?:\S+ ){0,5}agreement|chapter|section|book|course|document|policy|manual|guide|page)\b"
)
_OPENING_AUXILIARIES = AUXILIARIES - {"do", "don't", "had", "were", "have"}
# Participles that describe what a thing is, where "Inducted in 2014" tells what once happened.
_STATES = frozenset(
    "made used designed intended located situated rated powered equipped fitted supplied sold found known driven"
    " composed required approved certified".split()
)
_MAX_SUBJECT_WORDS = 6


def topic(heading: str) -> str | None:
    """What a heading names, or None for one such as "Overview" that could stand over anything."""
    name = _SECTION_NUMBER.sub("", heading).rstrip(":.")
    return None if name.lower() in _GENERIC_HEADINGS or not 0 < len(name) <= 100 else name


def lacks_subject(text: str) -> bool:
    """Whether a sentence opens with its verb: "Runs on petrol", "Must be kept dry", "Made of steel"."""
    written = text[:200].split()
    if len(written) < 2 or "?" in text or not written[0][1:].islower():
        return False
    first, second, words = written[0].lower().replace("’", "'"), written[1].rstrip(".,"), words_of(text[:200])
    if first in _OPENING_AUXILIARIES:
        is_name = first in ("will", "may") and (second[:1].isdigit() or english.is_participle(second))
        is_inverted = second in english.PRONOUNS or (first == "should" and "," in text) or second.istitle()
        return not (is_name or is_inverted or (first in ("will", "may") and second in AUXILIARIES - {"have"}))
    if AUXILIARIES.intersection(english.main_clause(words)) or english.PLURAL_VERBS.intersection(words[1:8]):
        return False
    if english.is_participle(first):
        return second in PREPOSITIONS and ", " not in text and not english.has_main_verb(words[:2] + words[3:])
    if not english.is_third_person(first, second):
        return False
    # Tells "Uses diesel" and "Weighs 4 kg" from "Costs rose sharply" and "Pumps need oil".
    takes_object = second in (DETERMINERS - {"that"}) | (PREPOSITIONS - {"of"}) or not second[:1].isalpha()
    return takes_object or (first not in english.ALSO_NOUNS and second not in FUNCTION_WORDS)


def with_subject(subject: str, text: str) -> str | None:
    """A sentence that lacks a subject, with this one. None where the two would not make a sentence.

    >>> with_subject("Vale pump", "Runs on petrol.")
    'Vale pump runs on petrol.'
    """
    words, verb = words_of(subject), text.split()[0].lower()
    if not 0 < len(words) <= _MAX_SUBJECT_WORDS or subject[-1] in "?!" or AUXILIARIES.intersection(words):
        return None
    if words[0] in english.SUBORDINATORS or (words[0].endswith("ing") and DETERMINERS.intersection(words[1:])):
        return None  # "How to start", "Starting the pump"
    if not english.is_participle(verb):
        return f"{subject} {english.uncapitalised(text)}"
    if verb in _STATES:
        return f"{subject} {'are' if english.is_plural(subject) else 'is'} {english.uncapitalised(text)}"
    return None


def leans_back(text: str) -> bool:
    """Whether a sentence opens with a word that points to the one before: "It uses ...", "In 1902, she ..."."""
    text = text[:120].lower().lstrip("\"“'‘(")
    opening = _OPENING_PHRASE.match(text)
    starts = [text, text[opening.end() :]] if opening else [text]
    return any(
        _LEANS.match(start) and not _EMPTY_IT.match(start) and not _NAMES_ITSELF.match(start) for start in starts
    )
