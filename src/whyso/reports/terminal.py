"""Results as text for the terminal. Documents' words are never read as markup or control codes."""

from collections.abc import Iterable, Iterator
from typing import Any

from rich.console import Console
from rich.text import Text

from whyso.errors import InputError
from whyso.logic import proof_view
from whyso.progress import printable
from whyso.reasoning.result import UNSETTLED, AskResult, CheckResult, Evidence, Finding, OptionFinding

Line = tuple[int, Text]
"""Text with the number of columns that it is indented by."""

COLOURS = {"answered": "green", "supported": "green", "refuted": "red", "conflicting": "magenta", UNSETTLED: "yellow"}
NEAREST = 2
WIDEST = 110


def plain(text: str, style: str = "") -> Text:
    """One line of users' text."""
    return Text.assemble((printable(" ".join(text.split())), style))


def show(console: Console, result: AskResult | CheckResult, steps: bool = False) -> None:
    """The verdict, then the quotes with their places. With `steps`, the proof too."""
    asked = plain(result.question if isinstance(result, AskResult) else result.claim, "bold")
    lines = [(0, asked if result.id is None else plain(f"[{result.id}]", "dim") + " " + asked)]
    if isinstance(result, AskResult):
        guess = next((option for option in result.options if option.label == result.best_guess), None)
        lines += _finding(result, _named(guess) if guess else None, steps, 2)
    elif len(result.claims) == 1:
        lines += _finding(result, None, steps, 2)
    else:
        lines.append((2, _verdict(result, None)))
        for claim in result.claims:
            lines += [(0, Text()), (2, plain(claim.claim, "bold")), *_finding(claim, None, steps, 4)]
    _print(console, lines)


def show_why_not(console: Console, result: AskResult, option: OptionFinding) -> None:
    """An option's best evidence, and where its proof breaks."""
    lines = [(0, plain(f"Why not {_named(option)}?", "bold")), (2, plain(option.hypothesis))]
    lines += _finding(option, None, True, 2)
    if option.verdict == "supported":
        leads = option.label == result.best_guess
        lines.append((2, Text("This is the best option." if leads else "It is supported too, but less strongly.")))
    _print(console, lines)


def option_named(result: AskResult, name: str) -> OptionFinding:
    for part in ("label", "text"):
        for option in result.options:
            if getattr(option, part).casefold() == name.strip().casefold():
                return option
    labels = ", ".join(option.label for option in result.options)
    raise InputError(f"--why-not {name}: the question has no such option. Its options are {labels}.")


def _named(option: OptionFinding) -> str:
    return option.text if option.label == option.text else f"{option.label}. {option.text}"


def _finding(finding: Finding, answer: str | None, steps: bool, indent: int) -> Iterator[Line]:
    yield indent, _verdict(finding, answer)
    if finding.note:
        yield indent, plain(finding.note, "dim")
    settled = finding.verdict != UNSETTLED
    if not settled and finding.evidence:
        yield indent, Text("Nearest in the documents:", "dim")
    for evidence in finding.evidence if settled or steps else finding.evidence[:NEAREST]:
        yield from _quote(evidence, indent + 2)
    if steps and finding.proof:
        view = proof_view(finding.proof)
        yield indent, Text("Proof:", "dim")
        yield from _steps(view, indent + 2)
        if view["assumptions"]:
            yield indent, Text("Assuming:", "dim")
        yield from ((indent + 2, plain(assumption)) for assumption in view["assumptions"])


def _verdict(finding: Finding, answer: str | None) -> Text:
    line = Text.assemble((finding.verdict.capitalize(), f"bold {COLOURS[finding.verdict]}"))
    sure = f"{min(finding.confidence, 0.99):.0%}"
    if finding.verdict != UNSETTLED:
        answered = Text(": ") + plain(answer, "bold") if answer else Text()
        return line + answered + "  " + plain(f"({finding.grade}, confidence {sure})", "dim")
    guess = answer or (finding.best_guess if finding.best_guess != UNSETTLED else None)
    return line + "  " + plain(f"(best guess: {guess}, {sure})", "dim") if guess else line


def _quote(evidence: Evidence, indent: int) -> Iterator[Line]:
    yield indent, plain(f"“{evidence.text}”")
    yield indent + 2, plain(evidence.place, "cyan")


def _steps(view: dict[str, Any], indent: int) -> Iterator[Line]:
    for part in view["parts"]:
        yield from _steps(part, indent)
    for step in view["steps"]:
        yield indent, plain(step["after"])
        mark = plain("opinion:", "yellow") if step["opinion"] else plain("rule:", "green")
        yield indent + 2, mark + " " + plain(step["reason"], "dim")


def _print(console: Console, lines: Iterable[Line]) -> None:
    for indent, text in (*lines, (0, Text())):
        for wrapped in text.wrap(console, max(min(console.width, WIDEST) - indent, 20)):
            wrapped.rstrip()
            console.print(Text(" " * indent) + wrapped, soft_wrap=True)
