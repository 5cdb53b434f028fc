"""whyso remove"""

from whyso.cli.options import AsJson, Stored, print_json
from whyso.progress import printable


def remove(paths: list[str], /, *, stored: Stored = Stored(), as_json: AsJson = False) -> None:
    """Take documents out of the library. The files themselves are not touched.

    Parameters
    ----------
    paths
        Files or folders, as `whyso info` lists them.
    """
    removed = stored.open().remove(*paths)
    if as_json:
        print_json({"removed": removed})
    else:
        print(printable("\n".join(f"Removed {source}" for source in removed)))
