"""The rules, by the name that a step gives. docs/proofs.md has an example of each."""

from collections.abc import Callable

from whyso.kernel.rewrite import Cited, Rewrite, Step
from whyso.kernel.rules.appositions import apposition, example
from whyso.kernel.rules.clauses import granted, means, outcome, relative, tense
from whyso.kernel.rules.coordination import split, swap
from whyso.kernel.rules.modifiers import drop
from whyso.kernel.rules.names import life, name, place, refer
from whyso.kernel.rules.quantifiers import negate, quantifier
from whyso.kernel.rules.restatements import active, identity, move, shorten, there
from whyso.kernel.rules.terms import replace, value
from whyso.kernel.sentence import Sentence

Rule = Callable[[Sentence, Step, Cited], Rewrite]
_EDITS = (drop, split, replace, value, quantifier, negate)
_EXTRACTIONS = (relative, granted, means, outcome, tense, apposition, example, life, name, place, refer)
_RESTATEMENTS = (active, identity, shorten, there, move, swap)
RULES: dict[str, Rule] = {rule.__name__: rule for rule in (*_EDITS, *_EXTRACTIONS, *_RESTATEMENTS)}
