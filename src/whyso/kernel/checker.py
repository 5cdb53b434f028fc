"""Replay a proof. Nothing that a step states about itself is trusted: it is worked out again and compared.

A proof rewrites a quote, and may rewrite the hypothesis too, until the two read the same. It is shown as one chain,
with the steps from the hypothesis read backward.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from whyso.kernel.joins import check_join
from whyso.kernel.phrases import GENERIC
from whyso.kernel.predictions import predicted
from whyso.kernel.premises import Premise, check_location, read_premise
from whyso.kernel.relations import Relation, join
from whyso.kernel.rewrite import Rewrite, Step
from whyso.kernel.rules import RULES
from whyso.kernel.sentence import RejectedError, Sentence, read_words, require, same_word
from whyso.kernel.tokens import keys, spell, tokenize
from whyso.kernel.verification import Line, Verification

FORMAT = 1
Proof = dict[str, Any]

MALFORMED = (ArithmeticError, AttributeError, LookupError, RecursionError, StopIteration, TypeError, ValueError)
_OPINIONS = {
    "judge": "The judge {model} read the quoted sentences and found the claim {verdict} (score {score:.2f}).",
    "selection": "{model} scored the quoted sentences as the best evidence ({score:.2f}). That is not entailment.",
    "scorer": (
        "NeuNLI's scorer put the quoted sentence nearest to this one ({nearness:.2f}), "
        "and the judge {model} found the claim {verdict} by it (score {score:.2f})."
    ),
    "comparison": "The values in the quoted sentences were compared, which the kernel does not replay.",
    "elimination": "The other options were ruled out by {model} (score {score:.2f}).",
}
_BACKWARD_NAMES = {"drop": "add", "split": "coordinate", "active": "passive", "shorten": "lengthen"}


def verify_proof(proof: Proof) -> Verification:
    """Replay a proof without any model. Malformed input is rejected, never raised."""
    try:
        require(isinstance(proof, dict) and "format" in proof, "this is not a proof: it has no format number")
        require(proof["format"] == FORMAT, f"format {proof['format']!r} is unknown; a newer whyso may read it")
        require(isinstance(proof["hypothesis"], str), "the hypothesis is not text")
        if "join" in proof:
            return check_join(proof, [verify_proof(part) for part in proof["parts"]])
        return _Replay(proof).run()
    except RejectedError as error:
        return Verification("rejected", str(error))
    except MALFORMED as error:
        return Verification("rejected", f"the proof is malformed: {error!r}")


def record(rewrite: Rewrite) -> Step:
    """What a step states about itself, for readers of the JSON."""
    return {
        "sentence": str(rewrite.sentence),
        "relation": rewrite.relation.label,
        "polarity": rewrite.polarity.value,
        "scope": list(rewrite.operators),
    }


def reads_the_same(one: Sentence, other: Sentence) -> bool:
    return len(one.spoken) == len(other.spoken) and all(map(same_word, one.spoken, other.spoken))


class _Chain:
    """A sentence, the rewrites made of it so far, and its relation to the last of them."""

    def __init__(self, tokens: Sequence[str]) -> None:
        self.tokens, self.text = tuple(tokens), spell(tokens)
        self.sentence: Sentence | None = None
        self.relation = Relation.EQUIVALENCE
        self.rewrites: list[Rewrite] = []
        self.lines: list[Line] = []

    def parse(self, rows: list[list]) -> str:
        self.sentence = Sentence(read_words(rows))
        require(tuple(word.text for word in self.sentence.words) == self.tokens, "the parse is of other words")
        return f"The parse of “{self.text}” is right."

    def rewrite(self, step: Step, cited: tuple[int, ...], premises: Sequence[Premise]) -> Rewrite:
        require(step["rule"] in RULES, "there is no such rule")
        if self.sentence is None:
            raise RejectedError("there is no parsed sentence to rewrite")
        done = RULES[step["rule"]](self.sentence, step, [premises[n] for n in cited])
        worked_out = record(done)
        for field, value in worked_out.items():
            require(step[field] == value, f"its {field} is {value!r}, not {step[field]!r}")
        self.sentence, self.relation = done.sentence, join(self.relation, done.relation)
        require(self.relation is not Relation.INDEPENDENCE, f"nothing follows from it in a {done.polarity} position")
        shown = (done.reason, done.old, done.new, done.relation.label, done.polarity.value, cited)
        self.lines.append(Line(step["rule"], self.text, worked_out["sentence"], *shown))
        self.text = worked_out["sentence"]
        self.rewrites.append(done)
        return done


class _Replay:
    def __init__(self, proof: Proof) -> None:
        self.proof = proof
        self.premises: list[Premise] = proof["premises"]
        self.quote, self.hypothesis = _Chain(()), _Chain(tokenize(proof["hypothesis"]))
        self.current = self.quote
        self.opinion: Line | None = None
        self.assumptions: list[str] = []

    def run(self) -> Verification:
        require(self.proof["verdict"] in ("supported", "refuted"), "steps can only support or refute")
        require(self.proof["steps"], "the proof has no steps")
        for premise in self.premises:
            check_location(premise)
        try:
            for number, step in enumerate(self.proof["steps"], 1):
                where = f"step {number} ({step['rule']})"
                self._take(step, number)
            if not self.opinion:
                self._check_meeting()
        except RejectedError as error:
            raise RejectedError(f"{where}: {error}") from error
        lines = (*self.quote.lines, *filter(None, [self.opinion]), *map(_backward, reversed(self.hypothesis.lines)))
        assumptions = tuple(dict.fromkeys(self.assumptions))
        if self.opinion:
            return Verification("judged", f"{where}: {self.opinion.reason}", assumptions, lines)
        return Verification("proved", "Every step is a rule of the kernel.", assumptions, lines)

    def _take(self, step: Step, number: int) -> None:
        require(not self.opinion, "no step may follow an opinion")
        cited = tuple(step.get("premises", ()))
        require(all(type(n) is int and 0 <= n < len(self.premises) for n in cited), "it cites no known premise")
        if step["rule"] == "quote":
            require(number == 1 and len(cited) == 1, "a proof starts from one quote")
            tokens, assumed = read_premise(self.premises[cited[0]])
            self.current = self.quote = _Chain(tokens)
            self.quote.lines.append(Line("quote", "", self.quote.text, "The source says so.", premises=cited))
            self.assumptions += [*assumed, *([self.quote.parse(step["parse"])] if "parse" in step else ())]
        elif step["rule"] == "hypothesis":
            require(self.current is self.quote and self.quote.sentence, "it comes once, after a parsed quote")
            self.current = self.hypothesis
            self.assumptions += [self.hypothesis.parse(step["parse"])]
        elif step["rule"] == "predicted":
            supports = self.proof["verdict"] == "supported"
            require(supports and not self.quote.lines, "it can only support, and has no place among rule steps")
            self.hypothesis.tokens, line = predicted(self.hypothesis.tokens, step)
            self.hypothesis.text = line.after
            self.hypothesis.lines.append(line)
        elif step["rule"] == "opinion":
            require(step["by"] in _OPINIONS and self._relation().entails, "it is not an opinion on what was derived")
            reason = _OPINIONS[step["by"]].format(**step, verdict=self.proof["verdict"])
            self.opinion = Line("opinion", self.quote.text, self.hypothesis.text, reason, premises=cited, opinion=True)
        else:
            self.assumptions += self.current.rewrite(step, cited, self.premises).assumptions

    def _relation(self) -> Relation:
        return join(self.quote.relation, self.hypothesis.relation.converse)

    def _check_meeting(self) -> None:
        if self.quote.sentence and self.hypothesis.sentence:
            met = reads_the_same(self.quote.sentence, self.hypothesis.sentence)
        else:
            met = not self.quote.rewrites and keys(self.quote.tokens) == keys(self.hypothesis.tokens) != []
        require(met, f"it ends at “{self.quote.text}”, not at “{self.hypothesis.text}”")
        relation, rewrites = self._relation(), self.quote.rewrites + self.hypothesis.rewrites
        shown = "supported" if relation.entails else "refuted" if relation.excludes else "neither supported nor refuted"
        require(self.proof["verdict"] == shown, f"by these steps the hypothesis is {shown}")
        loose = any(done.exact for done in rewrites) and any(done.loosens for done in rewrites)
        require(not loose, "a step needs a value or a definition as it stands, but another step widened it")
        denied = any(line.rule == "negate" and line.old != "never" for line in self.quote.lines)
        require(not (denied and any(done.occasion for done in self.hypothesis.rewrites)), "it may be another occasion")
        # "Cancer is caused by viruses" does not speak of all viruses.
        generic = any(assumption.endswith(GENERIC) for assumption in self.assumptions)
        require(not generic or all(line.rule != "active" for line in self.quote.lines), "an agent is not a whole kind")


def _backward(line: Line) -> Line:
    rule, relation = _BACKWARD_NAMES.get(line.rule, line.rule), Relation[line.relation.upper()].converse.label
    return replace(line, rule=rule, before=line.after, after=line.before, old=line.new, new=line.old, relation=relation)
