"""Ask questions and check claims."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import Any, TypedDict, Unpack

from whyso.api.collection import Collection
from whyso.api.journal import Journal
from whyso.cluster.connection import check_address, connect
from whyso.documents import Fact, read_markdown
from whyso.errors import InputError, LibraryError
from whyso.models.devices import chosen_device
from whyso.models.threads import on_row_threads
from whyso.models.weights import Weights
from whyso.progress import note, track
from whyso.questions.limits import checked, lettered
from whyso.questions.question import BadRow, Claim, Option, Question
from whyso.reasoning.audit.findings import Audit
from whyso.reasoning.audit.run import Quiz, audit
from whyso.reasoning.calibration import Calibration, calibrate, check_max_error
from whyso.reasoning.methods import method_named
from whyso.reasoning.pipeline import Pipeline, Setting
from whyso.reasoning.result import AskResult, CheckResult, Evidence, evidence_of
from whyso.reasoning.retrieval import nearest_facts
from whyso.selection import Requirements
from whyso.store.cache import cached_shelf
from whyso.store.database import put_setting, reading, setting, steadily, writing
from whyso.store.files import resolved
from whyso.store.knowledge import INLINE_SHORTLISTS, Knowledge
from whyso.store.preparing import Spread
from whyso.store.shelf import Changes, Shelf

Row = Question | Claim | BadRow
Outcome = AskResult | CheckResult | BadRow


class Scope(TypedDict, total=False):
    """Keywords that `ask`, `check` and `run` share."""

    only: Sequence[str]
    """Use only the files and headings that hold one of these texts."""
    requirements: Requirements
    threshold: float | None
    """The least confidence for a verdict, in place of the library's or the method's own."""


class Library(Collection):
    """A file of indexed documents and lessons. It is made by the first change, and may be shared between threads."""

    def __init__(
        self,
        path: str | Path = "whyso.db",
        *,
        method: str = "default",
        model: str | Path | None = None,
        ray: str | None = None,
    ):
        """`ray` is the address of a Ray cluster, or "auto". `add`, `run` and `audit` then divide their work over it."""
        if ray is not None:
            check_address(ray)
        self._ray = ray
        self._method = method_named(method)
        self._weights = Weights.load(model or self._method.weights)
        super().__init__(Shelf(resolved(path), self._weights.encoder()))
        # The rows of a file often bring the same evidence.
        self.inline_knowledge = lru_cache(maxsize=8)(self._read_inline)

    @classmethod
    def from_docs(
        cls, *paths: str | Path, method: str = "default", model: str | Path | None = None, ray: str | None = None
    ) -> "Library":
        """A library of just these files and folders, kept in the user's cache.

        Lessons and other changes made to it last only as long as the object.
        """
        library = cls(method=method, model=model, ray=ray)
        library._shelf, changes = cached_shelf(paths, library._shelf.encoder, library._spread())
        library._in_shared_cache = True
        if changes.failed and not library._shelf.records():
            raise InputError("\n".join(changes.failed.values()))
        for message in (*changes.failed.values(), *changes.warnings):
            note(message)
        return library

    def add(self, *paths: str | Path, spread: Spread | None = None) -> Changes:
        """Index files and folders. Only what has changed is read again; a file that fails does not stop the rest."""
        return super().add(*paths, spread=spread or self._spread())

    def ask(
        self,
        question: str,
        options: Sequence[str] | Mapping[str, str] = (),
        *,
        evidence: str | Sequence[str] | None = None,
        **scope: Unpack[Scope],
    ) -> AskResult:
        """`options` are lettered A, B, C unless they map labels to texts. `evidence` is Markdown to use in place of
        the library."""
        if isinstance(options, str):
            raise InputError("`options` is one string. Give a list, with one string for each option.")
        labelled = tuple(map(Option, options, options.values())) if isinstance(options, Mapping) else lettered(options)
        row = checked(Question(question, labelled, evidence=_texts(evidence)))
        return steadily(lambda: self.pipeline.ask(row, self._settings(scope)(row)))

    def check(self, claim: str, *, evidence: str | Sequence[str] | None = None, **scope: Unpack[Scope]) -> CheckResult:
        """A longer text is checked sentence by sentence."""
        row = checked(Claim(claim, evidence=_texts(evidence)))
        return steadily(lambda: self.pipeline.check(row, self._settings(scope)(row)))

    def run(self, rows: Sequence[Row], *, resume: bool = False, **scope: Unpack[Scope]) -> Iterator[Outcome]:
        """The result of each row, in order. A row that cannot be run gives a BadRow, and the rest go on.

        With `resume`, a batch that was interrupted goes on from where it stopped.
        """
        journal = self._journal(rows, scope) if resume else None
        outcomes = self._batch(rows, scope, journal)
        return journal.until_finished(outcomes, len(rows)) if journal else outcomes

    def audit(
        self,
        quiz: str | Path | Sequence[Question | BadRow] | Quiz,
        *,
        keys_from: int | None = None,
        since: str | Path | None = None,
        dismiss: Sequence[str] = (),
        dismissed: str | Path | None = None,
        resume: bool = False,
        **scope: Unpack[Scope],
    ) -> Audit:
        """Check a quiz's keys. `since` is an earlier audit's JSON; `dismiss` names findings to record in the file
        `dismissed`, which lies beside the quiz unless given."""
        quiz, required = Quiz.of(quiz, keys_from), scope.get("requirements") or Requirements()
        shared = next((row for row in quiz.rows if isinstance(row, Question) and row.evidence is None), None)
        facts = steadily(lambda: self._settings(scope)(shared).knowledge.index.facts) if shared else []
        journal = self._journal([quiz.path, *quiz.rows], scope) if resume else None

        def ask(rows: Sequence[Question | BadRow], avoid: Sequence[Callable[[Fact], bool]]) -> Iterator[Any]:
            narrowed = scope | {"requirements": replace(required, avoid=(*required.avoid, *avoid))}
            return self._batch(rows, narrowed, journal)

        found = audit(quiz, facts, ask, self.pipeline.model, since=since, dismiss=dismiss, dismissed=dismissed)
        if journal:
            journal.discard()
        return found

    def search(self, text: str, count: int = 5) -> tuple[Evidence, ...]:
        """The sentences that best match a text, whether or not they bear it out."""
        text, encoder = checked(Claim(text)).text, self._shelf.encoder
        return evidence_of(steadily(lambda: nearest_facts(text, self._filled_knowledge(), encoder, max(count, 1))))

    def calibrate(self, rows: Sequence[Question | Claim], max_error: float = 0.05, *, save: bool = True) -> Calibration:
        """Find the lowest threshold at which at most `max_error` of the verdicts are wrong, and keep it for this
        method and these weights. The rows are all questions or all labelled claims."""
        check_max_error(max_error)
        if len({type(row) for row in rows}) != 1 or not all(row.label for row in rows if isinstance(row, Claim)):
            raise InputError("Calibration needs either questions with their keys, or claims that each have a label.")
        cases = []
        for row, result in zip(rows, self.run(rows, threshold=0), strict=True):
            if isinstance(result, BadRow):
                raise InputError(f"Row {result.id}: {result.error}")
            cases.append((row, result))
        calibration = calibrate(cases, max_error)
        if save and calibration.chosen:
            with writing(self._own_shelf().path) as database:
                put_setting(database, self._threshold_name(type(rows[0])), str(calibration.chosen.threshold))
        return calibration

    @cached_property
    def pipeline(self) -> Pipeline:
        return Pipeline(self._method, self._weights)

    def _spread(self) -> Spread | None:
        if not self._ray:
            return None
        from whyso.cluster.spread import spread

        connect(self._ray)
        return partial(spread, label="Reading on the cluster")

    def _batch(self, rows: Sequence[Row], scope: Scope, journal: Journal | None) -> Iterator[Outcome]:
        decide = partial(on_row_threads, self._decider(scope, rows))
        if self._ray:
            from whyso.api.replica import decided_on_cluster

            if chosen_device() == "cuda":
                raise InputError("A cluster's workers use its processors. Leave out either --ray or --device cuda.")
            connect(self._ray)
            decide = partial(decided_on_cluster, self, scope)
        return track(journal.resumed(rows, decide) if journal else decide(rows), "Rows decided", len(rows))

    def _decider(self, scope: Scope, rows: Sequence[Row] = ()) -> Callable[[Row], Outcome]:
        pipeline, setting_for = self.pipeline, self._settings(scope)
        # A fault in the library or the scope is not any one row's.
        if first := next((row for row in rows if not isinstance(row, BadRow) and row.evidence is None), None):
            steadily(lambda: setting_for(first))

        def decide(row: Row) -> Outcome:
            try:
                if isinstance(row, Question):
                    return steadily(lambda: pipeline.ask(row, setting_for(row)))
                return steadily(lambda: pipeline.check(row, setting_for(row))) if isinstance(row, Claim) else row
            except InputError as error:
                return BadRow(row.id, str(error))

        return decide

    def _journal(self, rows: Sequence[object], scope: Scope) -> Journal:
        required = scope.get("requirements") or Requirements()
        if required.budgets or any(map(callable, (*required.use, *required.avoid))):
            raise InputError("A run cannot tell whether a function in `requirements` has changed. Leave out `resume`.")
        # Sources are named from the working folder.
        library = (self.path, self._shelf.revision(), Path.cwd(), self.pipeline.model, chosen_device() or "cpu")
        return Journal([*library, _texts(scope.get("only") or ()), required, scope.get("threshold"), *rows])

    def _settings(self, scope: Scope) -> Callable[[Question | Claim], Setting]:
        """Each row gets the library as it then stands."""
        if unknown := scope.keys() - Scope.__optional_keys__:
            raise TypeError(f"unexpected keyword argument {unknown.pop()!r}")
        required, only, threshold = (
            scope.get("requirements") or Requirements(),
            scope.get("only"),
            scope.get("threshold"),
        )
        if threshold is not None and not 0 <= threshold <= 1:
            raise InputError(f"The threshold is {threshold}. Give a confidence from 0 to 1.")
        with reading(self.path) as database:
            stored = {kind: setting(database, self._threshold_name(kind)) for kind in (Question, Claim)}

        def allowed(knowledge: Knowledge) -> Knowledge:
            knowledge = knowledge.only(_texts(only) or ()) if only else knowledge
            return knowledge.where(required.allows) if required.avoid else knowledge

        whole = lru_cache(maxsize=1)(allowed)

        def setting_for(row: Question | Claim) -> Setting:
            if row.evidence is None:
                knowledge = whole(self._filled_knowledge())
            else:
                knowledge = allowed(self.inline_knowledge(row.evidence))
            calibrated = stored[type(row)]
            return Setting(knowledge, required, float(calibrated) if calibrated and threshold is None else threshold)

        return setting_for

    def _threshold_name(self, kind: type) -> str:
        return f"threshold {kind.__name__.lower()} {self.pipeline.model}"

    def _filled_knowledge(self) -> Knowledge:
        knowledge = self.knowledge()
        if not knowledge.texts:
            state = "is empty" if self.path.exists() else "does not exist"
            raise LibraryError(
                f"The library {self.path.name} {state}. Run `whyso add PATH` first, or name the documents with --docs."
            )
        return knowledge

    def _read_inline(self, texts: tuple[str, ...]) -> Knowledge:
        names = ["evidence"] if len(texts) == 1 else [f"evidence {number}" for number in range(1, len(texts) + 1)]
        # JSON can hold half of a Unicode character, which the parser cannot. It becomes "?", so offsets stay.
        whole = (text.encode(errors="replace").decode() for text in texts)
        return Knowledge.of(list(map(read_markdown, whole, names)), self._shelf.encoder, INLINE_SHORTLISTS)


def _texts(given: str | Sequence[str] | None) -> tuple[str, ...] | None:
    return None if given is None else (given,) if isinstance(given, str) else tuple(given)
