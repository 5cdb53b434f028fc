"""The entry point: the list of commands, and the turning of errors into exit statuses."""

import io
import os
import sys
from collections.abc import Sequence

from cyclopts import App, CycloptsError, Parameter

from whyso.cli import (
    add,
    ask,
    audit,
    cache,
    calibrate,
    check,
    download,
    eval,
    info,
    mcp,
    remove,
    serve,
    teach,
    train,
    verify,
)
from whyso.cli.process import as_whole_process
from whyso.errors import WhysoError
from whyso.progress import note


def _version() -> str:
    from importlib.metadata import version

    return version("whyso")


app = App(
    name="whyso",
    help="Answer questions and check claims from your own documents, offline, with proofs.",
    help_format="plaintext",
    version=_version,
    default_parameter=Parameter(negative=False, show_default=False),
    result_action="return_int_as_exit_code_else_zero",
)
app.command(add.add)
app.command(remove.remove)
app.command(info.info)
app.command(ask.ask)
app.command(check.check)
app.command(audit.audit)
app.command(verify.verify)
app.command(serve.serve)
app.command(mcp.mcp)
app.command(teach.teach)
app.command(calibrate.calibrate)
app.command(train.train)
app.command(eval.evaluate, name="eval")
app.command(download.download)
app.command(cache.cache)


def main(arguments: Sequence[str] | None = None) -> int:
    """Without `arguments`, this is the `whyso` command, and the process is its own."""
    return as_whole_process(lambda: _run(None)) if arguments is None else _run(arguments)


def _run(arguments: Sequence[str] | None) -> int:
    # whyso runs its own threads; those of BLAS and the tokenizers would only compete with them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("TOKENIZERS_PARALLELISM", "false")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        return app(arguments, exit_on_error=False, print_error=False)
    except BrokenPipeError:
        # The reader has gone, as `head` does. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except CycloptsError as error:
        note(f"whyso: {error}\nSee `whyso --help`, or `whyso COMMAND --help`.")
    except (WhysoError, OSError) as error:
        note(f"whyso: {error}")
    return 2
