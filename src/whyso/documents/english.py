"""The few word lists, and guesses at a sentence's shape, that reading needs. A parser would be too slow here."""

import re
from itertools import takewhile


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


DETERMINERS = _words("a an the any all each every some no one this that these those its his her their our your")
PREPOSITIONS = _words(
    "of in on at to for from by with without into onto over under about between among through during against"
    " upon within per via than as after before out"
)
AUXILIARIES = _words(
    "is are was were has have had do does did can cannot could may might must shall should will would"
    " isn't aren't doesn't don't can't won't"
)
SUBORDINATORS = _words("that which who whom whose where when if unless because while whether how what why")
PRONOUNS = _words("i you he she it we they there")
FUNCTION_WORDS = DETERMINERS | PREPOSITIONS | AUXILIARIES | SUBORDINATORS | PRONOUNS | _words("and or but nor not")

# Verbs that open a sentence whose subject is left to the heading, in manuals, data sheets and API references.
THIRD_PERSON = _words(
    "accepts adds affects allows applies asserts assumes becomes begins belongs builds calculates carries causes"
    " checks cleans closes comes computes connects consists consumes contains controls converts costs covers creates"
    " cuts defines deletes delivers depends describes detects determines disables displays draws drives eats emits"
    " enables ends ensures expires explains feeds fits focuses generates gets gives grows handles heats helps holds"
    " hunts improves includes increases indicates involves keeps lasts lets lifts lives loads looks maintains makes"
    " manages means measures meets monitors moves needs occurs offers opens operates performs prevents prints"
    " produces protects provides pumps raises reaches reads receives reduces refers regulates removes replaces"
    " reports represents requires resets resists returns runs saves seats sends serves sets ships shows specifies"
    " starts states stops stores suggests supplies supports takes tells treats turns updates uses weighs withstands"
    " works writes"
)
ALSO_NOUNS = _words(
    "builds causes checks controls costs covers cuts displays drives ends feeds increases lifts lives loads looks means"
    " measures monitors moves offers prints pumps reports returns runs seats sets ships shows starts states stops"
    " stores supplies treats turns updates works"
)
PLURAL_VERBS = _words("include consist contain depend involve occur require vary tend become")
_NOT_VERBS = FUNCTION_WORDS | _words(
    "always sometimes perhaps besides towards afterwards nowadays whereas yes thanks sizes prizes times days years"
)
_IRREGULAR_PARTICIPLES = _words("made built born sold found known kept held worn given taken written grown driven")

WORD = re.compile(r"[^\W\d_]+(?:['’][a-z]+)?")
_STOP = re.compile(r"[.!?…][\"'”’)\]]{0,3}$")


def words_of(text: str) -> list[str]:
    return WORD.findall(text.lower().replace("’", "'"))


def has_stop(text: str) -> bool:
    return bool(_STOP.search(text[-4:]))


def is_participle(word: str) -> bool:
    return word in _IRREGULAR_PARTICIPLES or (len(word) > 3 and word.endswith("ed") and not word.endswith("eed"))


def is_plural(phrase: str) -> bool:
    head = re.split(r" (?:of|in|for|on|per|to) | \(", phrase.lower())[0]
    return head.endswith("s") and not head.endswith(("ss", "us", "is", "ics", "'s", "’s", "bias", "series"))


def is_third_person(word: str, following: str) -> bool:
    """Whether a word is a verb such as "runs". Few plural nouns have an article straight after them."""
    if not word.isalpha() or not word.endswith("s") or word.endswith(("ss", "us", "is")) or word in _NOT_VERBS:
        return False
    return word in THIRD_PERSON or word.endswith(("izes", "ifies")) or following in ("a", "an", "the")


def main_clause(words: list[str]) -> list[str]:
    """The words between the first and any subordinate clause."""
    return list(takewhile(lambda word: word not in SUBORDINATORS, words[1:]))


def has_main_verb(words: list[str]) -> bool:
    """Whether a common finite verb follows the first word."""
    for before, word, following in zip(words, main_clause(words), [*words[2:], ""], strict=False):
        if before in ("a", "an", "the") or before in PREPOSITIONS or (word in ALSO_NOUNS and following in ("of", "")):
            continue
        if word in AUXILIARIES or word in PLURAL_VERBS or word in THIRD_PERSON:
            return True
    return False


def is_title(text: str) -> bool:
    """Whether a line looks like a heading: short, unpunctuated, and in capitals or title case."""
    if len(text) > 90 or has_stop(text) or text.endswith((",", ";", ":")):
        return False
    words = WORD.findall(text)
    if not 0 < len(words) <= 10 or not words[0][0].isupper() or words[-1] in FUNCTION_WORDS:
        return False
    return all(word[0].isupper() or word in FUNCTION_WORDS - AUXILIARIES for word in words)


def is_label(text: str) -> bool:
    """Whether a heading only names or asks something. "Do not open the valve" and "Fees rise by 5%" say something."""
    words = words_of(text)
    if text.endswith("?") or len(words) < 2 or words[0] in SUBORDINATORS:
        return True
    says = AUXILIARIES.intersection(words) or words[0] in ("never", "always", "no") or text.endswith(".")
    return not says and (len(words) < 7 or is_title(text.partition(":")[0]))


def capitalised(text: str) -> str:
    """With a capital first letter, unless the first word is a name such as "pH" or "max_length"."""
    first = text.partition(" ")[0].rstrip(",:;.")
    return text[0].upper() + text[1:] if first.islower() and first.replace("-", "").isalpha() else text


def uncapitalised(text: str) -> str:
    first = text.partition(" ")[0].rstrip(",:;.")
    return text[0].lower() + text[1:] if first[1:].islower() or (first == "A" and text != first) else text
