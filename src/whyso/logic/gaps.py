"""Say why a fact that nearly matches the hypothesis gives no proof. This is evidence for a decision, never a proof."""

from difflib import SequenceMatcher

from whyso.documents.fact import Fact
from whyso.kernel import Polarity, Relation
from whyso.kernel import operators as table
from whyso.kernel.lexicon import antonyms, lemmas, part_of_speech
from whyso.kernel.quantities import compare_quantities, date, quantity
from whyso.kernel.rules.modifiers import MODIFIERS
from whyso.kernel.sentence import Sentence, Word, text_of
from whyso.logic.attempt import Gap
from whyso.logic.polarities import likely_position
from whyso.logic.variants import content_of
from whyso.logic.vocabulary import Vocabulary, content, forms, wide_relation

_IGNORED = frozenset("a an the some any do is be ever even my your his her its our their".split()) | {"at all"}
_HEDGES = table.OPERATORS - {"without", "different", "same", "enough", "than"} | table.NOT_RESTRICTIVE - {
    "about",
    "around",
}


_LONGEST_PAIR = 5
_DOUBTFUL = table.inflected("claim allege argue believe think suppose assume hope wish fear suspect pretend imagine")
_EITHER_OR = table.words("alive dead open closed shut present absent true false even odd awake asleep")
_DISCLAIMERS = table.words("fake former alleged supposed counterfeit allegedly supposedly almost nearly might")


def find_gap(fact: Fact, quote: Sentence, hypothesis: Sentence, vocabulary: Vocabulary) -> Gap | None:
    """The gap, if the two sentences differ in one place only."""
    ours, theirs = ([word for word in side.spoken if word.key not in _IGNORED] for side in (quote, hypothesis))
    matcher = SequenceMatcher(None, list(map(_stem, ours)), list(map(_stem, theirs)), autojunk=False)
    changes = [(ours[a:b], theirs[c:d]) for tag, a, b, c, d in matcher.get_opcodes() if tag != "equal"]
    if len(changes) != 1:
        return None
    old, new = changes[0]
    kept = len(ours) - len(old)
    if len(new) > 2 * kept or (old and new and max(len(old), len(new)) > min(kept + 1, _LONGEST_PAIR)):
        return None
    if _overstates(old, new, quote) and likely_position(quote, quote.root).polarity is Polarity.UP:
        return Gap("wrong-way", fact, text_of(old), text_of(new), Polarity.FLAT)
    if _takes_the_opposite(old, new, quote):
        return Gap("wrong-way", fact, text_of(old), text_of(new), Polarity.FLAT)
    if _measures_differ(old, new) and _polarity(quote, old) is not Polarity.DOWN:
        return Gap("other-value", fact, text_of(old), text_of(new), Polarity.UP)
    if not (_is_plain(old, quote, hypothesis) and _is_plain(new, hypothesis, quote)):
        return None
    polarity = _polarity(quote, old) if old else _polarity(hypothesis, new)
    relation = _relation(old, new, vocabulary)
    if polarity is Polarity.FLAT and not _counts(hypothesis):
        return None
    if relation is None:
        return Gap("unknown-pair", fact, text_of(old), text_of(new), polarity)
    needed = {Polarity.UP: relation.entails, Polarity.DOWN: relation.follows}
    sound = needed.get(polarity, relation is Relation.EQUIVALENCE)
    return Gap("right-way" if sound else "wrong-way", fact, text_of(old), text_of(new), polarity)


def _overstates(old: list[Word], new: list[Word], quote: Sentence) -> bool:
    """Whether the hypothesis is the quote without its report, condition or hedge, or with "must" for "may"."""
    ids, texts = {word.id for word in old}, [[word.lower for word in side] for side in (old, new)]
    if new:
        return texts in ([["may"], ["must"]], [["can"], ["must"]])
    for word in old:
        head = quote.parent(word)
        reports = word.lower in _DOUBTFUL and any(clause.id not in ids for clause in quote.children(word, "ccomp"))
        conditions = word.lower in ("if", "unless") and head.dep == "advcl" and head.head not in ids
        if reports or conditions or (word.lower in _DISCLAIMERS and word.head not in ids):
            return True
    return False


def _takes_the_opposite(old: list[Word], new: list[Word], quote: Sentence) -> bool:
    """Whether "not hot" has become "cold". Unless the two are complements, something lies between them."""
    if len(old) != 2 or len(new) != 1 or old[0].dep != "neg":
        return False
    (denial, denied), part = old, part_of_speech(old[1].tag)
    opposites = {word for lemma in lemmas(denied.text, part) for _, word in antonyms(lemma, part)}
    shorter, longer = sorted((denied.lower, new[0].lower), key=len)
    # A prefix makes a complement: "not available" is "unavailable".
    if longer.endswith(shorter) or denied.lower in _EITHER_OR or opposites.isdisjoint(lemmas(new[0].text, part)):
        return False
    return likely_position(quote, denied, {denial.id}).polarity is Polarity.UP


def _measures_differ(old: list[Word], new: list[Word]) -> bool:
    """Counts are left out: whoever wrote three books may have written five."""
    one, other = quantity(text_of(old)), quantity(text_of(new))
    return bool(one and other and one.dimension and compare_quantities(one, other).excludes)


def _counts(sentence: Sentence) -> bool:
    """Whether the sentence is non-monotone because it counts, and not because the parse is unclear."""
    return any(word.lower.startswith(("exactly", "most", "many")) or word.lower == "only" for word in sentence.words)


def _stem(word: Word) -> str:
    is_value = quantity(word.text) or date(word.text)
    return word.key if is_value else min(forms(word.key), key=lambda form: (len(form), form))


def _is_plain(words: list[Word], sentence: Sentence, other: Sentence) -> bool:
    """Whether the changed words bring content of their own, and do not report, hedge or rename what stays."""
    ids = {word.id for word in words}
    for word in words:
        head = sentence.parent(word)
        outward = word.head not in ids or (head.head not in ids and word.dep in ("neg", "det", "mark"))
        if outward and (word.lower in _HEDGES or word.is_aside or quantity(word.text) or date(word.text)):
            return False
        if word.is_name and head.is_name and word.head not in ids:
            return False
        if any(clause.id not in ids for clause in sentence.children(word, "ccomp")):
            return False
    return not words or bool(content_of(other).lacking(content(tuple(word.text for word in words))))


def _polarity(sentence: Sentence, words: list[Word]) -> Polarity:
    """A modifier that comes or goes takes the polarity of its head."""
    ids = {word.id for word in words}
    top = next((word for word in words if word.head not in ids and word.dep != "cc"), words[0])
    modifies = top.dep in (*MODIFIERS, "advcl", "conj", "poss") and top.dep not in ("amod", "compound")
    return likely_position(sentence, sentence.parent(top) if modifies else top, ids - {top.id}).polarity


def _relation(old: list[Word], new: list[Word], vocabulary: Vocabulary) -> Relation | None:
    if old and new:
        part = part_of_speech(old[-1].tag)
        links = vocabulary.chain(text_of(old), text_of(new), part)
        found = links[0].relation if links else wide_relation(text_of(old), text_of(new), part)
        return None if found and found.excludes else found
    words = old or new
    alternative = "or" in (words[0].lower, words[-1].lower)
    return Relation.FORWARD if bool(old) != alternative else Relation.REVERSE
