"""Results as HTML: one view for the web page, reports and notebooks. It needs no script and no other file."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from whyso.progress import printable
from whyso.questions.question import BadRow
from whyso.reasoning.result import AskResult, CheckResult, Result
from whyso.reports.explanation import explain, paragraph


def results_page(results: Sequence[AskResult | CheckResult | BadRow]) -> str:
    """A whole HTML file."""
    return render("results.html", results=results)


def notebook_cell(result: Result) -> str:
    """A fragment with its styles, which reach nothing outside it."""
    return render("notebook.html", result=result)


def render(template: str, **values: Any) -> str:
    return environment().get_template(template).render(values)


@cache
def environment() -> Environment:
    """Every value is escaped, so the words of users and documents never become markup."""
    made = Environment(
        loader=PackageLoader("whyso.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_shown,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    # `live` is true on the server's page, where quotes have buttons.
    made.globals.update(explain=explain, paragraph=paragraph, live=False)
    made.filters["percent"] = lambda share: f"{min(share, 0.99):.0%}"
    return made


def _shown(value: object) -> object:
    # Markup, a subclass of str, is made of values that have been through here.
    return printable(re.sub(r"\r\n?|\f", "\n", value)) if type(value) is str else value
