"""A real two-node Ray cluster, in namespaces of its own.

Ray probes outside addresses as it starts, so its network has only loopback. Its processes all end with the
namespace's first one, which ends when its input closes.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

import psutil
import pytest

from whyso.models.hub import cache_folder

HEAD = "127.0.0.2:6379"
WHYSO = "import sys; from whyso.cli.main import main; sys.exit(main())"
RAY = (sys.executable, "-m", "ray.scripts.scripts")


def wait_for(condition, seconds=300):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.2)
    return found


@dataclass
class Cluster:
    first: psutil.Process
    home: Path
    """The caller's folder, which no node can see."""
    disks: Path
    """All that the nodes write."""
    wait_for = staticmethod(wait_for)

    def inside(self, *command):
        return ["nsenter", f"--target={self.first.pid}", "--net", "--pid", "--mount", f"--wd={self.home}", *command]

    def start_node(self, name, *options):
        disk = self.disks / name
        (disk / "cache").mkdir(parents=True)
        (disk / "cache" / "models").symlink_to(cache_folder("models").resolve())
        blind = ("unshare", "--mount", "sh", "-c", 'cd / && mount -t tmpfs none "$0" && exec "$@"', self.home)
        sizes = (
            "--num-cpus=1",
            f"--object-store-memory={100 * 2**20}",
            "--dashboard-agent-listen-port=0",
            "--include-log-monitor=false",
        )
        settings = {"TMPDIR": str(disk), "WHYSO_CACHE": str(disk / "cache"), "RAY_USAGE_STATS_ENABLED": "0"}
        with (self.disks / f"{name}.log").open("w+") as log:
            command = self.inside(*blind, *RAY, "start", *sizes, *options)
            status = subprocess.call(command, env=os.environ | settings, stdout=log, stderr=log, timeout=180)
        assert status == 0, Path(log.name).read_text()

    def python(self, *arguments):
        pipe = subprocess.PIPE
        return subprocess.Popen(
            self.inside(sys.executable, *arguments), stdin=pipe, stdout=pipe, stderr=pipe, text=True
        )

    def whyso(self, *arguments):
        return self.python("-c", WHYSO, *arguments, "--ray", HEAD)

    def workers(self):
        found = []
        for process in self.first.children(recursive=True):
            with suppress(psutil.Error):
                found += [process] if "MapWorker" in " ".join(process.cmdline()) else []
        return found

    def parcels(self):
        return sorted(self.disks.glob("*/whyso-parcel-*"))


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    missing = [name for name in ("unshare", "nsenter", "ip") if not shutil.which(name)]
    if missing or not find_spec("ray") or os.geteuid():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs root, the ray extra, util-linux and iproute2")
    isolated = ["unshare", "--net", "--pid", "--mount-proc", "--fork", "--kill-child"]
    first = "ip link set lo up && ip -o link | cut -d: -f2 | xargs && read"
    with (
        # Not under tmp_path: a socket's path is limited to 107 bytes.
        tempfile.TemporaryDirectory(dir="/tmp") as disks,
        pytest.MonkeyPatch.context() as patch,
        subprocess.Popen([*isolated, "bash", "-c", first], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder,
    ):
        assert holder.stdout.readline().split() == [b"lo"]
        patch.setenv("RAY_TMPDIR", disks)
        patch.setenv("RAY_worker_niceness", "0")  # Else workers starve on a busy machine.
        patch.setenv("RAY_AUTH_MODE", "disabled")
        patch.delenv("RAY_ADDRESS", raising=False)
        cluster = Cluster(psutil.Process(holder.pid).children()[0], tmp_path_factory.mktemp("caller"), Path(disks))
        head = (
            "--head",
            "--include-dashboard=false",
            "--no-monitor",
            "--disable-usage-stats",
            "--max-worker-port=10999",
        )
        cluster.start_node("head", *head, "--node-ip-address=127.0.0.2", "--port=6379")
        cluster.start_node("second", f"--address={HEAD}", "--node-ip-address=127.0.0.3", "--min-worker-port=11000")
        yield cluster
