"""whyso ask"""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from whyso.cli.options import Limits, Ray, Sources
from whyso.cli.output import Output
from whyso.errors import InputError


def ask(
    question: str | None = None,
    /,
    *,
    option: Annotated[list[str] | None, Parameter(alias="-o", allow_leading_hyphen=True)] = None,
    file: Annotated[Path | None, Parameter(allow_leading_hyphen=True)] = None,
    why_not: str | None = None,
    ray: Ray = None,
    sources: Sources = Sources(),
    limits: Limits = Limits(),
    output: Output = Output(),
) -> int:
    """Answer a question from the documents.

    Parameters
    ----------
    question
        The question. It may have a blank, written ____.
    option
        A possible answer. Repeat it for each; with none, short answers are taken from the documents.
    file
        A quiz file to answer, or - for JSON Lines on standard input.
    why_not
        Show this option's best evidence, and where its proof breaks.
    """
    from rich.console import Console

    from whyso.questions import read_questions
    from whyso.reports.terminal import option_named, show_why_not

    if ray is not None and not file:
        raise InputError("--ray divides the rows of a file over a cluster. Give --file, or leave --ray out.")
    if file and question is None and not option and not why_not:
        rows = read_questions(file, with_keys=False)
        return output.report(sources.open(ray).run(rows, resume=True, **limits.scope()))
    if file or question is None:
        raise InputError('Give either a question, as in whyso ask "QUESTION" -o OPTION -o OPTION, or --file alone.')
    result = sources.open().ask(question, option or (), **limits.scope())
    rival = why_not and option_named(result, why_not)
    status = output.report([result])
    if rival and not output.as_json:
        show_why_not(Console(), result, rival)
    return status
