"""The web application, and the running of it."""

import socket
from importlib.metadata import version

import uvicorn
from fastapi import Depends, FastAPI
from fastapi.security import HTTPBearer

from whyso.api.library import Library
from whyso.server.guard import Guard
from whyso.server.limits import BodyLimit
from whyso.server.replies import ERRORS, Reply, explain_errors
from whyso.server.routes import answers, audits, documents, lessons, page
from whyso.server.service import Service


def create_app(library: Library, token: str | None = None) -> FastAPI:
    app = FastAPI(
        title="whyso",
        summary="Answers and checks from your own documents, with proofs.",
        version=version("whyso"),
        default_response_class=Reply,
        generate_unique_id_function=lambda route: route.name,
        # FastAPI's own pages load their scripts from other hosts, and its telemetry could send requests to one.
        docs_url=None,
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.service = Service(library)
    # This only tells readers of the OpenAPI description about the token. The guard asks for it.
    described = [Depends(HTTPBearer(auto_error=False))] if token else []
    for group in (answers, documents, lessons, audits):
        app.include_router(group.router, prefix="/api", responses=ERRORS, dependencies=described)
    app.include_router(page.router, include_in_schema=False)
    explain_errors(app)
    app.add_middleware(BodyLimit)
    app.add_middleware(Guard, token=token)
    return app


class Server(uvicorn.Server):
    """Requests are not logged: their addresses name the user's documents."""

    def __init__(self, app: FastAPI) -> None:
        super().__init__(uvicorn.Config(app, ws="none", log_level="warning", timeout_keep_alive=75))
        self._service: Service = app.state.service

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # uvicorn waits for every reply, which could take as long as a book's indexing.
        self._service.stop()
        await super().shutdown(sockets)


def listen(host: str, port: int) -> socket.socket:
    listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    # Connections inherit this. Without it, each reply's body waits 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
