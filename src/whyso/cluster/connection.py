"""Join a running Ray cluster. whyso never starts one."""

import logging
import os
import re
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from whyso.errors import ClusterError
from whyso.progress import note

REACH_SECONDS = 5

_ADDRESS = re.compile(r"(?:\[(?P<six>[\da-fA-F:.]+)\]|(?P<host>[\w.-]+)):(?P<port>\d{1,5})", re.ASCII)
_RAY_DEFAULTS = {
    "RAY_USAGE_STATS_ENABLED": "0",
    # Under `uv run`, Ray would upload the working folder, documents and all, and keep it on every node.
    "RAY_ENABLE_UV_RUN_RUNTIME_ENV": "0",
    # Ray warns that a restart needs the workers' arguments to be kept, which they are.
    "RAY_BACKEND_LOG_LEVEL": "fatal",
    # The port has been seen to be open, so if Ray does not answer there, something else is listening.
    "RAY_NUM_REDIS_GET_RETRIES": "3",
}
_connecting = threading.Lock()
_joined: dict[str, str] = {}
"""Addresses as they were given, and as Ray names them."""


def check_address(address: str) -> None:
    """Refuses what cannot work, without a connection."""
    if not all(map(find_spec, ("ray", "pyarrow", "pandas"))):
        raise ClusterError("Running on a cluster needs Ray Data. In the checkout, run: pip install '.[ray]'")
    if address != "auto":
        _host_and_port(address)


def connect(address: str) -> None:
    """The connection lasts as long as the process. One that the program has already made is used as it is."""
    for name, value in _RAY_DEFAULTS.items():
        os.environ.setdefault(name, value)
    if address != "auto":
        _reach(address)
    with _connecting, _without_chatter():
        import ray

        if not ray.is_initialized():
            _join(address)
        current = ray.get_runtime_context().gcs_address
        if address != "auto" and _joined.get(address, address) != current:
            raise ClusterError(f'This program has joined the Ray cluster at {current}, not {address}. Give "auto".')


@contextmanager
def _without_chatter() -> Iterator[None]:
    """Ray's C++ core writes to standard error as it starts, whatever its log level."""
    kept = os.dup(2)
    try:
        with Path(os.devnull).open("w") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)


def _join(address: str) -> None:
    import ray
    import ray.data
    from ray._private.services import get_ray_address_from_environment

    try:
        # Ray would try for minutes to join a cluster that it remembers and that has since stopped.
        found = get_ray_address_from_environment(address, None) if address == "auto" else address
    except ConnectionError:
        raise ClusterError("No Ray cluster runs on this machine. Start or join one with `ray start`.") from None
    _reach(found)
    try:
        ray.init(found, logging_level=logging.CRITICAL, log_to_driver=False)
    except (ConnectionError, RuntimeError, ValueError, ray.exceptions.RayError) as error:
        raise ClusterError(
            f"The Ray cluster at {found} cannot be joined: {error.__cause__ or error}\n"
            f"Give the head node's own port (6379 as a rule), and run whyso on a node of the cluster: "
            f"`ray start --address {found} --num-cpus 0` makes this machine one."
        ) from error
    logging.getLogger("ray.data").setLevel(logging.CRITICAL)
    # Ray has no setting for this, and would print the death of a worker among the results.
    ray._private.worker.print_to_stdstream = _note_event
    _joined[address] = ray.get_runtime_context().gcs_address


def _note_event(data: dict[str, Any], ignore_prefix: bool) -> None:
    for line in data["lines"]:
        note("Ray: " + re.split(r"(?<=\.) |\n", line.strip())[0])


def _host_and_port(address: str) -> tuple[str, int]:
    parts = _ADDRESS.fullmatch(address)
    if not parts or not 0 < int(parts["port"]) < 2**16:
        client = " Ray Data does not run over Ray Client or the dashboard." if "://" in address else ""
        raise ClusterError(
            f"{address!r} is not the address of a Ray cluster.{client}\n"
            'Give the HOST:PORT that `ray start --head` printed, or "auto" for the cluster that this machine is in.'
        )
    return parts["six"] or parts["host"], int(parts["port"])


def _reach(address: str) -> None:
    try:
        socket.create_connection(_host_and_port(address), REACH_SECONDS).close()
    except (OSError, UnicodeError) as error:
        raise ClusterError(
            f"No Ray cluster answers at {address}: {getattr(error, 'strerror', None) or error}.\n"
            "Check the address, and that `ray start --head` is running there."
        ) from error
