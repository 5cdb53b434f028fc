"""The terms of a text: what word search matches, and what joins two facts in the selection graph."""

import re
from functools import lru_cache

import Stemmer
from anyascii import anyascii

# Quantifiers and negations are left in, since they decide what a sentence says.
STOP_WORDS = frozenset(
    """a an the and or but of in on at to for from by with as into onto about than then so if is are was were be been
    being am do does did have has had having will would shall should can could may might must it its this that these
    those there they them their he him his she her we us our you your i me my what which who whom whose when where why
    how s t also such very just kind following something""".split()
)
_WORD = re.compile(r"\d+(?:[.,]\d+)+|[a-z0-9]+")


@lru_cache(maxsize=1 << 17)
def stem(word: str) -> str:
    # A stemmer object must not be shared between threads.
    return Stemmer.Stemmer("english", 0).stemWord(word)


def terms(text: str) -> list[str]:
    """The stems of the content words, in order, with repeats.

    >>> terms("The cafés' owners sold 2.5 kg")
    ['cafe', 'owner', 'sold', '2.5', 'kg']
    """
    return [stem(word) for word in _WORD.findall(anyascii(text).lower()) if word not in STOP_WORDS]
