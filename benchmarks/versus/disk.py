"""The bytes that packages and all that they need take in this environment: `disk.py SIDE REQUIREMENT...`."""

import sys
from importlib.metadata import distribution
from importlib.util import find_spec
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name


def needed(requirements):
    """(name, extra) for each package that is reached."""
    found, waiting = set(), list(map(Requirement, requirements))
    while waiting:
        wanted = waiting.pop()
        for extra in ("", *wanted.extras):
            if (key := (canonicalize_name(wanted.name), extra)) not in found:
                found.add(key)
                own = map(Requirement, distribution(wanted.name).requires or ())
                waiting += [one for one in own if not one.marker or one.marker.evaluate({"extra": extra})]
    return found


if __name__ == "__main__":
    names = {name for name, _ in needed(sys.argv[2:])}
    files = {Path(file.locate()).resolve() for name in names for file in distribution(name).files}
    # An editable install lists none of its own files.
    if sys.argv[1] == "whyso":
        files.update(Path(find_spec("whyso").origin).parent.rglob("*"))
    print(sum(file.stat().st_size for file in files if file.is_file()))
