"""An audit from start to end."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from whyso.documents.fact import Fact
from whyso.errors import InputError
from whyso.questions import read_questions
from whyso.questions.question import BadRow, Option, Question
from whyso.questions.short_answers import same_answer
from whyso.reasoning.audit.findings import AMBIGUOUS, SUPPORTED, UNAUDITED, Audit, AuditItem
from whyso.reasoning.audit.history import compared, read_dismissed, read_earlier, record_dismissals
from whyso.reasoning.audit.keys import Ruling, rule_on_key
from whyso.reasoning.audit.sources import Outline, quiz_copies
from whyso.reasoning.result import AskResult, Finding, shared_fields
from whyso.store.knowledge import wording

Row = Question | BadRow
Ask = Callable[[Sequence[Row], Sequence[Callable[[Fact], bool]]], Iterable[AskResult | BadRow]]
"""Answers rows, without the facts that the functions pick out."""


@dataclass(frozen=True)
class Quiz:
    name: str
    rows: Sequence[Row]
    path: Path | None = None

    @classmethod
    def of(cls, quiz: "str | Path | Sequence[Row] | Quiz", keys_from: int | None = None) -> "Quiz":
        if isinstance(quiz, Quiz):
            found = quiz
        elif isinstance(quiz, str | Path):
            path = None if str(quiz) == "-" else Path(quiz)
            found = cls(path.name if path else "standard input", read_questions(quiz, keys_from=keys_from), path)
        else:
            found = cls("quiz", [_with_known_keys(row) for row in quiz])
        if not any(isinstance(row, BadRow) or row.keys for row in found.rows):
            raise InputError(
                f'{found.name} has no answer key to audit. Add one (in a spreadsheet, a column headed "Answer"), '
                "or have the questions answered with `whyso ask --file`."
            )
        return found


def _with_known_keys(row: Row) -> Row:
    if isinstance(row, Question) and row.options and not set(row.keys) <= {option.label for option in row.options}:
        return BadRow(row.id, f"The key {', '.join(row.keys)} is not among the options' labels.", text=row.stem)
    return row


def audit(
    quiz: Quiz,
    facts: Sequence[Fact],
    ask: Ask,
    model: str,
    *,
    since: str | Path | None = None,
    dismiss: Sequence[str] = (),
    dismissed: str | Path | None = None,
) -> Audit:
    earlier = read_earlier(Path(since)) if since else {}
    record = Path(dismissed) if dismissed else quiz.path and quiz.path.with_name(f"{quiz.path.name}.dismissed")
    if dismiss and not record:
        raise InputError(
            "This quiz is not a file, so dismissals cannot be kept beside it. Name a file with --dismissed."
        )
    codes = read_dismissed(record) if record else set()

    copies = quiz_copies([row for row in quiz.rows if isinstance(row, Question)], facts)
    own_file = {
        source
        for source in {fact.source for fact in facts}
        if quiz.path and Path(source).resolve() == quiz.path.resolve()
    }
    copies.update(fact for fact in facts if fact.source in own_file)
    kept = [fact for fact in facts if fact not in copies]
    if facts and not kept:
        raise InputError("The documents hold nothing but the quiz itself. Add the book or manual that it is about.")

    outline, sentences = Outline(kept), {wording(fact.text) for fact in kept} if earlier else set()
    items = _items(quiz.rows, lambda rows: list(ask(rows, [copies.__contains__] if copies else [])))
    items = [compared(outline.placed(item), earlier, sentences) for item in items]
    if dismiss and record:
        record_dismissals([dismiss] if isinstance(dismiss, str) else dismiss, items, record)
        codes = read_dismissed(record)
    items = [replace(item, dismissed=item.verdict != SUPPORTED and item.code in codes) for item in items]
    return Audit(
        quiz=quiz.name,
        model=model,
        items=tuple(items),
        chapters=outline.coverage(items),
        notes=_notes(copies, {fact.source for fact in kept}),
        since=Path(since).name if since else None,
    )


def _notes(copies: Iterable[Fact], sources_left: set[str]) -> tuple[str, ...]:
    return tuple(
        f"{source} repeats the quiz in {count:,} of its sentences, which were not used as evidence."
        if source in sources_left
        else f"{source} is the quiz itself, and was not used as evidence."
        for source, count in sorted(Counter(fact.source for fact in copies).items())
    )


def _items(rows: Sequence[Row], ask: Callable[[Sequence[Row]], list[AskResult | BadRow]]) -> list[AuditItem]:
    asked = list(rows)
    open_at = [at for at, row in enumerate(rows) if isinstance(row, Question) and row.keys and not row.options]
    for at, result in zip(open_at, ask([rows[at] for at in open_at]) if open_at else (), strict=True):
        asked[at] = _beside_rivals(rows[at], result)
    return [
        audit_item(number, row, as_asked, result)
        for number, (row, as_asked, result) in enumerate(zip(rows, asked, ask(asked), strict=True), 1)
    ]


def _beside_rivals(row: Row, result: AskResult | BadRow) -> Row:
    """An open question, with its key and the documents' own short answers as options."""
    if isinstance(row, BadRow) or isinstance(result, BadRow):
        return row
    proposed = [option.text for option in result.options]
    key = next((key for text in proposed for key in row.keys if same_answer(key, text)), row.keys[0])
    rivals = [text for text in proposed if not any(same_answer(key, text) for key in row.keys)]
    return replace(row, options=tuple(Option(text, text) for text in (key, *rivals)), keys=(key,))


def audit_item(number: int, row: Row, asked: Row, result: AskResult | BadRow) -> AuditItem:
    """`asked` is `row`, or for an open question the same with options."""
    if isinstance(row, BadRow):
        reason = row.error
        return AuditItem(
            number=number, id=row.id, question=row.text, verdict=UNAUDITED, reason=reason, invalid=not row.unsupported
        )
    if isinstance(result, BadRow) or isinstance(asked, BadRow):
        ruling = Ruling(UNAUDITED, result.error if isinstance(result, BadRow) else "")
    elif not result.options:
        ruling = Ruling(UNAUDITED, "The quiz gives no answer, and the documents suggest none.")
    else:
        ruling = rule_on_key(asked if asked.options else replace(asked, options=_options(result)), result)
    if not row.options and ruling.verdict == AMBIGUOUS and set(ruling.favoured) & set(row.keys):
        # A rival to a short answer is most often the same thing in other words.
        quotes = tuple(quote for quote in ruling.quotes if quote.option in row.keys)
        ruling = replace(ruling, verdict=SUPPORTED, reason="The documents support the key.", quotes=quotes)
    basis = ruling.basis
    return AuditItem(
        number=number,
        id=row.id,
        place=row.place,
        question=row.stem,
        options=row.options,
        keys=row.keys,
        verdict=ruling.verdict,
        reason=ruling.reason,
        favoured=ruling.favoured,
        quotes=ruling.quotes,
        statement=basis.hypothesis if basis else "",
        basis=Finding(**shared_fields(basis)) if basis else None,
        invalid=isinstance(result, BadRow),
    )


def _options(result: AskResult) -> tuple[Option, ...]:
    return tuple(Option(option.label, option.text) for option in result.options)
