"""The forms of English verbs, from lemminflect."""

import gzip
from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from whyso.models.parser import load_parser

Forms = dict[str, tuple[str, ...]]


@lru_cache(maxsize=1 << 14)
def verb_lemmas(word: str) -> tuple[str, ...]:
    """Empty if the word is no form of a known verb."""
    return _lemminflect().getAllLemmas(word, "VERB").get("VERB", ())


@lru_cache(maxsize=1 << 14)
def verb_forms(lemma: str, tag: str) -> tuple[str, ...]:
    """The spellings of a known verb for a Penn tag."""
    return _lemminflect().getAllInflections(lemma, "VERB").get(tag, ())


def inflected(lemma: str, tag: str) -> str:
    """Also for a verb that is not known."""
    return next(iter(_lemminflect().getInflection(lemma, tag)), lemma)


class _Table:
    """Stands in for one of lemminflect's dictionaries, and parses only the lines asked for.

    Parsing them all takes a quarter of a second and 50 MB.
    """

    def __init__(self, path: str, parse: Callable[[str], Forms], fixed: dict[str, Forms]) -> None:
        self._text = "\n" + gzip.decompress(Path(path).read_bytes()).decode() + "\n"
        self._parse, self._fixed = parse, fixed

    def get(self, word: str, default: Forms) -> Forms:
        found: Forms = {}
        end = 0
        while (start := self._text.find(f"\n{word},", end)) >= 0 and "," not in word:
            end = self._text.index("\n", start + 1)
            found |= self._parse(self._text[start + 1 : end])
        return self._fixed.get(word) or found or default


@cache
def _lemminflect() -> Any:
    # lemminflect would import spaCy in full.
    load_parser()
    import lemminflect
    from lemminflect.codecs.InflectionLUCodec import InflectionLUCodec
    from lemminflect.codecs.LemmaLUCodec import LemmaLUCodec
    from lemminflect.core.LexicalUtils import categoryToUPos

    def lemmas(line: str) -> Forms:
        _, category, forms = LemmaLUCodec.fromString(line)
        return {categoryToUPos(category): forms}

    lemmatizer, inflections = lemminflect.Lemmatizer(), lemminflect.Inflections()
    lemmatizer.lemma_dict = _Table(lemmatizer.lemma_lu_fn, lemmas, {})
    inflections.infl_dict = _Table(
        inflections.infl_lu_fn,
        lambda line: InflectionLUCodec.fromString(line)[2],
        InflectionLUCodec.updateForAuxMod({}),
    )
    return lemminflect
