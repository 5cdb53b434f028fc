"""Teach the library, and undo it."""

from fastapi import APIRouter, HTTPException

from whyso.errors import InputError
from whyso.server.requests import Teach
from whyso.server.routes.documents import known_source
from whyso.server.service import Served
from whyso.store.lessons import Lesson

router = APIRouter(tags=["lessons"])


@router.post("/teach")
async def teach(request: Teach, service: Served) -> Lesson:
    """Add a fact, mark a sentence as wrong, or let one document supersede another. It takes effect at once."""
    library = service.library
    if len(request.model_dump(exclude_none=True)) != 1:
        raise InputError('Give one of "fact", "wrong" and "supersedes".')

    def learn() -> Lesson:
        if request.supersedes:
            newer, older = (known_source(library, source) for source in request.supersedes)
            return library.supersede(older, by=newer)
        return library.teach(request.fact or "") if request.wrong is None else library.mark_wrong(request.wrong)

    return await service.questions.run(learn)


@router.get("/lessons")
def list_lessons(service: Served) -> list[Lesson]:
    return service.library.lessons()


@router.delete("/lessons/{id}")
def forget(id: int, service: Served) -> Lesson:
    """Undo a lesson."""
    try:
        return service.library.forget(id)
    except InputError as error:
        raise HTTPException(404, str(error)) from error
