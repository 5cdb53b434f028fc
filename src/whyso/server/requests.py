"""What requests may hold. No field is a path or a URL."""

from typing import Annotated, Any

from fastapi import Depends, HTTPException, Query, Request
from pydantic import BaseModel, ConfigDict, Field

from whyso.api.library import Library, Scope
from whyso.errors import InputError
from whyso.reasoning.result import AskResult, CheckResult
from whyso.selection import Requirements
from whyso.server.limits import BATCH_ROWS

Patterns = Annotated[list[Annotated[str, Field(max_length=500)]], Field(max_length=20)]
Count = Annotated[int, Field(ge=0, le=100)]


class Body(BaseModel):
    # A misspelt key would otherwise change the question without a word.
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)


class Scoped(Body):
    only: Patterns = []
    """Use only the sources or headings whose name holds one of these texts."""
    use: Patterns = []
    """For each, select a fact from that source or with those words."""
    avoid: Patterns = []
    """Never use a fact from these sources or with these words."""
    min_facts: Count = 0
    max_facts: Count | None = None
    threshold: Annotated[float, Field(ge=0, le=1)] | None = None
    """The least confidence for a verdict."""

    def scope(self) -> Scope:
        required = Requirements(self.min_facts, self.max_facts, self.use, self.avoid)
        return {"only": self.only, "requirements": required, "threshold": self.threshold}


class Single(Scoped):
    evidence: str | list[str] | None = None
    """Markdown to use in place of the library."""


class Ask(Single):
    question: str = Field(examples=["What does the backup generator run on?"])
    options: list[str] | dict[str, str] = Field([], examples=[["petrol", "diesel"]])
    """Texts, which are lettered A, B, C, or texts by their labels. With none, answers come from the documents."""

    def put_to(self, library: Library) -> AskResult:
        return library.ask(self.question, self.options, evidence=self.evidence, **self.scope())


class Check(Single):
    claim: str = Field(examples=["Staff may share passwords."])
    """A sentence, or a text whose sentences are each checked."""

    def put_to(self, library: Library) -> CheckResult:
        return library.check(self.claim, evidence=self.evidence, **self.scope())


class Batch(Scoped):
    rows: list[dict[str, Any]] = Field(max_length=BATCH_ROWS, examples=[[{"id": 1, "claim": "Fish swim."}]])
    """Questions and claims, as the lines of a JSON Lines file have them."""


class Search(Body):
    text: str = Field(examples=["sick leave"])
    count: int = Field(5, ge=1, le=50)


class Teach(Body):
    """Give one of the three."""

    fact: str | None = Field(None, examples=["PTO means paid time off."])
    """A fact, or a word relation."""
    wrong: str | None = None
    """A sentence of the documents that must not be used."""
    supersedes: Annotated[list[str], Field(min_length=2, max_length=2)] | None = None
    """Two sources. Where they disagree, the first is right."""


async def _file_name(name: Annotated[str, Query(max_length=255, examples=["leave.md"])]) -> str:
    """The name is only a label, but it is cited like a path, and so must not pass for one or for a lesson."""
    if not name.strip() or name.startswith("taught:") or any(c in "/\\" or c < " " for c in name):
        raise InputError(f"{name!r} cannot name an upload. Give a plain file name, such as leave.md, with no folder.")
    return name


async def file_bytes(request: Request) -> bytes:
    """A form's envelope would be indexed along with the text."""
    if request.headers.get("content-type", "").lower().startswith("multipart/"):
        raise HTTPException(415, "Send the file itself as the body, not a form. With curl, use --data-binary @FILE.")
    return await request.body()


FileName = Annotated[str, Depends(_file_name)]
FILE_BODY = {
    "requestBody": {"content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}}
}
"""For the OpenAPI description of a route that reads its body itself."""
