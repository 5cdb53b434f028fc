from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from whyso import Library
from whyso.store.database import steadily

ROUNDS = 12
WRITERS = ("Vale", "Osk")
READERS = 3


def edition(writer, number):
    return " ".join(f"Page {page} is from edition {writer}{number}." for page in range(5))


def write(library, writer):
    """Adds files of its own, teaches, and keeps replacing an upload that the other writer replaces too."""
    try:
        for number in range(ROUNDS):
            Path(f"{writer}{number}.md").write_text(edition(writer, number))
            library.add(f"{writer}{number}.md")
            library.upload("shared.md", edition(writer, number).encode())
            library.teach(f"The {writer} pump passed check {number}.")
            if number % 3 == 2:
                library.remove(f"{writer}{number - 1}.md")
    finally:
        Path(f"{writer}.done").touch()


def read_whole(knowledge):
    return dict(knowledge.texts), knowledge.index.facts


def keep_reading(library):
    lessons, finished = 0, False
    while not finished:
        finished = all(Path(f"{writer}.done").exists() for writer in WRITERS)
        texts, all_facts = steadily(lambda: read_whole(library.knowledge()))
        for source, text in texts.items():
            facts = [fact for fact in all_facts if fact.source == source]
            assert " ".join(fact.quote for fact in facts) == text
            assert all(fact.text == fact.quote for fact in facts), "one edition's facts with another's text"
        taught = sum("passed check" in text for text in texts.values())
        assert taught >= lessons
        lessons = taught
        if texts:
            assert library.search("Which edition is page 3 from?")
    assert lessons == ROUNDS * len(WRITERS)


def check_that_nothing_was_lost(found):
    kept = [(writer, number) for writer in WRITERS for number in range(ROUNDS) if number % 3 != 1]
    last, _ = found.pop("shared.md")
    assert last in [edition(writer, ROUNDS - 1) for writer in WRITERS]
    files = {source: text for source, (text, _) in found.items() if source.endswith(".md")}
    assert files == {f"{writer}{number}.md": edition(writer, number) for writer, number in kept}
    assert found.keys() - files.keys() == {f"The {w} pump passed check {n}." for w in WRITERS for n in range(ROUNDS)}


@pytest.fixture
def library(home):
    """It has no file yet, so the writers also race to make one. Its encoder is loaded."""
    library = Library()
    library.teach("Owls hunt.")
    library.search("Owls")
    library.path.unlink()
    return library


def test_processes_that_write_and_read_at_once_lose_nothing(library, fork, contents):
    waits = [fork(lambda: keep_reading(library)) for _ in range(READERS)]
    waits += [fork(lambda writer=writer: write(library, writer)) for writer in WRITERS]
    assert [wait() for wait in waits] == [0] * len(waits)
    check_that_nothing_was_lost(contents(library))


def test_threads_that_share_one_library_lose_nothing(library, contents):
    with ThreadPoolExecutor(READERS + len(WRITERS)) as pool:
        running = [pool.submit(write, library, writer) for writer in WRITERS]
        running += [pool.submit(keep_reading, library) for _ in range(READERS)]
    for job in running:
        job.result()
    check_that_nothing_was_lost(contents(library))


def test_two_processes_that_add_the_same_folder_store_it_once(library, fork, contents):
    Path("docs").mkdir()
    for number in range(ROUNDS):
        Path(f"docs/{number}.md").write_text(edition("Vale", number))
    waits = [fork(lambda: len(library.add("docs").failed)) for _ in WRITERS]
    assert [wait() for wait in waits] == [0, 0]
    assert [len(quotes) for _, quotes in contents(library).values()] == [5] * ROUNDS
