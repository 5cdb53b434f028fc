"""whyso info"""

from dataclasses import asdict

from whyso.cli.options import AsJson, Sources, print_json
from whyso.errors import LibraryError
from whyso.progress import printable


def info(*, sources: Sources = Sources(), as_json: AsJson = False) -> None:
    """List what the library holds."""
    library = sources.open()
    if not library.path.exists():
        raise LibraryError(f"The library {library.path} does not exist. `whyso add PATH` makes it.")
    found = library.info()
    if as_json:
        print_json(asdict(found))
        return
    lines = [
        f"{found.path} (format {found.format}, encoder {found.encoder})",
        f"Documents: {len(found.sources):,}   Facts: {sum(found.sources.values()):,}   Lessons: {found.lessons:,}",
        *(f"{count:>8,}  {source}" for source, count in found.sources.items()),
    ]
    print(printable("\n".join(lines)))
