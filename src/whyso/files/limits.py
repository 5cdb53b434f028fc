"""How much whyso reads from one file, and the checks that refuse more."""

import io
import zipfile
from pathlib import Path

from whyso.errors import InputError

MEGABYTE = 2**20
MAX_FILE_BYTES = 500 * MEGABYTE
MAX_TEXT_BYTES = 100 * MEGABYTE
"""Text, HTML and CSV files hold no pictures, so they need less room."""
MAX_UNPACKED_BYTES = 200 * MEGABYTE
"""The parts of a DOCX, EPUB or XLSX file, leaving out pictures and fonts, which are never unpacked."""
MAX_CELLS = 5_000_000

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"


def check_size(size: int, name: str, limit: int = MAX_FILE_BYTES) -> None:
    if size > limit:
        raise InputError(f"{name} is over the limit of {limit // MEGABYTE} MB. Split it into smaller files.")


def read_bytes(path: Path, name: str) -> bytes:
    try:
        check_size(path.stat().st_size, name)
        if not path.is_file():
            raise InputError(f"{name} is not a regular file. Give the path of a file.")
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"{name} cannot be read: {error.strerror}. Check the path and its permissions.") from error


class Archive:
    """A zipped file whose parts are unpacked on demand, up to MAX_UNPACKED_BYTES in all."""

    def __init__(self, data: bytes, name: str) -> None:
        self.name = name
        self._unpacked = 0
        if data.startswith(_COMPOUND_FILE):
            raise InputError(
                f"{name} is encrypted, or in an old Office format. Save a copy in today's format, with no password."
            )
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except Exception as error:  # zipfile raises half a dozen types on damaged input
            raise damaged(name, error) from error
        self.parts = frozenset(self._zip.namelist())

    def read(self, part: str) -> bytes:
        if part not in self.parts:
            raise damaged(self.name, f"its part {part!r} is missing")
        entry = self._zip.getinfo(part)
        self._unpacked += entry.file_size
        check_size(self._unpacked, f"{self.name}, unpacked,", MAX_UNPACKED_BYTES)
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise damaged(self.name, "it is packed in a way that its format does not allow")
        try:
            with self._zip.open(entry) as file:
                # With a size, zipfile inflates no more than that, even if the header lies.
                return file.read(entry.file_size + 1)
        except Exception as error:
            raise damaged(self.name, error) from error

    def read_xml(self, part: str) -> bytes:
        data = self.read(part)
        if b"<!ENTITY" in data.replace(b"\0", b""):
            raise InputError(f"{self.name} declares XML entities, which whyso does not expand. Save it again.")
        return data


def damaged(name: str, cause: object) -> InputError:
    return InputError(f"{name} is damaged, or not what its suffix says ({cause}). Save or download it again.")
