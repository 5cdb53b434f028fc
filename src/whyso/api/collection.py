"""The half of `Library` that keeps documents and lessons."""

import shutil
import sqlite3
import tempfile
import threading
import weakref
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from whyso.errors import InputError
from whyso.questions.hypotheses import hypotheses
from whyso.questions.limits import checked
from whyso.questions.question import Claim, Question
from whyso.store import documents, lessons
from whyso.store.database import FORMAT, reading, steadily
from whyso.store.knowledge import Knowledge, wording
from whyso.store.lessons import Lesson
from whyso.store.preparing import Spread
from whyso.store.shelf import Changes, Shelf


@dataclass(frozen=True)
class Info:
    path: str
    format: int
    encoder: str
    """The fingerprint of the encoder in use, its adapter included."""
    sources: dict[str, int]
    """The number of facts in each."""
    lessons: int


class Collection:
    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf
        self._in_shared_cache = False
        self._loading = threading.Lock()
        self._loaded: tuple[object, Knowledge] | None = None

    @property
    def path(self) -> Path:
        return self._shelf.path

    def add(self, *paths: str | Path, spread: Spread | None = None) -> Changes:
        """Index files and folders. Only what has changed is read again; a file that fails does not stop the rest."""
        return self._own_shelf().add(paths, spread)

    def upload(self, name: str, data: bytes) -> Changes:
        """Index a document that is not a file here. The suffix of `name` gives its format."""
        return self._own_shelf().upload(name, data)

    def remove(self, *paths: str | Path) -> list[str]:
        """Take files, folders or uploads out of the library, and return their sources."""
        return self._own_shelf().remove(paths)

    def info(self) -> Info:
        with reading(self.path) as database:
            stored = [place for place in documents.places(database) if place.record.kind in documents.DOCUMENT_KINDS]
            taught = len(lessons.all_lessons(database))
        sources = {place.record.source(self.path): place.size for place in stored}
        return Info(str(self.path), FORMAT, self._shelf.encoder.fingerprint, sources, taught)

    def text(self, source: str) -> str | None:
        """The text that a citation's offsets count in, as it was when it was indexed."""
        return steadily(lambda: self.knowledge().texts.get(source))

    def knowledge(self) -> Knowledge:
        """The library as it stands. It reads facts as it needs them, and raises LibraryChanged if a document has been
        removed or replaced since; `steadily` then starts again."""
        with self._loading:
            state = (self._shelf.revision(), self._shelf.origin())
            if not self._loaded or self._loaded[0] != state:
                self._loaded = (state, self._shelf.knowledge())
            return self._loaded[1]

    def teach(self, text: str) -> Lesson:
        """Add a fact, or a word relation such as "PTO means paid time off"."""
        if not wording(checked(Claim(text)).text):
            raise InputError("There is nothing to teach: write the fact as a sentence.")
        return self._own_shelf().teach(lessons.FACT, [{"text": text.strip()}])[0]

    def mark_wrong(self, sentence: str) -> Lesson:
        """Never use this sentence again, in whichever document it stands."""
        for lesson in self.lessons():
            if lesson.kind == lessons.WRONG and wording(lesson.content["text"]) == wording(sentence):
                return lesson
        self._require_sentences([checked(Claim(sentence)).text])
        return self._own_shelf().teach(lessons.WRONG, [{"text": sentence.strip()}])[0]

    def supersede(self, older: str | Path, *, by: str | Path) -> Lesson:
        """Where these two documents disagree, go by the newer."""
        old, new = self._shelf.find(older), self._shelf.find(by)
        if len(old) > 1 or len(new) > 1 or old == new:
            raise InputError("Name two different documents, not folders: the older and the one that supersedes it.")
        content = {"newer": new[0].name, "older": old[0].name}
        if any(lesson.content == {"newer": old[0].name, "older": new[0].name} for lesson in self.lessons()):
            raise InputError(f"{older} was taught to supersede {by}. Undo that lesson first.")
        return self._own_shelf().teach(lessons.SUPERSEDES, [content])[0]

    def teach_solved(self, questions: Sequence[Question]) -> list[Lesson]:
        """Store solved questions. Each has its key, and as `evidence` the library's sentences that settle it.

        Those sentences then rank higher for questions like it.
        """
        contents = []
        for question in map(checked, questions):
            answers = [option.text for option in question.options if option.label in question.keys] or question.keys
            if not answers or not question.evidence:
                raise InputError(f"The question {question.id or question.stem!r} needs an answer key and its evidence.")
            contents.append({"text": hypotheses(question.stem, answers[:1])[0].text, "evidence": [*question.evidence]})
        self._require_sentences([sentence for question in questions for sentence in question.evidence or ()])
        return self._own_shelf().teach(lessons.SOLVED, contents)

    def lessons(self) -> list[Lesson]:
        return self._shelf.lessons()

    def forget(self, lesson_id: int) -> Lesson:
        """Undo a lesson."""
        lesson = next((lesson for lesson in self.lessons() if lesson.id == lesson_id), None)
        if not lesson:
            raise InputError(f"There is no lesson {lesson_id}. `whyso teach --list` shows them.")
        self._own_shelf().forget(lesson)
        return lesson

    def _own_shelf(self) -> Shelf:
        """The shelf to change. Later commands share the cached one of --docs, so that is copied first."""
        with self._loading:
            if self._in_shared_cache:
                copy = Path(tempfile.mkdtemp(prefix="whyso-"), "docs.db")
                weakref.finalize(self, shutil.rmtree, copy.parent, ignore_errors=True)
                with reading(self.path) as database, closing(sqlite3.connect(copy)) as target:
                    database.backup(target)
                self._shelf, self._in_shared_cache = Shelf(copy, self._shelf.encoder), False
            return self._shelf

    def _require_sentences(self, sentences: Sequence[str]) -> None:
        def first_missing() -> str | None:
            knowledge = self.knowledge()
            return next((sentence for sentence in dict.fromkeys(sentences) if not knowledge.holds(sentence)), None)

        if missing := steadily(first_missing):
            raise InputError(f"No sentence in the library reads {missing!r}. Copy one whole sentence from a result.")
