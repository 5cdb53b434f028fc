"""What the routes share."""

from typing import Annotated

from fastapi import Depends, Request

from whyso.api.library import Library
from whyso.models.threads import thread_count
from whyso.server.limits import QUEUED_JOBS, QUEUED_QUESTIONS
from whyso.server.work import Job, Queue


class Service:
    def __init__(self, library: Library) -> None:
        self.library = library
        # One more than the models have, as in a batch, so that they stay busy while a request is parsed.
        self.questions = Queue("questions", thread_count() + 1, QUEUED_QUESTIONS)
        self.batches = Queue("batches", 1, QUEUED_JOBS)
        self.changes = Queue("changes to documents", 1, QUEUED_JOBS)
        self.auditing = Queue("audits", 1, QUEUED_JOBS)
        self.uploads: dict[str, Job] = {}
        """Those under way, by name."""
        self.audits: dict[str, Job] = {}
        """By id, the oldest first."""

    def stop(self) -> None:
        for queue in (self.questions, self.batches, self.changes, self.auditing):
            queue.stop()


async def _service(request: Request) -> Service:
    return request.app.state.service


Served = Annotated[Service, Depends(_service)]
