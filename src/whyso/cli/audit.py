"""whyso audit"""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from whyso.cli.options import AsJson, KeysFrom, Limits, Ray, Sources, print_json
from whyso.progress import note


def audit(
    quiz: Annotated[Path, Parameter(allow_leading_hyphen=True)],
    /,
    *,
    report: list[Path] | None = None,
    since: Path | None = None,
    dismiss: list[str] | None = None,
    dismissed: Path | None = None,
    strict: bool = False,
    keys_from: KeysFrom = None,
    as_json: AsJson = False,
    ray: Ray = None,
    sources: Sources = Sources(),
    limits: Limits = Limits(),
) -> int:
    """Check a quiz's answer key against the documents.

    Parameters
    ----------
    quiz
        GIFT, Aiken, Moodle XML, JSON Lines, CSV or XLSX; or - for standard input.
    report
        Also write the findings to this .html, .xlsx or .json file. Repeatable.
    since
        An earlier audit's JSON. Shows which questions have broken since.
    dismiss
        A finding's code, or its question's id. It stays dismissed until its question or evidence changes. Repeatable.
    dismissed
        The file that keeps dismissals; QUIZ.dismissed unless given.
    strict
        Exit with status 1 unless every key is supported or its finding is dismissed.
    """
    from rich.console import Console

    from whyso.reasoning.audit.run import Quiz
    from whyso.reports.audit import check_report_path, save_report, show_audit

    for path in report or ():
        check_report_path(path, [quiz, *sources.docs])
    questions = Quiz.of(quiz, keys_from)
    found = sources.open(ray).audit(
        questions, since=since, dismiss=dismiss or (), dismissed=dismissed, resume=True, **limits.scope()
    )
    for path in report or ():
        save_report(found, path)
    if as_json:
        print_json(found.to_dict())
    else:
        show_audit(Console(), found)
    invalid = [item for item in found.problems if item.invalid]
    for message in (*(item.reason for item in invalid if as_json), *(f"Wrote {path}" for path in report or ())):
        note(message)
    return 2 if invalid else 1 if strict and found.problems else 0
