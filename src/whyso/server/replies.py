"""JSON replies, and the turning of errors into statuses."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from whyso.errors import InputError, LibraryError, WhysoError


@dataclass(frozen=True)
class Error:
    error: str


ERRORS: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Error, "description": "The request cannot be run as it is. The message says why."},
    503: {"model": Error, "description": "The queue is full, or a model cannot be loaded."},
}


class Reply(JSONResponse):
    """JSON as the command line writes it. In ASCII, even half of a Unicode character can be sent back."""

    def render(self, content: Any) -> bytes:
        return json.dumps(content).encode()


def error_reply(status: int, message: str, headers: Mapping[str, str] | None = None) -> Reply:
    return Reply({"error": message}, status, headers)


def explain_errors(app: FastAPI) -> None:
    @app.exception_handler(WhysoError)
    async def whyso_error(_: Request, error: WhysoError) -> Reply:
        status = 422 if isinstance(error, InputError) else 409 if isinstance(error, LibraryError) else 503
        return error_reply(status, str(error))

    @app.exception_handler(HTTPException)
    async def http_error(_: Request, error: HTTPException) -> Reply:
        return error_reply(error.status_code, error.detail, error.headers)

    @app.exception_handler(ClientDisconnect)
    async def client_left(*_: object) -> Reply:
        return error_reply(400, "The request broke off.")

    @app.exception_handler(RequestValidationError)
    async def invalid_request(_: Request, error: RequestValidationError) -> Reply:
        if isinstance(error.body, bytes):
            return error_reply(415, "Send the body as JSON, with the header Content-Type: application/json.")
        faults = [f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}." for fault in error.errors()[:5]]
        return error_reply(422, " ".join([*faults, "/openapi.json describes each request."]))
