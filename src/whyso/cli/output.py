"""Print the results of `ask` and `check`, and work out the exit status."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

from whyso.cli.options import AsJson, print_json
from whyso.progress import note

if TYPE_CHECKING:
    from whyso.questions.question import BadRow
    from whyso.reasoning.result import AskResult, CheckResult


@Parameter(name="*", group="Output options")
@dataclass(frozen=True, kw_only=True)
class Output:
    as_json: AsJson = False
    proof: bool = False
    """Show the steps of each proof."""
    html: Annotated[Path | None, Parameter(metavar="FILE")] = None
    """Also write the results, with their proofs as pictures, to this HTML file."""
    strict: bool = False
    """Exit with status 1 unless everything is answered or supported."""

    def report(self, results: "Iterable[AskResult | CheckResult | BadRow]") -> int:
        from rich.console import Console

        from whyso.questions.question import BadRow
        from whyso.reports.terminal import show

        console, status, kept = Console(), 0, []
        if self.html:
            # A file that cannot be written should say so before a long run, not after it.
            self.html.open("a").close()
        for result in results:
            if self.html:
                kept.append(result)
            if isinstance(result, BadRow):
                status = 2
                note(result.error if result.id is None else f"{result.id}: {result.error}")
                if self.as_json:
                    print_json({"id": result.id, "error": result.error})
                continue
            if self.strict and result.verdict not in ("answered", "supported"):
                status = max(status, 1)
            if self.as_json:
                print_json(result.to_dict())
            else:
                show(console, result, self.proof)
        if self.html:
            from whyso.reports.html import results_page

            self.html.write_text(results_page(kept), encoding="utf-8")
        return status
