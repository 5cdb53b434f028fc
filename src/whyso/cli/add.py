"""whyso add"""

from dataclasses import asdict
from pathlib import Path

from whyso.cli.options import AsJson, Ray, Stored, print_json
from whyso.progress import note

NAMED_SKIPS = 5


def add(paths: list[Path], /, *, ray: Ray = None, stored: Stored = Stored(), as_json: AsJson = False) -> int:
    """Index files and folders. Run again, it reads only what has changed.

    Parameters
    ----------
    paths
        Documents, or folders of them.
    """
    changes = stored.open(ray).add(*paths)
    for message in (*changes.failed.values(), *changes.warnings):
        note(message)
    if skipped := changes.skipped:
        more = f" and {len(skipped) - NAMED_SKIPS} more" if len(skipped) > NAMED_SKIPS else ""
        note(f"Not a type that whyso reads: {', '.join(skipped[:NAMED_SKIPS])}{more}")
    if as_json:
        print_json(asdict(changes))
    else:
        kinds = ("added", "updated", "unchanged", "removed", "failed")
        print("Documents: " + ", ".join(f"{len(found)} {kind}" for kind in kinds if (found := getattr(changes, kind))))
    return 2 if changes.failed else 0
