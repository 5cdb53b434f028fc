import gc
import weakref

from whyso.models import parser
from whyso.models.parser import load_parser


def test_the_words_that_a_parser_has_seen_do_not_pile_up(monkeypatch):
    first = load_parser()
    monkeypatch.setattr(parser, "MAX_STRINGS", first.words_known + 20)
    earlier = first("Owls hunt.")
    assert load_parser() is first
    first(" ".join(f"word{number}" for number in range(30)))
    assert load_parser().words_known < first.words_known
    assert [word.dep_ for word in earlier] == [word.dep_ for word in load_parser()("Owls hunt.")]
    gone = weakref.ref(first._language)
    del first
    gc.collect()
    assert gone() is None
