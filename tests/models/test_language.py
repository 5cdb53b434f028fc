import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from whyso.models.parser import fetch_parser, load_parser
from whyso.models.verbs import inflected, verb_forms, verb_lemmas

TEXTS = [f"Dr. Ames can't open the well-known U.S. gate {number} (e.g. at 5 p.m.)." for number in range(40)]
WORDS = "be was could lie lay lain Ran dreamt saw leaves dog the quillet Blorf be,verb burned focus".split()


def reading(doc):
    return [(token.text, token.lemma_, token.tag_, token.dep_, token.head.i) for token in doc]


def test_threads_get_the_parses_of_the_stock_pipeline():
    import spacy

    stock = spacy.load(fetch_parser(), exclude=["ner"])
    with ThreadPoolExecutor(8) as pool:
        assert list(map(reading, pool.map(load_parser(), TEXTS))) == [reading(stock(text)) for text in TEXTS]


def test_verb_forms_are_those_of_lemminflects_own_tables():
    code = f"""import lemminflect as l
print([(l.getAllLemmas(w, "VERB").get("VERB", ()), l.getAllInflections(w, "VERB").get("VBN", ()),
        l.getInflection(w, "VBD")[0]) for w in {WORDS}])"""
    found = [(verb_lemmas(word), verb_forms(word, "VBN"), inflected(word, "VBD")) for word in WORDS]
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == repr(found)
