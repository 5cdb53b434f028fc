"""`map`, on Ray Data."""

import os
import pickle
import socket
import traceback
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial
from importlib.metadata import version
from typing import Any, TypeVar

from whyso.cluster.parcel import Parcel
from whyso.errors import ClusterError, WhysoError
from whyso.progress import note, track

Output = TypeVar("Output")

BLOCK_JOBS = 32
BLOCK_BYTES = 2**20
"""A block of jobs is what a worker takes at a time, and what is done again if the worker dies."""
BLOCKS_PER_WORKER = 8
WAVE_BYTES = 256 * 2**20
"""How much input lies in the cluster's memory at once."""


def spread(
    work: Callable[..., Output], jobs: Iterable[object], parcel: Parcel | None = None, label: str | None = None
) -> Iterator[Output]:
    """The output for each job, once and in order. `work` is sent to each worker once, and may keep state there.

    With a parcel, `work` takes as `folder` the place where it has been unpacked. With a label, progress is shown.
    """
    import ray.data

    shared = ray.put((version("whyso"), _packed(work), parcel))
    for wave in _groups(map(_packed, jobs), WAVE_BYTES):
        try:
            yield from track(_run(shared, wave), label, len(wave)) if label else _run(shared, wave)
        except (ray.exceptions.RayError, ray.data.exceptions.ExecutionTimeoutError) as error:
            raise ClusterError(
                f"The Ray cluster could not do the work: {str(error).strip().splitlines()[-1]}\n"
                "Check `ray status`, and that every node has this release of whyso with its ray extra."
            ) from error


def _run(shared: Any, jobs: Sequence[bytes]) -> Iterator[Any]:
    import ray

    cores = int(ray.cluster_resources().get("CPU", 0))
    if not cores:
        note("The Ray cluster has no cores yet. Waiting for a node to join it.")
    size = min(max(len(jobs) // (BLOCKS_PER_WORKER * max(cores, 1)), 1), BLOCK_JOBS)
    blocks = [{"jobs": pickle.dumps(group)} for group in _groups(jobs, BLOCK_BYTES, size)]
    dataset = ray.data.from_items(blocks, override_num_blocks=len(blocks))
    dataset.context.execution_options.preserve_order = True
    dataset.context.enable_progress_bars = False
    # Ray Data restarts a worker that dies and gives its block out again, and passes on each block's output once.
    pool = ray.data.ActorPoolStrategy(min_size=1, initial_size=min(max(cores, 1), len(blocks)), max_size=len(blocks))
    # In a list, so that each worker fetches the one copy.
    done = dataset.map(Worker, compute=pool, fn_constructor_args=[[shared]], num_cpus=1)
    for block in done.iter_rows():
        if isinstance(outputs := pickle.loads(block["outputs"]), Exception):
            raise outputs
        yield from outputs


class Worker:
    """One core of the cluster."""

    def __init__(self, shared: Sequence[Any]) -> None:
        os.environ.update(WHYSO_THREADS="1", WHYSO_DEVICE="cpu", TOKENIZERS_PARALLELISM="false")
        (self._shared,) = shared

    @cached_property
    def _work(self) -> Callable[[Any], Any]:
        import ray

        wanted, work, parcel = ray.get(self._shared)
        if version("whyso") != wanted:
            raise ClusterError(f"It has whyso {version('whyso')}. Install {wanted} on every node.")
        return partial(pickle.loads(work), folder=parcel.unpack()) if parcel else pickle.loads(work)

    def __call__(self, block: dict[str, bytes]) -> dict[str, bytes]:
        # A fault goes back as a value. Raised, it would be written to the node's logs with whatever it quotes.
        outputs: list[Any] | Exception
        try:
            outputs = [self._work(pickle.loads(job)) for job in pickle.loads(block["jobs"])]
        except (WhysoError, OSError) as error:
            outputs = ClusterError(f"On the cluster's node {socket.gethostname()}: {error}")
        except Exception:
            outputs = RuntimeError(f"On the cluster's node {socket.gethostname()}:\n{traceback.format_exc()}")
        return {"outputs": pickle.dumps(outputs)}


def _packed(value: object) -> bytes:
    from ray import cloudpickle

    try:
        return cloudpickle.dumps(value)
    except (pickle.PicklingError, TypeError) as error:
        raise ClusterError(f"A function in `requirements` cannot be sent to the cluster: {error}") from error


def _groups(items: Iterable[bytes], most_bytes: int, most_items: int | None = None) -> Iterator[list[bytes]]:
    group, size = [], 0
    for item in items:
        group.append(item)
        size += len(item)
        if size >= most_bytes or len(group) == most_items:
            yield group
            group, size = [], 0
    if group:
        yield group
