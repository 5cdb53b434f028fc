"""The rules, by the name that a step gives. docs/proofs.md has an example of each."""

from collections.abc import Callable, Sequence

from whyso.kernel.extractions import apposition, example, life, means, name, relative
from whyso.kernel.modifiers import drop, split
from whyso.kernel.premises import Premise
from whyso.kernel.restatements import active, identity, move, refer, shorten, there
from whyso.kernel.rewrite import Rewrite, Step
from whyso.kernel.sentence import Sentence
from whyso.kernel.substitutions import negate, quantifier, replace, value

Rule = Callable[[Sentence, Step, Sequence[Premise]], Rewrite]

_EDITS = (drop, split, replace, quantifier, value, negate)
_EXTRACTIONS = (relative, means, apposition, example, life, name)
_RESTATEMENTS = (active, identity, shorten, there, move, refer)
RULES: dict[str, Rule] = {rule.__name__: rule for rule in (*_EDITS, *_EXTRACTIONS, *_RESTATEMENTS)}
