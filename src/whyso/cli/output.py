"""Print the results of `ask` and `check`, and work out the exit status."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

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
    strict: bool = False
    """Exit with status 1 unless everything is answered or supported."""

    def report(self, results: "Iterable[AskResult | CheckResult | BadRow]") -> int:
        from rich.console import Console

        from whyso.questions.question import BadRow
        from whyso.reports.terminal import show

        console, status = Console(), 0
        for result in results:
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
        return status
