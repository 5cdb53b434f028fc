"""List, upload, read and remove documents."""

from dataclasses import dataclass

from fastapi import APIRouter, HTTPException, Request

from whyso.api.library import Library
from whyso.server.requests import FILE_BODY, FileName, file_bytes
from whyso.server.service import Served
from whyso.server.work import Progress
from whyso.store.shelf import Changes

router = APIRouter(tags=["documents"])


@dataclass(frozen=True)
class Document:
    source: str
    facts: int


@dataclass(frozen=True)
class Text:
    source: str
    text: str


@router.get("/documents")
def list_documents(service: Served) -> list[Document]:
    return [Document(*counted) for counted in service.library.info().sources.items()]


@router.post("/documents", openapi_extra=FILE_BODY)
async def upload(name: FileName, request: Request, service: Served) -> Changes:
    """Index the body as a document. The suffix of `name` gives its format. It replaces an upload of the same name."""
    with service.changes.holding():
        data = await file_bytes(request)
    job = service.uploads[name] = service.changes.start(lambda: service.library.upload(name, data))
    try:
        return await job.output()
    finally:
        if service.uploads.get(name) is job:
            del service.uploads[name]


@router.get("/documents/progress")
async def upload_progress(service: Served) -> dict[str, Progress]:
    """How far each upload that is under way has come."""
    return {name: job.progress for name, job in service.uploads.items()}


@router.get("/documents/text")
def read_text(source: str, service: Served) -> Text:
    """The text that the offsets of evidence count in, as it was indexed."""
    text = service.library.text(source)
    if text is None:
        raise _no_such(source)
    return Text(source, text)


@router.delete("/documents")
async def remove(source: str, service: Served) -> Changes:
    """Take a document out of the library. No file is deleted."""
    library = service.library
    return Changes(removed=await service.changes.run(lambda: library.remove(known_source(library, source))))


def known_source(library: Library, source: str) -> str:
    """`Library` takes any other text for a path, and would look it up on the disk."""
    if source not in library.info().sources:
        raise _no_such(source)
    return source


def _no_such(source: str) -> HTTPException:
    return HTTPException(404, f"{source!r} is not in the library. Name a source as the list of documents has it.")
