"""A library file kept in step with the user's documents and lessons."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from whyso.documents import READER_VERSION, SUFFIXES, read_document, read_markdown
from whyso.documents.fact import Fact
from whyso.errors import InputError
from whyso.files.limits import read_bytes
from whyso.models.encoder import Encoder
from whyso.progress import note, track
from whyso.store import documents, lessons
from whyso.store.database import reading, setting, writing
from whyso.store.documents import FILE, UPLOAD, Record, cited_name, stored_name
from whyso.store.files import existing, files_under, is_document, resolved
from whyso.store.index import Entry, Index, entries_of
from whyso.store.knowledge import Knowledge, wording
from whyso.store.lessons import FACT, SOLVED, SUPERSEDES, WRONG, Lesson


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
    """Each document is written in a transaction of its own, after it has been read and encoded."""

    def __init__(self, path: Path, encoder: Encoder) -> None:
        self.path = path
        self.encoder = encoder

    def add(self, paths: Sequence[str | Path]) -> Changes:
        roots = [existing(path) for path in paths]
        known = {record.name: record for record in self.records() if record.kind == FILE}
        changes = Changes()
        found = dict.fromkeys(file for root in roots for file in files_under(root) if file != self.path)
        files = [file for file in found if is_document(file) or file in roots]
        changes.skipped.extend(cited_name(file) for file in found if not is_document(file) and file not in roots)
        for file in track(files, "Indexing files", len(files)):
            name, source = stored_name(file, self.path), cited_name(file)
            try:
                self._update(FILE, name, source, read_bytes(file, source), known.get(name), changes)
            except InputError as error:
                changes.failed[source] = str(error)
        gone = [
            record for record in known.values() if self._under(record, roots) and not record.path(self.path).exists()
        ]
        changes.removed.extend(self._delete(gone))
        if not files and not gone:
            named, readable = ", ".join(map(str, paths)), " ".join(sorted(SUFFIXES))
            raise InputError(f"There are no documents in {named}. whyso reads these types: {readable}")
        return changes

    def upload(self, name: str, data: bytes) -> Changes:
        changes = Changes()
        old = next((record for record in self.records() if record.source(self.path) == name), None)
        if old and old.kind != UPLOAD:
            raise InputError(
                f"The library already has a file cited as {name}. Remove it, or give this one another name."
            )
        self._update(UPLOAD, name, name, data, old, changes)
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
        """The text of a fact or solved question is also kept as a document, so that its vectors are made once."""
        read = [_lesson_facts(kind, content) for content in contents]
        entries = iter(entries_of([fact for facts in read for fact in facts], self.encoder))
        with writing(self.path) as database:
            taught = [lessons.put_lesson(database, kind, content) for content in contents]
            for lesson, facts in zip(taught, read, strict=True):
                if facts:
                    record = Record(kind, lesson.source, "", READER_VERSION, self.encoder.fingerprint)
                    documents.put(database, record, lesson.content["text"], [next(entries) for _ in facts])
        return taught

    def forget(self, lesson: Lesson) -> None:
        with writing(self.path) as database:
            lessons.delete_lesson(database, lesson)
            documents.delete(database, lesson.kind, lesson.source)

    def revision(self) -> str | None:
        """Changes with every write."""
        with reading(self.path) as database:
            return setting(database, "revision")

    def knowledge(self) -> Knowledge:
        """Documents that another encoder indexed are encoded again."""
        with reading(self.path) as database:
            taught = lessons.all_lessons(database)
            loaded = {r: documents.load(database, r, r.source(self.path)) for r in documents.records(database)}
        if stale := [record for record in loaded if record.encoder != self.encoder.fingerprint]:
            note(f"{self.path.name} was indexed with another encoder, so its vectors are being made again.")
            for record in track(stale, "Encoding documents", len(stale)):
                loaded[record] = self._encode_again(record, *loaded[record])

        wrong = {wording(lesson.content["text"]) for lesson in taught if lesson.kind == WRONG}
        evidence = {lesson.source: lesson.content["evidence"] for lesson in taught if lesson.kind == SOLVED}
        solved = [entry for record, (_, entries) in loaded.items() if record.kind == SOLVED for entry in entries]
        sources = {record.name: record.source(self.path) for record in loaded}
        rivals = [(lesson.content["newer"], lesson.content["older"]) for lesson in taught if lesson.kind == SUPERSEDES]
        kept = [entry for record, (_, entries) in loaded.items() if record.kind != SOLVED for entry in entries]
        return Knowledge(
            Index([entry for entry in kept if not (wrong and wordings(entry.fact) & wrong)]),
            {sources[record.name]: text for record, (text, _) in loaded.items() if record.kind != SOLVED},
            Index(solved),
            [evidence[entry.fact.source] for entry in solved],
            [(sources[newer], sources[older]) for newer, older in rivals if newer in sources and older in sources],
        )

    def _update(self, kind: str, name: str, source: str, data: bytes, old: Record | None, changes: Changes) -> None:
        if name.encode(errors="replace").decode() != name:
            raise InputError(f"The name of {source} is not valid Unicode. Rename the file.")
        record = Record(kind, name, hashlib.sha256(data).hexdigest(), READER_VERSION, self.encoder.fingerprint)
        if record == old:
            changes.unchanged.append(source)
            return
        document = read_document(Path(name), source, data)
        reusable: list[Entry] = []
        if old and old.encoder == record.encoder:
            with reading(self.path) as database:
                _, reusable = documents.load(database, old, source)
        entries = entries_of(document.facts, self.encoder, reusable)
        with writing(self.path) as database:
            documents.put(database, record, document.text, entries)
        changes.warnings.extend(document.warnings)
        (changes.updated if old else changes.added).append(source)

    def _encode_again(self, record: Record, text: str, old: list[Entry]) -> tuple[str, list[Entry]]:
        entries = entries_of([entry.fact for entry in old], self.encoder)
        with writing(self.path) as database:
            if documents.holds(database, record):
                documents.put(database, replace(record, encoder=self.encoder.fingerprint), text, entries)
        return text, entries

    def _under(self, record: Record, roots: Iterable[Path]) -> bool:
        return record.kind == FILE and any(record.path(self.path).is_relative_to(root) for root in roots)

    def _delete(self, records: Sequence[Record]) -> list[str]:
        if records:
            with writing(self.path) as database:
                for record in records:
                    documents.delete(database, record.kind, record.name)
        return list(dict.fromkeys(record.source(self.path) for record in records))


def wordings(fact: Fact) -> set[str]:
    """Users may copy a sentence as it is quoted or as it is read."""
    return {wording(fact.quote), wording(fact.text)}


def _lesson_facts(kind: str, content: dict[str, Any]) -> Sequence[Fact]:
    if kind == FACT:
        return read_markdown(content["text"], "taught").facts
    if kind == SOLVED:
        return [Fact("taught", content["text"], 0, len(content["text"]), content["text"])]
    return []
