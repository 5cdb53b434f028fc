"""whyso serve"""

import os
import signal
from contextlib import suppress
from typing import Annotated

from cyclopts import Parameter, validators

from whyso.cli.options import Sources
from whyso.errors import InputError
from whyso.progress import note


def serve(
    *,
    port: Annotated[int, Parameter(validator=validators.Number(gte=0, lte=65535))] = 8000,
    host: str = "127.0.0.1",
    sources: Sources = Sources(),
) -> None:
    """Serve the web page and the JSON API.

    Parameters
    ----------
    port
        8000 unless given; 0 takes any free port.
    host
        The address to listen on; 127.0.0.1 unless given. Off loopback every request needs a token, which is read
        from WHYSO_TOKEN or else made and printed.
    """
    from whyso.server.app import Server, create_app, listen
    from whyso.server.guard import token_for

    given = os.environ.get("WHYSO_TOKEN")
    try:
        listener = listen(host, port)
    except OSError as error:
        raise InputError(f"whyso cannot listen there: {error.strerror}. Choose another --port or --host.") from error
    # So that being terminated, like Ctrl-C, removes the temporary library.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with listener, suppress(KeyboardInterrupt):
        library = sources.open()
        if sources.docs:
            note("With --docs, uploads and lessons last until the server stops. Use a library to keep them.")
        address, port = listener.getsockname()[:2]
        token = token_for(address, given)
        # Load the models and the library now, so that the first question is as quick as the rest.
        library.ask("What do all fish do?", ["swim", "fly"], evidence="All fish swim in water.")
        library.knowledge()
        shown = "localhost" if address in ("0.0.0.0", "::") else f"[{address}]" if ":" in address else address
        link = f"http://{shown}:{port}/"
        if token and not given:
            link += f"#token={token}"
            note("Other machines can reach this address, so every request needs the token in the link below.")
        note(f"whyso is at {link} (Ctrl-C stops it)")
        Server(create_app(library, token)).run([listener])
