"""Ask, check, search and verify."""

import json
from dataclasses import asdict, dataclass
from typing import Annotated, Any

from fastapi import APIRouter, Body

from whyso.kernel import verify as replay
from whyso.kernel.verification import Status
from whyso.questions.formats.jsonl import read_json
from whyso.questions.question import BadRow
from whyso.reasoning.result import AskResult, CheckResult, Evidence
from whyso.server.replies import Reply
from whyso.server.requests import Ask, Batch, Check, Search
from whyso.server.service import Served

router = APIRouter(tags=["answers"])


@dataclass(frozen=True)
class RowError:
    id: str | int | None
    error: str


@dataclass(frozen=True)
class Verified:
    status: Status
    reason: str
    assumptions: tuple[str, ...]


@router.post("/ask", response_model=AskResult)
async def ask(request: Ask, service: Served) -> Reply:
    """Answer a question from the documents."""
    return await service.questions.run(lambda: Reply(request.put_to(service.library).to_dict()))


@router.post("/check", response_model=CheckResult)
async def check(request: Check, service: Served) -> Reply:
    """Check a claim or a paragraph against the documents."""
    return await service.questions.run(lambda: Reply(request.put_to(service.library).to_dict()))


@router.post("/batch", response_model=list[AskResult | CheckResult | RowError])
async def batch(request: Batch, service: Served) -> Reply:
    """The result of each row, in order. A row that cannot be run gives an error, and the others go on."""

    def decide() -> Reply:
        rows = list(read_json(json.dumps(request.rows), "rows", None, with_keys=False))
        results = service.library.run(rows, **request.scope())
        return Reply(
            [{"id": row.id, "error": row.error} if isinstance(row, BadRow) else row.to_dict() for row in results]
        )

    return await service.batches.run(decide)


@router.post("/search", response_model=list[Evidence])
async def search(request: Search, service: Served) -> Reply:
    """The sentences that best match a text, whether or not they bear it out."""
    found = await service.questions.run(lambda: service.library.search(request.text, request.count))
    return Reply(list(map(asdict, found)))


@router.post("/verify")
async def verify(given: Annotated[dict[str, Any], Body()], service: Served) -> Verified:
    """Replay a proof without a model. A whole result must also say what its proofs show."""
    found = await service.questions.run(lambda: replay(given))
    return Verified(found.status, found.reason, found.assumptions)
