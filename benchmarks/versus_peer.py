"""whyso beside the usual stack on one suite, in one run: accuracy, time and peak memory.

    python benchmarks/versus_peer.py SHARED SUITE --peer-python PYTHON [--sample N]

SHARED holds tools/peer.py, tools/score.py and data/suites. PYTHON has the packages that peer.py needs.
"""

import argparse
import json
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from whyso.models.hub import cache_folder

WHYSO = Path(sys.executable).with_name("whyso")


def measure(command, rows, scorer, environment=None):
    """The command's scores on `rows`, with its wall time, peak memory and standard error."""
    results, log = rows.with_name("results.jsonl"), rows.with_name("log")
    with results.open("w") as out, log.open("w") as err:
        started = time.perf_counter()
        process = subprocess.Popen(command, stdout=out, stderr=err, env=environment)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
    if status:
        sys.exit(log.read_text())
    scores = json.loads(subprocess.check_output([sys.executable, scorer, rows, results]))
    return scores | {"seconds": seconds, "gigabytes": usage.ru_maxrss / 2**20, "log": log.read_text()}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("shared", type=Path)
    parser.add_argument("suite")
    parser.add_argument("--peer-python", default=sys.executable)
    parser.add_argument("--sample", type=int)
    args = parser.parse_args()
    suite, tools = args.shared / "data" / "suites" / args.suite, args.shared / "tools"
    verb, name = ("ask", "questions.jsonl") if (suite / "questions.jsonl").exists() else ("check", "claims.jsonl")
    docs = ["--docs", suite / "docs"] if (suite / "docs").is_dir() else []
    lines = (suite / name).read_text().strip().split("\n")
    if args.sample:
        lines = [lines[at] for at in sorted(random.Random(0).sample(range(len(lines)), args.sample))]

    with tempfile.TemporaryDirectory() as folder:
        rows = Path(folder, name)
        rows.write_text("\n".join(lines) + "\n")
        # Both sides start with their models on disk and nothing indexed.
        Path(folder, "models").symlink_to(cache_folder("models"))
        command = [WHYSO, verb, "--file", rows, *docs, "--json"]
        fresh = os.environ | {"WHYSO_CACHE": folder}
        ours = measure(command, rows, tools / "score.py", fresh)
        indexed = measure(command, rows, tools / "score.py", fresh) if docs else ours
        peer = measure([args.peer_python, tools / "peer.py", rows, *docs], rows, tools / "score.py")

    # The peer's own rate leaves out its start-up and all indexing. Ours leaves out only the indexing of --docs.
    ours["rate"], peer["rate"] = len(lines) / indexed["seconds"], float(re.search(r"([\d.]+) rows/s", peer["log"])[1])
    for label, run in (("whyso", ours), ("peer", peer)):
        figures = ("accuracy", "balanced", "precision", "recall", "seconds", "rate", "gigabytes")
        print(f"{label:6}", *(f"{key} {run[key]:.2f}" for key in figures if run[key] is not None), sep="  ")
    print(
        f"whole run {peer['seconds'] / ours['seconds']:.1f} times faster; rate {ours['rate'] / peer['rate']:.1f} times"
    )


if __name__ == "__main__":
    main()
