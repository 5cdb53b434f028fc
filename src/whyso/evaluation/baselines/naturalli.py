"""The comparisons of Angeli, Nayak and Manning (2016): word search, two overlap models and a search through WordNet.

They take their premises from word search, where BM25 stands in for Solr.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from whyso.evaluation.datasets import TableFact
from whyso.evaluation.explainer import Explainer
from whyso.evaluation.premised import Case
from whyso.kernel import Relation, lexicon
from whyso.models.terms import STOP_WORDS, stem, terms
from whyso.reasoning.decision import Signals, weigh
from whyso.reasoning.neunli.beam import Edits, Path, search
from whyso.reasoning.neunli.edits import lemma
from whyso.reasoning.neunli.goals import Edit, Goal, Site
from whyso.reasoning.neunli.limits import Limits
from whyso.reasoning.neunli.premises import content_words
from whyso.reasoning.neunli.reasoner import served
from whyso.store.index import best
from whyso.training.combiner import fit_softmax

FEATURES = ("same", "overlapping", "mismatched", "only_hypothesis", "only_premise")
SENSES = 2
EDIT_COST = 0.1
PARTS = {
    "solr": ("solr",),
    "classifier": tuple(f"phrase_{name}" for name in FEATURES),
    "evaluation": tuple(f"word_{name}" for name in FEATURES),
    "naturalli": ("naturalli",),
}
"""A comparison is a linear model over the signals of one or more of these."""

Unit = frozenset[str]


def keywords(text: str) -> list[Unit]:
    return [frozenset([term]) for term in dict.fromkeys(terms(text))]


def key_phrases(text: str) -> list[Unit]:
    """The runs of content words."""
    marked = (
        " | " if word in STOP_WORDS or not word.isalnum() else word for word in re.findall(r"\w+|\S", text.lower())
    )
    phrases = (frozenset(terms(run)) for run in " ".join(marked).split("|"))
    return list(filter(None, dict.fromkeys(phrases)))


def alignment(hypothesis: Sequence[Unit], premise: Sequence[Unit]) -> dict[str, float]:
    """The five features, as shares. Units with nothing in common are aligned if they follow units that are."""
    pairs: dict[int, int] = {}
    counts = dict.fromkeys(FEATURES, 0)
    tests = {
        "same": lambda at, other: hypothesis[at] == premise[other],
        "overlapping": lambda at, other: any(
            one.startswith(two) or two.startswith(one) for one, two in product(hypothesis[at], premise[other])
        ),
        "mismatched": lambda at, other: pairs.get(at - 1) == other - 1,
    }
    for name, aligns in tests.items():
        for at, other in product(range(len(hypothesis)), range(len(premise))):
            if at not in pairs and other not in pairs.values() and aligns(at, other):
                pairs[at] = other
                counts[name] += 1
    counts["only_hypothesis"] = len(hypothesis) - len(pairs)
    shares = {name: count / (len(hypothesis) or 1) for name, count in counts.items()}
    return shares | {"only_premise": 1 - len(pairs) / (len(premise) or 1)}


def wordnet_path(goal: Goal, premise: int, evaluation: Signals, limits: Limits) -> Path:
    """The beam search, with WordNet's relations for edits and the evaluation function for a score."""
    words, wanted = content_words(goal.premises[premise]), keywords(goal.premises[premise])
    edits = [edit for site in goal.sites for edit in _wordnet_edits(site, words)]
    edits = [edit for edit in edits if premise in served(goal, [(edit.site, edit.new)])]

    def score(candidates: Sequence[Edits]) -> list[Path]:
        aligned = (_named("word", alignment(keywords(goal.text(made)), wanted)) for made in candidates)
        scores = (weigh(evaluation, signals) for signals in aligned)
        return [Path(made, premise, own - EDIT_COST * len(made)) for made, own in zip(candidates, scores, strict=True)]

    return search(score([()])[0], lambda _: edits, score, limits.beam, limits.depth)


class Shallow:
    """Fitted to `train`. Each option scores as its best premise does."""

    def __init__(self, facts: Sequence[TableFact], train: Sequence[Case], limits: Limits) -> None:
        self._facts, self._limits, self._train = facts, limits, [case for case in train if not case.negated]
        self._index = Explainer(facts, lambda texts: np.zeros((len(texts), 1))).knowledge.index
        self._evaluation: Signals = {}
        self._known: dict[Goal, dict[str, Signals]] = {}
        # The search is steered by the evaluation function, so that is fitted first.
        self._evaluation = self.fit(["evaluation"])
        self._known.clear()

    def fit(self, parts: Sequence[str]) -> Signals:
        cases, right = [], []
        for case in self._train:
            rows = [(at, row) for at, goal in enumerate(case.goals) for row in self._signals(goal).values()]
            cases.append([row for _, row in rows])
            right.append([place for place, (at, _) in enumerate(rows) if at == case.key])
        return fit_softmax(cases, right, [name for part in parts for name in PARTS[part]])

    def best_premise(self, weights: Signals, goal: Goal) -> tuple[float, str]:
        return max((weigh(weights, signals), premise) for premise, signals in self._signals(goal).items())

    def _signals(self, goal: Goal) -> dict[str, Signals]:
        if goal not in self._known:
            text = goal.text()
            scores = self._index.word_scores(terms(text))
            found = {self._facts[at].text: float(scores[at]) for at in best(scores, self._limits.premises)}
            searched = replace(goal, premises=tuple(found))
            self._known[goal] = {
                premise: {"solr": solr, "naturalli": wordnet_path(searched, at, self._evaluation, self._limits).score}
                | _named("phrase", alignment(key_phrases(text), key_phrases(premise)))
                | _named("word", alignment(keywords(text), keywords(premise)))
                for at, (premise, solr) in enumerate(found.items())
            }
        return self._known[goal]


def _wordnet_edits(site: Site, words: Sequence[str]) -> Iterator[Edit]:
    if site.kind == "drop":
        yield Edit(site, "", Relation.FORWARD)
    for word in words if site.kind == "replace" else ():
        old, new = (_senses(one, site.part) for one in (site.word, word))
        relations = (lexicon.sense_relation(site.part, *senses) for senses in product(old, new))
        sound = next((relation for relation in relations if site.lift(relation).follows), None)
        if sound and stem(word) != stem(site.word):
            yield Edit(site, word, sound)


def _senses(word: str, part: str) -> list[tuple[str, int]]:
    base = lemma(word, part)
    return [(base, sense) for sense in list(lexicon.senses(base, part))[:SENSES]]


def _named(prefix: str, signals: Signals) -> dict[str, float]:
    return {f"{prefix}_{name}": value for name, value in signals.items()}
