"""Results as text for the terminal. Documents' words are never read as markup or control codes."""

from collections.abc import Iterator, Sequence

from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.text import Text

from whyso.errors import InputError
from whyso.logic import proof_view
from whyso.progress import printable
from whyso.reasoning.result import UNSETTLED, AskResult, CheckResult, Evidence, Finding, OptionFinding

COLOURS = {"answered": "green", "supported": "green", "refuted": "red", "conflicting": "magenta", UNSETTLED: "yellow"}
NEAREST = 2


def plain(text: str, style: str = "") -> Text:
    """One line of users' text."""
    return Text(printable(" ".join(text.split())), style)


def show(console: Console, result: AskResult | CheckResult, steps: bool = False) -> None:
    """The verdict, then the quotes with their places. With `steps`, the proof too."""
    number = "" if result.id is None else f"{result.id}  "
    asked = result.question if isinstance(result, AskResult) else result.claim
    console.print(plain(number, "dim") + Text(" " if number else "") + plain(asked, "bold"))
    if isinstance(result, AskResult):
        guess = next((option for option in result.options if option.label == result.best_guess), None)
        console.print(_indented(_finding(result, _named(guess) if guess else None, steps)))
    elif len(result.claims) == 1:
        console.print(_indented(_finding(result, None, steps)))
    else:
        console.print(_indented([_verdict(result, None)]))
        for claim in result.claims:
            console.print(_indented([Text(), plain(claim.claim, "bold"), _indented(_finding(claim, None, steps))]))
    console.print()


def show_why_not(console: Console, result: AskResult, option: OptionFinding) -> None:
    """An option's best evidence, and where its proof breaks."""
    lines = [plain(option.hypothesis), *_finding(option, None, steps=True)]
    if option.verdict == "supported":
        leads = option.label == result.best_guess
        lines.append(Text("This is the best option." if leads else "It is supported too, but less strongly.", "dim"))
    console.print(plain(f"Why not {_named(option)}?", "bold"), _indented(lines), "", sep="\n")


def option_named(result: AskResult, name: str) -> OptionFinding:
    for part in ("label", "text"):
        for option in result.options:
            if getattr(option, part).casefold() == name.strip().casefold():
                return option
    labels = ", ".join(option.label for option in result.options)
    raise InputError(f"--why-not {name}: the question has no such option. Its options are {labels}.")


def _named(option: OptionFinding) -> str:
    return option.text if option.label == option.text else f"{option.label}. {option.text}"


def _finding(finding: Finding, answer: str | None, steps: bool) -> list[RenderableType]:
    lines: list[RenderableType] = [_verdict(finding, answer)]
    if finding.note:
        lines.append(plain(finding.note, "dim"))
    settled = finding.verdict != UNSETTLED
    if not settled and finding.evidence:
        lines.append(Text("Nearest in the documents:", "dim"))
    lines += map(_quote, finding.evidence if settled or steps else finding.evidence[:NEAREST])
    if steps and finding.proof:
        view = proof_view(finding.proof)
        lines += [Text("Proof", "bold"), *_steps(view)]
        lines += [plain(f"Assuming: {assumption}", "dim") for assumption in view["assumptions"]]
    return lines


def _verdict(finding: Finding, answer: str | None) -> Text:
    line = Text.assemble((finding.verdict.capitalize(), f"bold {COLOURS[finding.verdict]}"))
    sure = f"{min(finding.confidence, 0.99):.0%}"
    if finding.verdict != UNSETTLED:
        answered = Text(": ") + plain(answer, "bold") if answer else Text()
        return line + answered + Text(f"  {finding.grade}, confidence {sure}", "dim")
    guess = answer or (finding.best_guess if finding.best_guess != UNSETTLED else None)
    return line + (Text("  ") + plain(f"best guess: {guess} ({sure})", "dim") if guess else Text())


def _quote(evidence: Evidence) -> RenderableType:
    return _indented([plain(f"“{evidence.text}”"), plain(evidence.place, "cyan")])


def _steps(view: dict) -> Iterator[RenderableType]:
    for part in view["parts"]:
        yield from _steps(part)
    for step in view["steps"]:
        mark = Text("opinion ", "yellow") if step["opinion"] else Text("rule    ", "green")
        yield _indented([mark + plain(step["after"]), Padding.indent(plain(step["reason"], "dim"), 8)])


def _indented(lines: Sequence[RenderableType]) -> RenderableType:
    return Padding.indent(Group(*lines), 2)
