"""whyso teach"""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

from whyso.cli.options import AsJson, Stored, print_json
from whyso.errors import InputError
from whyso.progress import printable

if TYPE_CHECKING:
    from whyso.store.lessons import Lesson


def teach(
    fact: str | None = None,
    /,
    *,
    wrong: str | None = None,
    supersedes: Annotated[tuple[str, str] | None, Parameter(metavar="NEWER OLDER")] = None,
    solved: Path | None = None,
    show: Annotated[bool, Parameter(name="--list")] = False,
    undo: int | None = None,
    stored: Stored = Stored(),
    as_json: AsJson = False,
) -> None:
    """Teach the library. It takes effect at once, and lasts when documents are added again.

    Parameters
    ----------
    fact
        A fact, or a word relation such as "PTO means paid time off".
    wrong
        A sentence of the documents that must not be used.
    supersedes
        Two documents. Where they disagree, the first is right.
    solved
        A JSON Lines file of questions, each with its answerKey and, as evidence, the sentences that settle it.
    show
        List the lessons.
    undo
        Forget the lesson with this number.
    """
    from whyso.questions import read_questions
    from whyso.questions.question import good_rows

    if sum(given is not None for given in (fact, wrong, supersedes, solved, undo, show or None)) != 1:
        raise InputError('Give one of: "FACT", --wrong, --supersedes, --solved, --list or --undo.')
    library = stored.open()
    if fact is not None:
        lessons = [library.teach(fact)]
    elif wrong is not None:
        lessons = [library.mark_wrong(wrong)]
    elif supersedes:
        lessons = [library.supersede(supersedes[1], by=supersedes[0])]
    elif solved:
        lessons = library.teach_solved(good_rows(read_questions(solved)))
    else:
        lessons = library.lessons() if undo is None else [library.forget(undo)]
    for lesson in lessons:
        if as_json:
            print_json(asdict(lesson))
        else:
            print(printable(f"{'Lesson' if undo is None else 'Forgot'} {lesson.id}, {_described(lesson)}"))


def _described(lesson: "Lesson") -> str:
    content = lesson.content
    return (
        f"{lesson.kind}: {content['text']}"
        if "text" in content
        else f"{content['newer']} supersedes {content['older']}"
    )
