import subprocess
import sys
import time

HOLD = "import sys, pathlib; from whyso.cluster.parcel import _hold; _hold(pathlib.Path(sys.argv[1])); print(); input()"


def holder(folder):
    process = subprocess.Popen([sys.executable, "-uc", HOLD, folder], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    process.stdout.readline()
    return process


def goes(folder):
    deadline = time.monotonic() + 60
    while folder.exists() and time.monotonic() < deadline:
        time.sleep(0.05)
    return not folder.exists()


def test_a_folder_goes_with_its_last_worker_and_an_abandoned_one_with_the_next(tmp_path):
    shared, abandoned, other = (tmp_path / name for name in ("whyso-parcel-1", "whyso-parcel-0", "other"))
    other.mkdir()
    with holder(shared) as first, holder(shared) as second:
        (shared / "library.db").touch()
        first.kill()
        first.wait()
        abandoned.mkdir()
        with holder(shared) as third:
            assert goes(abandoned) and (shared / "library.db").exists()
            third.kill()
        second.kill()
    assert goes(shared) and other.exists()
