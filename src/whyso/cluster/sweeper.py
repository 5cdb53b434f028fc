"""A script that deletes a folder as soon as no process holds a lock on it: sweeper.py FOLDER PREFIX

It also deletes the unused folders beside it with that prefix, which a machine that lost power has left.
"""

import fcntl
import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path


def sweep(folder: Path, *, wait: bool) -> None:
    with suppress(OSError):
        held = os.open(folder, os.O_RDONLY)
        try:
            fcntl.flock(held, fcntl.LOCK_EX if wait else fcntl.LOCK_EX | fcntl.LOCK_NB)
            # Another sweeper may have been first, and a new worker may have made the folder again.
            if os.fstat(held).st_nlink:
                shutil.rmtree(folder)
        finally:
            os.close(held)


if __name__ == "__main__" and not os.fork():
    own = Path(sys.argv[1])
    for other in own.parent.glob(f"{sys.argv[2]}*"):
        sweep(other, wait=False)
    sweep(own, wait=True)
