"""A library file kept in step with the user's documents and lessons."""

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from whyso.documents import READER_VERSION, SUFFIXES, read_file, read_markdown
from whyso.documents.fact import Fact
from whyso.errors import InputError
from whyso.models.encoder import Encoder
from whyso.progress import track
from whyso.store import documents, lessons
from whyso.store.database import REVISION, reading, setting, writing
from whyso.store.documents import FILE, UPLOAD, Content, Origin, Record, cited_name, stored_name
from whyso.store.files import existing, files_under, is_document, resolved
from whyso.store.knowledge import Knowledge
from whyso.store.lessons import FACT, SOLVED, Lesson
from whyso.store.preparing import Job, Prepared, Spread, content_of, on_this_machine, prepare
from whyso.store.stored import encode_ahead, stored_knowledge

FACTS_PER_WRITE = 20_000
"""Documents are written together up to about this many facts, which is also what an interrupted `add` can lose."""


@dataclass(frozen=True)
class Changes:
    """What `add` did, as lists of sources."""

    added: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    """They are no longer in the folder that was added."""
    skipped: list[str] = field(default_factory=list)
    """Files of a type that whyso does not read."""
    failed: dict[str, str] = field(default_factory=dict)
    """The cause for each. The library keeps what it last read of such a file."""
    warnings: list[str] = field(default_factory=list)
    """Parts of the files that were left out, and why."""


class Shelf:
    """A document is written whole, in one transaction, after it has been read."""

    def __init__(self, path: Path, encoder: Encoder, origin: Origin | None = None) -> None:
        """With `origin`, this is a copy that is only asked, and that cites files as the original does."""
        self.path = path
        self.encoder = encoder
        self._origin = origin

    def origin(self) -> Origin:
        return self._origin or (self.path, Path.cwd())

    def knowledge(self) -> Knowledge:
        return stored_knowledge(self.path, self.origin(), self.encoder)

    def add(self, paths: Sequence[str | Path], spread: Spread | None = None, *, ahead: bool = True) -> Changes:
        """Without `ahead`, every vector is left to the first question that needs it."""
        roots = [existing(path) for path in paths]
        known = {record.name: record for record in self.records() if record.kind == FILE}
        changes = Changes()
        found = dict.fromkeys(file for root in roots for file in files_under(root) if file != self.path)
        files = {stored_name(file, self.path): file for file in found if is_document(file) or file in roots}
        changes.skipped.extend(cited_name(file) for file in found if not is_document(file) and file not in roots)
        self._write((spread or on_this_machine)(prepare, self._jobs(files, known, changes)), known, changes)
        unseen = [record for name, record in known.items() if name not in files]
        gone = [record for record in unseen if self._under(record, roots) and not record.path(self.path).exists()]
        changes.removed.extend(self._delete(gone))
        if not files and not gone:
            named, readable = ", ".join(map(str, paths)), " ".join(sorted(SUFFIXES))
            raise InputError(f"There are no documents in {named}. whyso reads these types: {readable}")
        if ahead:
            encode_ahead(self.path, self.encoder)
        return changes

    def upload(self, name: str, data: bytes) -> Changes:
        old = next((record for record in self.records() if record.source(self.path) == name), None)
        if old and old.kind != UPLOAD:
            raise InputError(
                f"The library already has a file cited as {name}. Remove it, or give this one another name."
            )
        job = Job(UPLOAD, _valid_name(name, name), name, data)
        if job.record() == old:
            return Changes(unchanged=[name])
        changes = Changes()
        self._write([prepare(job)], [name] if old else [], changes)
        if changes.failed:
            raise InputError(changes.failed[name])
        encode_ahead(self.path, self.encoder)
        return changes

    def remove(self, paths: Sequence[str | Path]) -> list[str]:
        return self._delete([record for path in paths for record in self.find(path)])

    def find(self, path: str | Path) -> list[Record]:
        """The upload of this name, or else the files at or below this path."""
        records = self.records()
        found = [record for record in records if (record.kind, record.name) == (UPLOAD, str(path))]
        # A file that is a link inside an added folder is stored under its own name, not its target's.
        roots = [resolved(path), resolved(Path(path).parent) / Path(path).name] if str(path) else []
        if not (found := found or [record for record in records if self._under(record, roots)]):
            raise InputError(f"{str(path)!r} is not in the library. `whyso info` lists what is.")
        return found

    def records(self) -> list[Record]:
        with reading(self.path) as database:
            return documents.records(database)

    def lessons(self) -> list[Lesson]:
        with reading(self.path) as database:
            return lessons.all_lessons(database)

    def teach(self, kind: str, contents: Sequence[dict[str, Any]]) -> list[Lesson]:
        """The text of a fact or solved question is also kept as a document, so that it is searched like one."""
        read = [_lesson_content(kind, content) for content in contents]
        with writing(self.path) as database:
            stored = set(documents.records(database))
            taught = [lessons.put_lesson(database, kind, content) for content in contents]
            texts = {Record(kind, new.source, "", READER_VERSION): text for new, text in zip(taught, read, strict=True)}
            documents.put(database, [(record, text) for record, text in texts.items() if text and record not in stored])
        if kind == SOLVED:
            encode_ahead(self.path, self.encoder)
        return taught

    def forget(self, lesson: Lesson) -> None:
        with writing(self.path) as database:
            lessons.delete_lesson(database, lesson)
            documents.delete(database, lesson.kind, lesson.source)

    def revision(self) -> str | None:
        """Changes whenever a document, lesson or setting does."""
        with reading(self.path) as database:
            return setting(database, REVISION)

    def _jobs(self, files: dict[str, Path], known: dict[str, Record], changes: Changes) -> Iterator[Job]:
        """For the files that are new or have changed."""
        for name, file in track(files.items(), "Indexing files", len(files)):
            source = cited_name(file)
            try:
                job = Job(FILE, _valid_name(name, source), source, read_file(file, source))
            except InputError as error:
                changes.failed[source] = str(error)
                continue
            if job.record() == known.get(name):
                changes.unchanged.append(source)
            else:
                yield job

    def _write(self, read: Iterable[Prepared], known: Container[str], changes: Changes) -> None:
        batch: list[tuple[Record, Content]] = []
        facts = 0
        for document in read:
            if not document.content:
                changes.failed[document.source] = document.error
                continue
            changes.warnings.extend(document.warnings)
            (changes.updated if document.record.name in known else changes.added).append(document.source)
            batch.append((document.record, document.content))
            if (facts := facts + len(document.content.rows)) >= FACTS_PER_WRITE:
                self._put(batch)
                batch, facts = [], 0
        self._put(batch)

    def _put(self, batch: Sequence[tuple[Record, Content]]) -> None:
        if batch:
            with writing(self.path) as database:
                documents.put(database, batch)

    def _under(self, record: Record, roots: Iterable[Path]) -> bool:
        return record.kind == FILE and any(record.path(self.path).is_relative_to(root) for root in roots)

    def _delete(self, records: Sequence[Record]) -> list[str]:
        if records:
            with writing(self.path) as database:
                for record in records:
                    documents.delete(database, record.kind, record.name)
        return list(dict.fromkeys(record.source(self.path) for record in records))


def _valid_name(name: str, source: str) -> str:
    if name.encode(errors="replace").decode() != name:
        raise InputError(f"The name of {source} is not valid Unicode. Rename the file.")
    return name


def _lesson_content(kind: str, content: dict[str, Any]) -> Content | None:
    if kind not in (FACT, SOLVED):
        return None
    text = content["text"]
    facts = read_markdown(text, "taught").facts if kind == FACT else [Fact("taught", text, 0, len(text), text)]
    return content_of(text, facts) if facts else None
