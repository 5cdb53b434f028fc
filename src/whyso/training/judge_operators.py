"""Entailment pairs in which one operator decides the label: a report, a condition, a duty, a negation, a quantifier.

A stock judge takes whatever a sentence mentions for something that it asserts.
"""

import random
from collections.abc import Iterator, Sequence

from whyso.training.judge import CONTRADICTED, ENTAILED, NEUTRAL, NOT_ENTAILED, Example, Pair
from whyso.training.judge_prose import Generic, as_sentence

PAIRS = 5000
AGENTS = ("the tenant", "staff", "the supplier", "each member", "visitors", "the operator", "either side", "students")

# In a template, {full} is a clause and {short} a clause that follows from it; {other} is unrelated. {do_full} and
# {do_short} are their verb phrases. Each rule gives premises, hypotheses and the label of any pairing.
REPORTS = "claim allege suspect assume hope fear speculate argue suggest believe insist".split()
REPORTERS = ("some people", "opponents", "several writers", "the authors of one letter", "sceptics", "advertisers")
MUST = ("must", "shall", "will be required to", "must always")
MAY = ("may", "can", "will be allowed to", "shall be entitled to", "shall have the right to")
MUST_NOT = ("must not", "shall not", "may not", "must never", "shall in no event", "will not be permitted to")


def _duties(modals: Sequence[str], action: str) -> list[str]:
    return [f"{{agent}} {modal} {{{action}}}" for modal in modals]


_UNASSERTED = [
    "it is a myth that {full}",
    "it was once thought that {full}",
    "it is not known whether {full}",
    "it is possible that {full}",
    "the study asked whether {full}",
    "suppose that {full}",
]
_ASSERTED = [
    "{full} because {other}",
    "although {other}, {full}",
    "since {full}, {other}",
    "we now know that {full}",
    "researchers found that {full}",
    "note that {full}",
]
_CONDITIONS = ["if {other}, {full}", "{full} if {other}", "if {full}, then {other}", "unless {other}, {full}"]
_CONDITIONS += ["{full}, provided that {other}", "{full} only when {other}", "either {full} or {other}"]
_EXCEPTIONS = [" except where {other}", ", unless {other}", " without written consent"]

ON_CLAUSES = (
    ([f"{who} {verb} that {{full}}" for who in REPORTERS for verb in REPORTS], ["{short}", "{full}"], NEUTRAL),
    (_UNASSERTED, ["{short}", "{full}"], NOT_ENTAILED),
    (_CONDITIONS, ["{short}", "{full}"], NEUTRAL),
    (_ASSERTED, ["{short}", "{full}"], ENTAILED),
    (_CONDITIONS[:2], ["if {other}, {short}", "{short} when {other}"], ENTAILED),
    (["{short}"], ["{full}", "{short}, and {other}"], NEUTRAL),
    (["{other}"], ["{short}", "it is not true that {short}"], NEUTRAL),
)
ON_ACTIONS = (
    (_duties(MUST, "do_full"), _duties(MUST + MAY[:2], "do_short"), ENTAILED),
    (_duties(MAY, "do_full"), _duties(MAY, "do_short"), ENTAILED),
    (_duties(MAY, "do_full"), _duties(MUST, "do_short"), NOT_ENTAILED),
    (_duties(MAY + MUST, "do_full"), _duties(MUST_NOT, "do_short"), CONTRADICTED),
    (_duties(MUST_NOT, "do_short"), _duties(MAY + MUST, "do_full"), CONTRADICTED),
    (_duties(MUST_NOT, "do_short"), _duties(MUST_NOT, "do_full"), ENTAILED),
    (_duties(MUST_NOT, "do_full"), _duties(MUST_NOT, "do_short"), NEUTRAL),
    (
        [duty + exception for duty in _duties(MUST_NOT, "do_short") for exception in _EXCEPTIONS],
        [f"{duty} in some cases" for duty in _duties(MAY[:2], "do_short")],
        ENTAILED,
    ),
    (["no {who} {do_short}", "{who} never {do_short}"], ["{who} do not {do_full}", "no {who} {do_full}"], ENTAILED),
    (["no {who} {do_full}", "{who} never {do_full}"], ["{who} do not {do_short}", "no {who} {do_short}"], NEUTRAL),
    (["some {full}", "many {full}", "{who} may {do_full}"], ["all {short}", "{who} always {do_short}"], NOT_ENTAILED),
    (["all {full}", "most {full}", "many {full}"], ["some {short}"], ENTAILED),
)


def operator_examples(generics: Sequence[Generic], chance: random.Random) -> Iterator[Example]:
    usable = [(g, short) for g in generics for short in g.shorter[:1] if len(short) < len(g.predicate) - 8]
    acting = [(g, short) for g, short in usable if g.plural and not g.predicate.startswith(("are ", "can ", "have "))]
    for _ in range(PAIRS):
        rules, pool = chance.choice(((ON_CLAUSES, usable), (ON_ACTIONS, acting)))
        (generic, short), (other, other_short) = chance.choice(pool), chance.choice(usable)
        words = {
            "agent": chance.choice(AGENTS),
            "who": generic.subject,
            "do_full": generic.predicate,
            "do_short": short,
            "full": f"{generic.subject} {generic.predicate}",
            "short": f"{generic.subject} {short}",
            "other": f"{other.subject} {other_short}",
        }
        premises, hypotheses, labels = chance.choice(rules)
        premise, hypothesis = (as_sentence(chance.choice(side).format(**words)) for side in (premises, hypotheses))
        yield Example((Pair(premise, hypothesis, labels),))
