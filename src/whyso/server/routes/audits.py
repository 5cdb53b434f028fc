"""Audit a quiz in the background, follow it, and fetch its report."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Literal

from fastapi import APIRouter, HTTPException, Query, Request, Response

from whyso.errors import InputError, WhysoError
from whyso.questions import read_questions
from whyso.reasoning.audit.findings import Audit
from whyso.reasoning.audit.run import Quiz
from whyso.reports.audit import audit_html, audit_json, audit_xlsx
from whyso.server.limits import KEPT_AUDITS, QUIZ_ROWS
from whyso.server.requests import FILE_BODY, FileName, file_bytes
from whyso.server.service import Served, Service
from whyso.server.work import Job, Progress

_REPORTS: dict[str, tuple[Callable[[Audit], str | bytes], str]] = {
    "html": (audit_html, "text/html"),
    "xlsx": (audit_xlsx, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
    "json": (audit_json, "application/json"),
}

router = APIRouter(tags=["audits"])


@dataclass(frozen=True)
class AuditStatus:
    id: str
    state: Literal["running", "done", "failed"]
    progress: Progress | None = None
    counts: dict[str, int] | None = None
    """The number of questions with each verdict."""
    error: str | None = None


@router.post("/audits", status_code=202, openapi_extra=FILE_BODY)
async def start_audit(
    name: FileName, request: Request, service: Served, keys_from: Annotated[int | None, Query(ge=0, le=1)] = None
) -> AuditStatus:
    """Audit the quiz that is the body. `keys_from` says whether numeric answer keys count from 0 or from 1."""
    with service.auditing.holding():
        data = await file_bytes(request)
        rows = await service.questions.run(lambda: read_questions(name, keys_from=keys_from, data=data))
    if len(rows) > QUIZ_ROWS:
        raise InputError(f"{name} has {len(rows):,} questions, and the limit is {QUIZ_ROWS:,}. Use `whyso audit`.")
    quiz, id = Quiz.of(Quiz(name, rows)), secrets.token_hex(8)
    service.audits[id] = service.auditing.start(lambda: service.library.audit(quiz))
    # Fewer are queued than are kept, so the oldest has ended.
    if len(service.audits) > KEPT_AUDITS:
        del service.audits[next(iter(service.audits))]
    return await audit_status(id, service)


@router.get("/audits/{id}")
async def audit_status(id: str, service: Served) -> AuditStatus:
    job = _job(service, id)
    if not job.future.done():
        return AuditStatus(id, "running", job.progress)
    try:
        return AuditStatus(id, "done", counts=job.future.result().counts)
    except WhysoError as error:
        return AuditStatus(id, "failed", error=str(error))


@router.get(
    "/audits/{id}/report",
    response_class=Response,
    responses={200: {"content": {media_type: {} for _, media_type in _REPORTS.values()}}},
)
async def audit_report(id: str, service: Served, format: Literal["html", "xlsx", "json"] = "html") -> Response:
    job, (write, media_type) = _job(service, id), _REPORTS[format]
    if not job.future.done():
        raise HTTPException(409, "The audit is still running. Ask again when its state is done.")
    content = await service.questions.run(lambda: write(job.future.result()))
    return Response(content, 200, {"Content-Disposition": f'attachment; filename="audit.{format}"'}, media_type)


@router.delete("/audits/{id}", status_code=204, response_class=Response)
async def drop_audit(id: str, service: Served) -> None:
    """Stop an audit, or forget one that has ended."""
    _job(service, id).stop()
    del service.audits[id]


def _job(service: Service, id: str) -> Job[Audit]:
    if id not in service.audits:
        raise HTTPException(404, f"There is no such audit. The server keeps the last {KEPT_AUDITS} until it stops.")
    return service.audits[id]
