"""What the HTML view shows of a finding: its graph, and its chain of steps with the changed words marked."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Any, Literal

from whyso.logic import proof_view
from whyso.reasoning.result import CheckResult, Evidence, Finding
from whyso.reports.graph import Graph, explanation_graph

Change = tuple[Literal["kept", "old", "new"], str]

_WORD = re.compile(r"\w+(?:[.,'’-]\w+)*\s*|\S\s*")


@dataclass(frozen=True)
class Explanation:
    """A proof that is joined from others has `parts` in place of a graph. An unsettled finding has no steps."""

    hypothesis: str
    verdict: str
    grade: str | None = None
    graph: Graph | None = None
    steps: Sequence[dict[str, Any]] = ()
    """Those of `proof_view`, each with its `changes` and the evidence that it `cites`."""
    parts: Sequence["Explanation"] = ()
    assumptions: Sequence[str] = ()


def explain(finding: Finding, hypothesis: str) -> Explanation:
    view = proof_view(finding.proof) if finding.proof else None
    if not view or view["status"] == "rejected":
        return Explanation(hypothesis, finding.verdict, graph=explanation_graph(hypothesis, finding.evidence))
    return _explained(view, finding.evidence)


def _explained(view: dict[str, Any], evidence: Sequence[Evidence]) -> Explanation:
    premises, steps = view["premises"], view["steps"]
    if len(steps) > 1:
        # The kernel's last sentence reads as the hypothesis does, but may differ in agreement: "acetone are stored".
        steps = [*steps[:-1], steps[-1] | {"after": view["hypothesis"]}]
    steps = [
        step
        | {"changes": changes(step["before"], step["after"]), "cites": _cited(evidence, premises, step["premises"])}
        for step in steps
    ]
    parts = [_explained(part, _under(part, evidence)) for part in view["parts"]]
    graph = None if parts else explanation_graph(view["hypothesis"], evidence)
    return Explanation(view["hypothesis"], view["verdict"], view["status"], graph, steps, parts, view["assumptions"])


def _cited(evidence: Sequence[Evidence], premises: Sequence[dict], places: Sequence[int]) -> list[Evidence]:
    starts = {(premises[at]["source"], premises[at]["start"]) for at in places}
    return [quoted for quoted in evidence if (quoted.source, quoted.start) in starts]


def _under(view: dict[str, Any], evidence: Sequence[Evidence]) -> list[Evidence]:
    starts = set(_starts(view))
    return [quoted for quoted in evidence if (quoted.source, quoted.start) in starts]


def _starts(view: dict[str, Any]) -> Iterator[tuple[str, int]]:
    for premise in view["premises"]:
        yield from ((premise["source"], piece["start"]) for piece in (premise, *premise.get("context", ())))
    for part in view["parts"]:
        yield from _starts(part)


def changes(before: str, after: str) -> list[Change]:
    """`after`, with the words that it lost in their places.

    >>> changes("All dogs bark.", "All poodles bark")
    [('kept', 'All '), ('old', 'dogs'), ('kept', ' '), ('new', 'poodles'), ('kept', ' '), ('kept', 'bark')]
    """
    if not before:
        return [("kept", after)]
    old, new = _WORD.findall(before), _WORD.findall(after)
    old_keys, new_keys = ([word.strip().casefold() for word in words] for words in (old, new))
    found: list[Change] = []
    for tag, start, end, new_start, new_end in SequenceMatcher(None, old_keys, new_keys, False).get_opcodes():
        lost, gained = "".join(old[start:end]).strip(), "".join(new[new_start:new_end])
        if re.search(r"\w", lost) and tag != "equal":
            joint = "" if not found or found[-1][1].endswith(" ") else " "
            found += [("kept", joint), ("old", lost), ("kept", " " if gained or not joint else "")]
        if re.search(r"\w", gained) and tag != "equal":
            found += [("new", gained.rstrip()), ("kept", gained[len(gained.rstrip()) :])]
        else:
            found.append(("kept", gained))
    return [change for change in found if change[1]]


def paragraph(result: CheckResult) -> Iterator[tuple[str, int | None]]:
    """The checked text in pieces, each with the place of its claim in `result.claims`, if it is one."""
    done = 0
    for at, claim in enumerate(result.claims):
        start = max(claim.start, done)
        yield result.claim[done:start], None
        yield result.claim[start : claim.end], at
        done = max(start, claim.end)
    yield result.claim[done:], None
