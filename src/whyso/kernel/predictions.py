"""A `predicted` step: one word of the hypothesis changes, on a model's word that the new sentence entails the old.

The relation between the words and their polarity are opinion. The kernel makes the edit itself, and checks that they
would license it. Such steps reach no quote, so only an `opinion` can end their proof, and it is never `proved`.
"""

from whyso.kernel.operators import OPERATORS
from whyso.kernel.relations import Context, Polarity, Relation, project
from whyso.kernel.rewrite import Step
from whyso.kernel.sentence import require
from whyso.kernel.tokens import spell
from whyso.kernel.verification import Line

_WORDINGS = {Relation.EQUIVALENCE: "the same as", Relation.FORWARD: "wider than", Relation.REVERSE: "narrower than"}


def predicted(tokens: tuple[str, ...], step: Step) -> tuple[tuple[str, ...], Line]:
    """The tokens after the step. `old` is empty where a modifier is added, and `new` where one is dropped."""
    at, old, new = step["at"], step["old"], step["new"]
    require(type(at) is int and 0 <= at < len(tokens) and old in ("", tokens[at]), "there is no such word there")
    require(old != new and all(word.isalpha() for word in (old, new) if word), "it does not change one word")
    require(OPERATORS.isdisjoint((old.lower(), new.lower())), "no prediction may change an operator")
    lexical, polarity = Relation[step["lexical"].upper()], Polarity(step["polarity"])
    if not (old and new):
        require(lexical is (Relation.REVERSE if new else Relation.FORWARD), "a modifier can only narrow its noun")
    relation = project(lexical, Context(polarity))
    require(relation.follows, f"in a {polarity} position, the new sentence does not entail the old")
    edited = (*tokens[:at], *filter(None, [new]), *tokens[at + bool(old) :])
    for field, value in (("relation", relation.label), ("sentence", spell(edited))):
        require(step[field] == value, f"its {field} is {value!r}, not {step[field]!r}")
    reason = f"“{old or new}” is taken only to narrow its noun."
    if old and new:
        reason = f"A classifier took “{new}” to be {_WORDINGS[lexical]} “{old}” (score {step['score']:.2f})."
    shown = (spell(tokens), spell(edited), reason, old, new, relation.label, polarity.value)
    return edited, Line("predicted", *shown, opinion=True)
