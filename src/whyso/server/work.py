"""Slow work, off the event loop: bounded queues, and jobs that tell how far they are and can be stopped."""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Generic, TypeVar

from fastapi import HTTPException

from whyso.progress import watcher

Output = TypeVar("Output")


@dataclass(frozen=True)
class Progress:
    step: str = "Waiting"
    done: int = 0
    total: int | None = None


class Job(Generic[Output]):
    def __init__(self, threads: ThreadPoolExecutor, work: Callable[[], Output]) -> None:
        self.progress = Progress()
        self._stopped = False
        self.future: Future[Output] = threads.submit(self._run, work)

    def stop(self) -> None:
        """A job that has begun stops when it next reports its progress."""
        self._stopped = True
        self.future.cancel()

    async def output(self) -> Output:
        try:
            return await asyncio.wrap_future(self.future)
        except asyncio.CancelledError:
            if self._stopped:
                raise HTTPException(503, "The server is stopping.") from None
            raise

    def _run(self, work: Callable[[], Output]) -> Output:
        self.progress = Progress("Reading")
        watcher.set(self._report)
        return work()

    def _report(self, step: str, done: int, total: int) -> None:
        if self._stopped:
            raise CancelledError
        self.progress = Progress(step, done, total)


class Queue:
    """Holds at most `places` jobs, of which `threads` run. It is used from the event loop only."""

    def __init__(self, what: str, threads: int, places: int) -> None:
        self._what = what
        self._threads = ThreadPoolExecutor(threads, f"whyso-{what}")
        self._places = places
        self._held = 0
        self._jobs: list[Job] = []

    def start(self, work: Callable[[], Output]) -> Job[Output]:
        self._require_room()
        self._jobs.append(job := Job(self._threads, work))
        return job

    async def run(self, work: Callable[[], Output]) -> Output:
        return await self.start(work).output()

    @contextmanager
    def holding(self) -> Iterator[None]:
        """Keep a place while a large body arrives, so that only so many are in memory at once."""
        self._require_room()
        self._held += 1
        try:
            yield
        finally:
            self._held -= 1

    def stop(self) -> None:
        for job in self._jobs:
            job.stop()

    def _require_room(self) -> None:
        self._jobs = [job for job in self._jobs if not job.future.done()]
        if len(self._jobs) + self._held >= self._places:
            message = f"The server is busy with {self._places} {self._what}. Try again in a moment."
            raise HTTPException(503, message, {"Retry-After": "2"})
