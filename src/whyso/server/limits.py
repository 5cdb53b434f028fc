"""How much the server takes on."""

from fastapi import HTTPException
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from whyso.files.limits import MEGABYTE

BODY_BYTES = 2 * MEGABYTE
BODY_BYTES_AT = {"/api/documents": 100 * MEGABYTE, "/api/audits": 10 * MEGABYTE}
BATCH_ROWS = 1_000
QUIZ_ROWS = 5_000
QUEUED_QUESTIONS = 64
QUEUED_JOBS = 4
"""Uploads, batches and audits each have a queue of their own, so that they do not keep a question waiting."""
KEPT_AUDITS = 8


class BodyLimit:
    """Starlette's own limit answers in plain text, and names neither the limit nor the fix."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        limit, received = BODY_BYTES_AT.get(scope.get("path", ""), BODY_BYTES), 0

        def check(size: int) -> None:
            if size > limit:
                advice = "Split it, or use the command line."
                raise HTTPException(413, f"The request is over the limit of {limit // MEGABYTE} MB. {advice}")

        async def receive_within_limit() -> Message:
            nonlocal received
            check(int(Headers(scope=scope).get("content-length", 0)))
            message = await receive()
            received += len(message.get("body", b""))
            check(received)
            return message

        await self._app(scope, receive_within_limit if scope["type"] == "http" else receive, send)
