"""Time whyso with its models loaded: `our_worker.py JOBS METHOD`. See `Bench.ours` for what goes in and out."""

import json
import sys
import time
from contextlib import redirect_stdout
from pathlib import Path

from whyso.cli.main import main
from whyso.cli.process import as_whole_process


def run_file(job, method):
    source = ["--library", job["library"]] if job["library"] else []
    started = time.perf_counter()
    if main([job["verb"], "--file", job["rows"], *source, "--method", method, "--json"]):
        sys.exit(f"whyso failed on {job['rows']}")
    return {"seconds": time.perf_counter() - started}


def run_singly(job, method):
    from whyso import Library

    library, seconds = Library(job["library"], method=method), []
    for row in map(json.loads, Path(job["rows"]).read_text().splitlines()):
        started = time.perf_counter()
        result = library.check(row["claim"])
        seconds.append(time.perf_counter() - started)
        print(json.dumps(result.to_dict() | {"id": row["id"]}))
    return {"each": seconds}


def work():
    for job in json.loads(sys.argv[1]):
        with Path(job["results"]).open("w") as results, redirect_stdout(results):
            timing = (run_singly if job["singly"] else run_file)(job, sys.argv[2])
        print(json.dumps(timing))
    return 0


if __name__ == "__main__":
    as_whole_process(work)
