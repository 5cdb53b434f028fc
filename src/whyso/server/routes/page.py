"""The page, and the pieces of HTML that its script asks for. The script itself makes no markup."""

from functools import cache
from importlib.resources import files
from pathlib import PurePath
from typing import Annotated, Any

from fastapi import APIRouter, HTTPException, Query
from fastapi.responses import HTMLResponse, Response
from jinja2 import ChoiceLoader, Environment, PackageLoader

from whyso.documents import SUFFIXES
from whyso.reports.html import environment
from whyso.server.requests import Ask, Check
from whyso.server.routes.documents import read_text
from whyso.server.service import Served

AROUND_QUOTE = 50_000
"""Characters shown on each side of a quote. A browser is slow to lay out a whole book."""
_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_ASSETS = {
    file.name: file
    for file in [*files("whyso.server").joinpath("assets").iterdir(), files("whyso.reports") / "templates/view.css"]
}

router = APIRouter()


@router.get("/")
def page() -> HTMLResponse:
    return _html("page.html", suffixes=sorted(SUFFIXES))


@router.get("/assets/{name}")
def asset(name: str) -> Response:
    if name not in _ASSETS:
        raise HTTPException(404)
    return Response(_ASSETS[name].read_bytes(), media_type=_MEDIA_TYPES[PurePath(name).suffix])


@router.post("/view/ask")
async def answer(request: Ask, service: Served) -> HTMLResponse:
    return await service.questions.run(lambda: _html("live.html", result=request.put_to(service.library)))


@router.post("/view/check")
async def verdict(request: Check, service: Served) -> HTMLResponse:
    return await service.questions.run(lambda: _html("live.html", result=request.put_to(service.library)))


@router.get("/view/documents")
def documents(service: Served) -> HTMLResponse:
    return _html("documents.html", sources=service.library.info().sources)


@router.get("/view/lessons")
def lessons(service: Served) -> HTMLResponse:
    return _html("lessons.html", lessons=service.library.lessons())


@router.get("/view/source")
def quote_in_source(
    source: str, service: Served, start: Annotated[int, Query(ge=0)] = 0, end: Annotated[int, Query(ge=0)] = 0
) -> HTMLResponse:
    text = read_text(source, service).text
    first, last = max(start - AROUND_QUOTE, 0), end + AROUND_QUOTE
    return _html(
        "source.html",
        source=source,
        before=text[first:start],
        quote=text[start:end],
        after=text[end:last],
        left_out=(first, max(len(text) - last, 0)),
    )


def _html(template: str, **values: Any) -> HTMLResponse:
    return HTMLResponse(_templates().get_template(template).render(values, live=True))


@cache
def _templates() -> Environment:
    return environment().overlay(loader=ChoiceLoader([PackageLoader("whyso.server"), PackageLoader("whyso.reports")]))
