"""Bring one quote and the hypothesis to read the same. Whatever is found here, the kernel replays."""

from collections.abc import Callable, Iterator
from itertools import product

from whyso.documents.fact import Fact
from whyso.kernel import Relation
from whyso.kernel.checker import reads_the_same
from whyso.kernel.lexicon import stems
from whyso.kernel.rewrite import Step
from whyso.kernel.sentence import Sentence
from whyso.logic.alignment import Edit, alignments
from whyso.logic.drafts import Draft
from whyso.logic.pronouns import resolved
from whyso.logic.variants import content_of, denials, negations, variants, without_remarks
from whyso.logic.vocabulary import Vocabulary

Pair = tuple[Draft, Draft]
Test = Callable[[Relation], bool]

_QUOTE_VARIANTS, _HYPOTHESIS_VARIANTS = 24, 6
_GAP_VARIANTS = 3
_MOST_PAIRS = 36


def meetings(fact: Fact, quote: Sentence, hypothesis: Sentence, vocabulary: Vocabulary) -> Iterator[Pair]:
    """Drafts of the quote and the hypothesis that read the same, shortest first."""
    for ours, theirs in _pairs(fact, quote, hypothesis, vocabulary, _QUOTE_VARIANTS):
        yield from _meet(ours, theirs, vocabulary)
        surplus = len(denials(ours.sentence)) - len(denials(theirs.sentence))
        for step in negations(theirs.sentence, ours.sentence) if surplus < 0 else ():
            if (affirmed := theirs.apply(step)) and affirmed.last.excludes:
                yield from _meet(ours, affirmed, vocabulary)
        for step in negations(ours.sentence, theirs.sentence) if surplus > 0 else ():
            if (affirmed := ours.apply(step)) and affirmed.last.excludes:
                for edits in alignments(affirmed.sentence, theirs.sentence, vocabulary, refuting=True):
                    yield from _refute(ours, theirs, edits, step)
        yield from _deny_both(ours, theirs, vocabulary)


def nearest(fact: Fact, quote: Sentence, hypothesis: Sentence, vocabulary: Vocabulary) -> Pair | None:
    """Drafts that sound steps have brought to differ in one short gap."""
    found = []
    for ours, theirs in _pairs(fact, quote, hypothesis, vocabulary, _GAP_VARIANTS)[:_GAP_VARIANTS]:
        for edits in alignments(ours.sentence, theirs.sentence, vocabulary, gaps=1):
            gap = [len(edit.new.split()) for edit in edits if edit.rule == "gap"]
            if gap and (pair := _support(ours, theirs, [edit for edit in edits if edit.rule != "gap"])):
                found.append((gap, pair))
    return min(found, key=lambda entry: entry[0])[1] if found else None


def _pairs(fact: Fact, quote: Sentence, hypothesis: Sentence, vocabulary: Vocabulary, most: int) -> list[Pair]:
    start = Draft(quote, quote)
    wanted = content_of(hypothesis)
    if any(word.lower not in {other.lower for other in hypothesis.words} for word in quote.words if word.tag == "PRP"):
        start = resolved(start, fact) or start
    start = without_remarks(start, hypothesis)
    missing = len(vocabulary.unexplained(wanted, content_of(start.sentence)))

    def keeps_content(draft: Draft) -> bool:
        return draft.last.entails and len(vocabulary.unexplained(wanted, content_of(draft.sentence))) <= missing

    ours = variants(start, hypothesis, keeps_content, most)
    denied = len(denials(quote)) > len(denials(hypothesis))
    theirs = variants(
        Draft(hypothesis, hypothesis),
        quote,
        lambda draft: draft.relation.follows or (denied and draft.relation.entails),
        _HYPOTHESIS_VARIANTS,
        backward=True,
    )
    return sorted(product(ours, theirs), key=lambda pair: len(pair[0].steps) + len(pair[1].steps))[:_MOST_PAIRS]


def _meet(ours: Draft, theirs: Draft, vocabulary: Vocabulary) -> Iterator[Pair]:
    for edits in alignments(ours.sentence, theirs.sentence, vocabulary):
        pair = _support(ours, theirs, edits)
        if pair and reads_the_same(pair[0].sentence, pair[1].sentence):
            yield pair
        elif any(edit.rule == "value" or any(link.relation.excludes for link in edit.links) for edit in edits):
            yield from _refute(ours, theirs, edits, None)


def _deny_both(ours: Draft, theirs: Draft, vocabulary: Vocabulary) -> Iterator[Pair]:
    """From "has no X" to "does not have an X": what the hypothesis denies implies what the quote denies."""
    ways = [[word.lower for word in denials(draft.sentence)] for draft in (ours, theirs)]
    if len(ways[0]) == len(ways[1]) == 1 and ways[0] != ways[1]:
        mine = ours.apply(negations(ours.sentence, theirs.sentence)[0])
        other = theirs.apply(negations(theirs.sentence, ours.sentence)[0])
        if not (mine and other):
            return
        for edits in alignments(other.sentence, mine.sentence, vocabulary):
            if (pair := _support(other, mine, edits)) and reads_the_same(pair[0].sentence, pair[1].sentence):
                yield pair[1], pair[0]


def _support(ours: Draft, theirs: Draft, edits: list[Edit]) -> Pair | None:
    theirs, left = _apply(theirs, [edit for edit in edits if edit.of_hypothesis], lambda step: step.follows)
    if not left:
        ours, left = _apply(ours, [edit for edit in edits if not edit.of_hypothesis], lambda step: step.entails)
    return None if left else (ours, theirs)


def _refute(ours: Draft, theirs: Draft, edits: list[Edit], negation: Step | None) -> Iterator[Pair]:
    """Weaken the quote, step across to what it excludes, and show that the hypothesis implies that."""
    theirs, left = _apply(theirs, [edit for edit in edits if edit.of_hypothesis], lambda step: step.entails)
    if left:
        return
    root = ours.sentence.root.id
    own = [edit for edit in edits if not edit.of_hypothesis]
    # The negation settles the form of the verb and the quantifiers, so their edits wait for it.
    waiting = [
        edit for edit in own if negation and (edit.rule in ("quantifier", "number") or edit.words[-1].id == root)
    ]
    ours, left = _apply(ours, [edit for edit in own if edit not in waiting], lambda step: step.entails)
    if negation:
        crossed = ours.apply(negation)
    else:
        crossed, left = _apply(ours, left, lambda step: step.excludes)
    if crossed and crossed.relation.excludes:
        ours, left = _apply(crossed, left + waiting, lambda step: step.follows)
        if not left and reads_the_same(ours.sentence, theirs.sentence):
            yield ours, theirs


def _apply(draft: Draft, edits: list[Edit], is_sound: Test) -> tuple[Draft, list[Edit]]:
    """Make the edits that are sound, and return the others. One edit can clear the way for another."""
    numbers = {edit.words[0].id: edit.new for edit in edits if edit.rule == "number"}
    quantified = {edit.words[0].id for edit in edits if edit.rule == "quantifier"}
    pending = [edit for edit in edits if edit.rule != "number" or edit.words[0].id not in quantified]
    while pending:
        left = []
        for edit in pending:
            if edited := _edit(draft, edit, numbers, is_sound):
                draft = edited
            else:
                left.append(edit)
        if len(left) == len(pending):
            break
        pending = left
    return draft, pending


def _edit(draft: Draft, edit: Edit, numbers: dict[int, str], is_sound: Test) -> Draft | None:
    ids = [word.id for word in edit.words]
    if any(id_ not in draft.sentence.place for id_ in ids):
        return None
    if edit.rule == "number":
        # Only "no" takes either number.
        edit = Edit("quantifier", edit.words, "no")
        if all(word.lower != "no" for word in draft.sentence.children(edit.words[0], "det")):
            return None
    if edit.rule != "replace":
        step: Step = {"rule": edit.rule, "at": ids[0]} | ({} if edit.rule == "drop" else {"with": edit.new})
        edited = draft.apply(
            step | {"noun": numbers[ids[0]]} if edit.rule == "quantifier" and ids[0] in numbers else step
        )
        return edited if edited and is_sound(edited.last) else None
    for link in edit.links:
        plural = edit.words[-1].is_plural and link is not edit.links[-1] and len(stems(link.term, "n")) == 1
        step = {"rule": "replace", "at": ids, "with": link.term + "s" * plural}
        edited = draft.apply(step | {"senses": list(map(list, link.senses))} if link.senses else step, link.fact)
        if not (edited and is_sound(edited.last)):
            return None
        ids = [id_ for id_ in edited.sentence.place if id_ in ids or id_ not in draft.sentence.place]
        draft = edited
    return draft
