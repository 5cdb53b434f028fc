"""The rules, by the name that a step gives. docs/proofs.md has an example of each."""

from collections.abc import Callable, Sequence

from whyso.kernel.premises import Premise
from whyso.kernel.rewrite import Rewrite, Step
from whyso.kernel.rules.clauses import apposition, example, means, outcome, relative
from whyso.kernel.rules.coordination import split
from whyso.kernel.rules.modifiers import drop
from whyso.kernel.rules.names import life, name, refer
from whyso.kernel.rules.quantifiers import negate, quantifier
from whyso.kernel.rules.restatements import active, identity, move, shorten, there
from whyso.kernel.rules.terms import replace, value
from whyso.kernel.sentence import Sentence

Rule = Callable[[Sentence, Step, Sequence[Premise]], Rewrite]

_EDITS = (drop, split, replace, value, quantifier, negate)
_EXTRACTIONS = (relative, means, outcome, apposition, example, life, name, refer)
_RESTATEMENTS = (active, identity, shorten, there, move)
RULES: dict[str, Rule] = {rule.__name__: rule for rule in (*_EDITS, *_EXTRACTIONS, *_RESTATEMENTS)}
