"""What the judge learns from: train questions with the evidence that whyso selects for them, and entailment pairs.

Three kinds of example tie its verdict to the evidence rather than to what it remembers: a right answer whose evidence
has been taken away, a claim of which only half is supported, and a supported claim with one phrase swapped for
another from the same evidence.
"""

import json
import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from whyso.documents.fact import Document, Fact
from whyso.evaluation import datasets
from whyso.models.parser import load_parser
from whyso.models.terms import terms
from whyso.models.weights import Weights
from whyso.progress import track
from whyso.questions.forms import question_form
from whyso.questions.hypotheses import hypotheses
from whyso.questions.question import Question
from whyso.reasoning.evidence import gather
from whyso.reasoning.judging import premise
from whyso.reasoning.methods import METHODS
from whyso.reasoning.retrieval import queries_for
from whyso.selection import Requirements, Theta
from whyso.store.knowledge import Knowledge
from whyso.training.judge import ANY, CONTRADICTED, ENTAILED, NEUTRAL, NOT_ENTAILED, Example, Pair

LABEL_NAMES = {"supported": ENTAILED, "refuted": CONTRADICTED, "unsettled": NEUTRAL}
PAIRS = {"vitaminc": 14000, "multinli": 7000, "snli_counterfactual": 3500}
JOINED_CLAIMS = 2000
SWAPPED_CLAIMS = 3000
HELD_OUT = 8
"""Every eighth train question is left for fitting the decision's weights."""


def science_rows(data: Path) -> tuple[datasets.TableFact, ...]:
    """WorldTree's and OpenBookQA's facts."""
    return (*datasets.worldtree_facts(data / "worldtree"), *datasets.openbookqa(data / "openbookqa", "train").facts)


def train_questions(data: Path) -> list[Question]:
    sets = (datasets.arc(data / "arc", "train", "both"), datasets.openbookqa(data / "openbookqa", "train"))
    return [q for dataset in sets for at, q in enumerate(dataset.questions) if at % HELD_OUT]


def question_examples(data: Path, chance: random.Random) -> Iterator[Example]:
    weights = Weights.load()
    encoder, theta = weights.encoder(), Theta(**weights.settings["theta"])
    facts = {row.uid: Fact("facts", row.text, 0, len(row.text), row.text) for row in science_rows(data)}
    knowledge = Knowledge.of([Document("facts", "", tuple(facts.values()))], encoder)
    explanations = datasets.worldtree(data / "worldtree", "train").explanations
    hints = datasets.openbookqa(data / "openbookqa", "train").explanations
    questions = train_questions(data)
    for question in track(questions, "Selecting evidence", len(questions)):
        form = question_form(question)
        if form.truth or form.negated or form.compounds:
            continue
        options = [option.text for option in question.options]
        texts = [hypothesis.text for hypothesis in hypotheses(question.stem, options)]
        gathered = [
            gather(q, knowledge, METHODS["default"], theta, Requirements())
            for q in queries_for(texts, options, encoder)
        ]
        key = [option.label for option in question.options].index(question.keys[0])
        gold = [facts[uid] for uid in explanations.get(question.id) or hints.get(question.id, ())]
        explained = question.id in explanations
        pairs = [
            Pair(_shuffled(found.selected, text, chance), text, NOT_ENTAILED)
            for found, text in zip(gathered, texts, strict=True)
        ]
        # Retrieved facts often fail to settle a question. The right option is entailed only with its explanation.
        settled = explained and 2 * len(set(gold) & set(gathered[key].selected)) >= min(len(gold), 4)
        right = replace(pairs[key], labels=ENTAILED if settled else ANY)
        yield Example((*pairs[:key], right, *pairs[key + 1 :]), key)
        if gold and (explained or chance.random() < 0.3):
            core = sorted(gold, key=lambda fact: -len(set(terms(fact.text)) & set(terms(texts[key]))))[:5]
            shared = _shuffled([*core, *chance.choice(gathered).selected[:1]], texts[key], chance)
            rival = chance.choice(texts[:key] + texts[key + 1 :])
            yield Example(
                (Pair(shared, texts[key], ENTAILED if explained else ANY), Pair(shared, rival, NOT_ENTAILED)), 0
            )
        unrelated = [
            f for f in gathered[key].others if f not in gold and not set(terms(f.text)) & set(terms(options[key]))
        ]
        if unrelated and terms(options[key]) and chance.random() < 0.35:
            yield Example((Pair(_shuffled(unrelated[:3], texts[key], chance), texts[key], NEUTRAL),))


def entailment_rows(data: Path, name: str, count: int, chance: random.Random) -> list[dict[str, Any]]:
    lines = (data / "entailment" / f"{name}.jsonl").read_text(encoding="utf-8").strip().split("\n")
    rows = [row for row in map(json.loads, chance.sample(lines, count)) if row["label"] in LABEL_NAMES]
    return [row | {part: _respaced(row[part]) for part in ("evidence", "claim")} for row in rows]


def claim_examples(data: Path, chance: random.Random) -> Iterator[Example]:
    rows: list[dict[str, Any]] = []
    for name, count in PAIRS.items():
        own = entailment_rows(data, name, count, chance)
        for row in own:
            # Two captions of different photographs would be read as one scene.
            others = chance.choice((0, 0, 0, 1, 2)) if "snli" not in name else 0
            passage = _passage([row, *chance.sample(own, others)], chance)
            yield Example((Pair(passage, row["claim"], LABEL_NAMES[row["label"]]),))
        rows += own if "snli" not in name else []
    supported = [row for row in rows if row["label"] == "supported"]
    yield from (_joined(chance.choice(supported), chance.choice(rows), chance) for _ in range(JOINED_CLAIMS))
    yield from _swapped(chance.sample(supported, len(supported)), chance)


def _joined(supported: dict[str, Any], other: dict[str, Any], chance: random.Random) -> Example:
    first, second = chance.sample([supported["claim"], other["claim"]], 2)
    claim = first.rstrip(". ") + ", and " + re.sub(r"^(The|An?|There|It|They)\b", lambda m: m[0].lower(), second)
    if chance.random() < 0.25:
        return Example((Pair(supported["evidence"], claim, NEUTRAL),))
    return Example((Pair(_passage([supported, other], chance), claim, LABEL_NAMES[other["label"]]),))


def _swapped(supported: Sequence[dict[str, Any]], chance: random.Random) -> Iterator[Example]:
    parser, made = load_parser(), 0
    for row in supported:
        claimed, stated = (noun_phrases(parser(row[part])) for part in ("claim", "evidence"))
        shared = [phrase for phrase in claimed if phrase in stated]
        rivals = [phrase for phrase in stated if not set(terms(phrase)) & set(terms(row["claim"]))]
        if not shared or not rivals:
            continue
        phrase = chance.choice(shared)
        wrong = [row["claim"].replace(phrase, rival, 1) for rival in chance.sample(rivals, min(2, len(rivals)))]
        passage = _passage([row, *chance.sample(supported, chance.choice((0, 1, 1, 2)))], chance)
        yield Example((Pair(passage, row["claim"], ENTAILED), *(Pair(passage, c, NOT_ENTAILED) for c in wrong)), 0)
        if (made := made + 1) == SWAPPED_CLAIMS:
            return


def noun_phrases(sentence: Any) -> list[str]:
    """Noun phrases without their articles. One of a list or an apposition could stand for another, and is left out."""
    chunks = [c for c in sentence.noun_chunks if c.root.pos_ != "PRON" and not c.conjuncts and c.root.dep_ != "appos"]
    return list(
        dict.fromkeys((chunk[1:] if chunk[0].pos_ == "DET" and len(chunk) > 1 else chunk).text for chunk in chunks)
    )


def _passage(rows: list[dict[str, Any]], chance: random.Random) -> str:
    return " ".join(row["evidence"] for row in chance.sample(rows, len(rows)))


def _shuffled(facts: Sequence[Fact], hypothesis: str, chance: random.Random) -> str:
    return premise([replace(fact, start=chance.getrandbits(16)) for fact in facts], hypothesis)


def _respaced(tokenised: str) -> str:
    """VitaminC has spaces around its punctuation, and users' documents do not."""
    return re.sub(r" (?=[.,;:)%]|'s\b|n't\b)|(?<=[($]) ", "", tokenised)
