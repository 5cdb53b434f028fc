"""A library as it stood at one moment, read from its file piece by piece."""

import json
import sqlite3
import threading
import time
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import numpy as np

from whyso.documents.fact import Fact
from whyso.models.encoder import Encoder
from whyso.models.threads import on_row_threads
from whyso.progress import track
from whyso.store import documents, lessons
from whyso.store.corpus import FACTS_REMEMBERED, Corpus, Entry, Phrases, Section
from whyso.store.database import ERA, LibraryChanged, reading, setting, write_if_free
from whyso.store.documents import LENGTH, VECTOR, Origin, Place
from whyso.store.index import Index
from whyso.store.knowledge import LARGE, LIBRARY_SHORTLISTS, Knowledge, wording, wordings
from whyso.store.lessons import SOLVED, SUPERSEDES, WRONG
from whyso.store.memo import Memo

SECONDS_BETWEEN_SAVES = 2.0
"""New vectors are written in bunches, since each commit waits for the disk."""
WORTH_ENCODING_AHEAD = 200
"""Fewer facts than this are left to the questions that need them, so that a small change loads no model."""
FACTS_ENCODED_TOGETHER = 250


def stored_knowledge(path: Path, origin: Origin, encoder: Encoder) -> Knowledge:
    """Reads the list of documents and the lessons, and no fact yet."""
    with reading(path) as database:
        era, taught, places = setting(database, ERA), lessons.all_lessons(database), documents.places(database)
    corpus = StoredCorpus(path, origin, era, [place for place in places if place.record.kind != SOLVED], encoder)
    solved = [place for place in places if place.record.kind == SOLVED]
    evidence = {lesson.source: lesson.content["evidence"] for lesson in taught if lesson.kind == SOLVED}
    wrong = frozenset(wording(lesson.content["text"]) for lesson in taught if lesson.kind == WRONG)
    rivals = [(lesson.content["newer"], lesson.content["older"]) for lesson in taught if lesson.kind == SUPERSEDES]
    ranked = {name for pair in rivals for name in pair}
    sources = {place.record.name: place.record.source(*origin) for place in places if place.record.name in ranked}
    return Knowledge(
        Index(corpus).where(partial(_is_not_among, wrong)) if wrong else Index(corpus),
        Texts(corpus),
        Index(StoredCorpus(path, origin, era, solved, encoder)),
        [evidence[place.record.name] for place in solved],
        [(sources[newer], sources[older]) for newer, older in rivals if newer in sources and older in sources],
        LIBRARY_SHORTLISTS,
    )


def encode_ahead(path: Path, encoder: Encoder) -> None:
    """Make the vectors that a library lacks, unless it is so large that questions will never need most of them."""
    with reading(path) as database:
        era, places = setting(database, ERA), documents.places(database)
        if sum(place.size for place in places) > LARGE:
            return
        query = "SELECT id FROM facts EXCEPT SELECT fact FROM vectors WHERE encoder = ?"
        lacking = [fact for (fact,) in database.execute(query, (encoder.fingerprint,))]
    if len(lacking) < WORTH_ENCODING_AHEAD:
        return
    corpus = StoredCorpus(path, (path, path.parent), era, places, encoder)
    positions = corpus.positions_of(np.array(lacking)).tolist()
    starts = range(0, len(positions), FACTS_ENCODED_TOGETHER)
    # Several bunches are under way, so that no core waits while one is read or saved.
    made = on_row_threads(corpus.vectors, (positions[start : start + FACTS_ENCODED_TOGETHER] for start in starts))
    with suppress(LibraryChanged):
        deque(track(made, "Encoding sentences", len(starts)), maxlen=0)
    corpus.save()


def _is_not_among(wrong: frozenset[str], fact: Fact) -> bool:
    return wrong.isdisjoint(wordings(fact))


class StoredCorpus(Corpus):
    """The facts of some documents. No lock is held between reads, so a writer never waits for a long job.

    Documents that are added later are not seen. Once one is removed or replaced, reading raises LibraryChanged.
    """

    def __init__(self, path: Path, origin: Origin, era: str | None, places: Sequence[Place], encoder: Encoder) -> None:
        sizes = np.array([place.size for place in places], np.int64)
        firsts = np.array([place.first for place in places], np.int64)
        super().__init__(int(sizes.sum()), encoder)
        self.path, self.places = path, places
        self._origin, self._era, self._fingerprint = origin, era, encoder.fingerprint
        self._ends = np.cumsum(sizes)
        self._shifts = firsts - (self._ends - sizes)
        """What each document's positions must be raised by to give the ids of its facts."""
        self._by_id = np.flatnonzero(sizes)[np.argsort(firsts[sizes > 0])]
        self._firsts = firsts[self._by_id]
        self._entries: Memo[int, Entry] = Memo(FACTS_REMEMBERED)
        self._sources: Memo[int, str] = Memo(len(places))
        self._unsaved: list[tuple[int, str, bytes]] = []
        self._saved_at, self._saving = -np.inf, threading.Lock()

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with reading(self.path) as database:
            self._check_era(database)
            yield database

    def sources(self, numbers: Sequence[int]) -> list[str]:
        """Of the documents at these places in `places`."""
        return self._sources.get(numbers, lambda new: [self.places[at].record.source(*self._origin) for at in new])

    def lengths(self) -> np.ndarray:
        return np.frombuffer(b"".join(self._summaries("lengths")), LENGTH)

    def occurrences(self, wanted: Sequence[str]) -> list[np.ndarray]:
        with self.reading() as database:
            # One string is many times quicker to fetch than a row for each.
            query = "SELECT coalesce(group_concat(doc), '') FROM occurrences WHERE term = ?"
            listed = [database.execute(query, (term,)).fetchone()[0] for term in wanted]
        return [self.positions_of(np.fromstring(ids, np.int64, sep=",")) for ids in listed]

    def entries(self, positions: Sequence[int]) -> list[Entry]:
        return self._entries.get(positions, self._read_entries)

    def sections(self) -> list[Section]:
        return self._sections

    def defined(self) -> Phrases:
        return self._defined

    @cached_property
    def _sections(self) -> list[Section]:
        listed = zip(self.sources(range(len(self.places))), self._summaries("sections"), strict=True)
        return [Section(source, tuple(names), size) for source, own in listed for size, *names in json.loads(own)]

    @cached_property
    def _defined(self) -> Phrases:
        return frozenset(tuple(line.split()) for lines in self._summaries("defined") for line in lines.splitlines())

    def _summaries(self, column: str) -> list[Any]:
        with self.reading() as database:
            found = dict(database.execute(f"SELECT document, {column} FROM summaries"))
        return [found[place.id] for place in self.places]

    def _check_era(self, database: sqlite3.Connection) -> None:
        if self.places and setting(database, ERA) != self._era:
            raise LibraryChanged(f"{self.path} changed while it was being read. Run the command again.")

    def positions_of(self, ids: np.ndarray) -> np.ndarray:
        """Of those facts that belong to this corpus."""
        if not self.size:
            return ids[:0]
        owners = self._by_id[np.maximum(np.searchsorted(self._firsts, ids, "right") - 1, 0)]
        positions = ids - self._shifts[owners]
        return positions[(ids >= self._firsts[0]) & (positions < self._ends[owners])]

    def _locate(self, positions: Sequence[int]) -> tuple[list[int], list[int]]:
        """Each fact's id, and the place of its document in `places`."""
        owners = np.searchsorted(self._ends, positions, "right")
        return (np.array(positions, np.int64) + self._shifts[owners]).tolist(), owners.tolist()

    def _read_entries(self, positions: list[int]) -> list[Entry]:
        ids, owners = self._locate(positions)
        query = """SELECT vector, facts.* FROM facts LEFT JOIN vectors ON fact = id AND encoder = ?
            WHERE id IN (SELECT value FROM json_each(?))"""
        with self.reading() as database:
            rows = {row[1]: row for row in database.execute(query, (self._fingerprint, json.dumps(ids)))}
        sources = self.sources(owners)
        return [documents.entry_of(rows[at][2:], source, rows[at][0]) for at, source in zip(ids, sources, strict=True)]

    def _encode(self, readings: dict[int, str]) -> dict[int, np.ndarray]:
        made = super()._encode(readings)
        rows = zip(self._locate(list(made))[0], made.values(), strict=True)
        with self._saving:
            self._unsaved += [(fact, self._fingerprint, vector.astype(VECTOR).tobytes()) for fact, vector in rows]
            if time.monotonic() - self._saved_at > SECONDS_BETWEEN_SAVES:
                self.save()
        return made

    def save(self) -> None:
        """Keep the vectors made so far for later processes, if the file can be written just now."""

        def put(database: sqlite3.Connection) -> None:
            self._check_era(database)
            documents.put_vectors(database, unsaved)

        unsaved, self._unsaved, self._saved_at = self._unsaved, [], time.monotonic()
        if unsaved:
            write_if_free(self.path, put)


class Texts(Mapping[str, str]):
    """The text of each source, read when it is asked for."""

    def __init__(self, corpus: StoredCorpus) -> None:
        self._corpus = corpus

    def __len__(self) -> int:
        return len(self._corpus.places)

    def __iter__(self) -> Iterator[str]:
        return iter(self._ids)

    def __getitem__(self, source: str) -> str:
        number = self._ids[source]
        with self._corpus.reading() as database:
            return database.execute("SELECT text FROM texts WHERE document = ?", (number,)).fetchone()[0]

    @cached_property
    def _ids(self) -> dict[str, int]:
        places = self._corpus.places
        return dict(zip(self._corpus.sources(range(len(places))), (place.id for place in places), strict=True))
