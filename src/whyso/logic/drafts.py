"""A sentence on its way through the kernel's rules."""

from dataclasses import dataclass, replace
from functools import lru_cache

from whyso.documents.fact import Fact
from whyso.kernel import Relation
from whyso.kernel.checker import record
from whyso.kernel.premises import Premise, read_premise
from whyso.kernel.relations import join
from whyso.kernel.rewrite import Step
from whyso.kernel.rules import RULES
from whyso.kernel.sentence import RejectedError, Sentence


@dataclass(frozen=True, slots=True)
class Draft:
    """`start` bears `relation` to `sentence`; `last` is the relation of the latest step alone."""

    start: Sentence
    sentence: Sentence
    relation: Relation = Relation.EQUIVALENCE
    last: Relation = Relation.EQUIVALENCE
    steps: tuple[tuple[Step, Fact | None], ...] = ()

    def apply(self, step: Step, cited: Fact | None = None) -> "Draft | None":
        """The draft after the step, or None if its rule forbids it."""
        try:
            done = RULES[step["rule"]](self.sentence, step, [premise_of(cited)] if cited else [])
        except RejectedError:
            return None
        steps = (*self.steps, (step | record(done), cited))
        relation = join(self.relation, done.relation)
        return replace(self, sentence=done.sentence, relation=relation, last=done.relation, steps=steps)


def premise_of(fact: Fact) -> Premise:
    """The fact as a proof quotes it. Its reading goes along if it adds to the quote and the kernel accepts it."""
    premise: Premise = {"source": fact.source, "quote": fact.quote, "start": fact.start, "end": fact.end}
    if fact.heading:
        premise["heading"] = fact.heading
    if fact.context:
        premise["context"] = [
            {"kind": part.kind, "quote": part.quote, "start": part.start, "end": part.end} for part in fact.context
        ]
    try:
        adds_words = fact.text != fact.quote and read_premise(premise | {"text": fact.text})[1]
    except RejectedError:
        return premise
    return premise | {"text": fact.text} if adds_words else premise


@lru_cache(maxsize=8192)
def asserted(fact: Fact) -> tuple[str, ...]:
    """The tokens that the kernel takes the fact to assert; none for a question, a fragment or a disowned sentence."""
    try:
        return () if fact.partial else read_premise(premise_of(fact))[0]
    except RejectedError:
        return ()


def steps_of(fact: Fact, quote: Draft, hypothesis: Draft) -> tuple[list[Fact], list[Step]]:
    """The facts that two drafts cite, and their steps as a proof lists them."""
    facts = list(dict.fromkeys([fact, *(cited for _, cited in quote.steps + hypothesis.steps if cited)]))
    steps: list[Step] = []
    for opening, draft in (({"rule": "quote", "premises": [0]}, quote), ({"rule": "hypothesis"}, hypothesis)):
        steps.append(opening | {"parse": [list(word) for word in draft.start.words]})
        steps += [step | {"premises": [facts.index(cited)]} if cited else step for step, cited in draft.steps]
    return facts, steps
