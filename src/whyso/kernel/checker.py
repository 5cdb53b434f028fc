"""Replay a proof. Nothing that a step states about itself is trusted: it is worked out again and compared."""

from collections.abc import Sequence
from typing import Any

from whyso.kernel.joins import check_join
from whyso.kernel.premises import Premise, check_location, read_premise
from whyso.kernel.relations import Relation, join
from whyso.kernel.rules import RULES, Step
from whyso.kernel.sentence import RejectedError, Rewrite, Sentence, read_words, require
from whyso.kernel.tokens import PUNCTUATION, key, keys, spell, tokenize
from whyso.kernel.verification import Line, Verification

FORMAT = 1
Proof = dict[str, Any]

_MALFORMED = (ArithmeticError, AttributeError, LookupError, RecursionError, StopIteration, TypeError, ValueError)
_OPINIONS = {
    "judge": "The judge {model} read the quoted sentences and found the claim {verdict} (score {score:.2f}).",
    "selection": "{model} scored the quoted sentences as the best evidence ({score:.2f}). That is not entailment.",
    "elimination": "The other options were ruled out by {model} (score {score:.2f}).",
}


def verify(proof: Proof) -> Verification:
    """Replay a proof without any model. Malformed input is rejected, never raised."""
    try:
        require(isinstance(proof, dict) and "format" in proof, "this is not a proof: it has no format number")
        require(proof["format"] == FORMAT, f"format {proof['format']!r} is unknown; a newer whyso may read it")
        require(isinstance(proof["hypothesis"], str), "the hypothesis is not text")
        if "join" in proof:
            return check_join(proof, [verify(part) for part in proof["parts"]])
        return _replay(proof)
    except RejectedError as error:
        return Verification("rejected", str(error))
    except _MALFORMED as error:
        return Verification("rejected", f"the proof is malformed: {error!r}")


def record(rewrite: Rewrite) -> Step:
    """What a step states about itself, for readers of the JSON."""
    return {
        "sentence": str(rewrite.sentence),
        "relation": rewrite.relation.label,
        "polarity": rewrite.polarity.value,
        "scope": list(rewrite.operators),
    }


def says(sentence: Sentence, hypothesis: Sequence[str]) -> bool:
    """Whether the sentence is the hypothesis, apart from punctuation, capitals and agreement."""
    words = [word for word in sentence.words if word.text not in PUNCTUATION]
    wanted = keys(hypothesis)
    return len(words) == len(wanted) and all(key(word.text) == token for word, token in zip(words, wanted, strict=True))


class _Derivation:
    """The sentence reached so far, and the relation of the quote to it."""

    def __init__(self, proof: Proof) -> None:
        self.proof = proof
        self.premises: list[Premise] = proof["premises"]
        self.tokens: Sequence[str] = ()
        self.sentence: Sentence | None = None
        self.relation = Relation.EQUIVALENCE
        self.lines: list[Line] = []
        self.assumptions: list[str] = []

    def take(self, step: Step) -> None:
        require(not self.lines or not self.lines[-1].opinion, "no step may follow an opinion")
        cited = tuple(step.get("premises", ()))
        require(all(type(n) is int and 0 <= n < len(self.premises) for n in cited), "it cites no known premise")
        before = self.lines[-1].after if self.lines else ""
        if step["rule"] == "opinion":
            require(step["by"] in _OPINIONS and self.relation.entails, "it is not an opinion on what was derived")
            reason = _OPINIONS[step["by"]].format(**step, verdict=self.proof["verdict"])
            self.lines.append(Line("opinion", before, self.proof["hypothesis"], reason, premises=cited, opinion=True))
        elif step["rule"] == "quote":
            self._quote(step, cited)
        else:
            self._rewrite(step, before, cited)

    def _quote(self, step: Step, cited: tuple[int, ...]) -> None:
        require(not self.lines and len(cited) == 1, "a proof starts from one quote")
        self.tokens, assumed = read_premise(self.premises[cited[0]])
        self.assumptions += assumed
        if "parse" in step:
            self.sentence = Sentence(read_words(step["parse"]))
            require(tuple(word.text for word in self.sentence.words) == self.tokens, "the parse is not of this quote")
            self.assumptions.append(f"The parse of “{spell(self.tokens)}” is right.")
        self.lines.append(Line("quote", "", spell(self.tokens), "The source says so.", premises=cited))

    def _rewrite(self, step: Step, before: str, cited: tuple[int, ...]) -> None:
        require(step["rule"] in RULES, "there is no such rule")
        if self.sentence is None:
            raise RejectedError("there is no parsed quote to rewrite")
        done = RULES[step["rule"]](self.sentence, step, [self.premises[n] for n in cited])
        worked_out = record(done)
        for field, value in worked_out.items():
            require(step[field] == value, f"its {field} is {value!r}, not {step[field]!r}")
        self.sentence, self.relation = done.sentence, join(self.relation, done.relation)
        require(self.relation.entails or self.relation.excludes, f"it does not follow in a {done.polarity} position")
        self.assumptions += done.assumptions
        after, relation, polarity = worked_out["sentence"], done.relation.label, done.polarity.value
        self.lines.append(Line(step["rule"], before, after, done.reason, done.old, done.new, relation, polarity, cited))

    def conclude(self) -> Verification:
        verdict, hypothesis = self.proof["verdict"], tokenize(self.proof["hypothesis"])
        require(verdict in ("supported", "refuted"), f"steps cannot show the verdict {verdict!r}")
        require(self.lines, "the proof has no steps")
        found = (tuple(dict.fromkeys(self.assumptions)), tuple(self.lines))
        if self.lines[-1].opinion:
            return Verification("judged", f"step {len(self.lines)} (opinion): {self.lines[-1].reason}", *found)
        last = f"step {len(self.lines)} ({self.lines[-1].rule})"
        reached = says(self.sentence, hypothesis) if self.sentence else keys(self.tokens) == keys(hypothesis)
        require(reached and keys(hypothesis), f"{last}: it ends at “{self.lines[-1].after}”, not at the hypothesis")
        shown = "supported" if self.relation.entails else "refuted"
        require(verdict == shown, f"{last}: the steps show that the hypothesis is {shown}, not {verdict}")
        return Verification("proved", "Every step is a rule of the kernel.", *found)


def _replay(proof: Proof) -> Verification:
    for premise in proof["premises"]:
        check_location(premise)
    derivation = _Derivation(proof)
    for number, step in enumerate(proof["steps"], 1):
        try:
            derivation.take(step)
        except RejectedError as error:
            raise RejectedError(f"step {number} ({step['rule']}): {error}") from error
    return derivation.conclude()
