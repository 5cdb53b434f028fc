"""Bytes to text."""

from whyso.errors import InputError
from whyso.files.limits import MAX_TEXT_BYTES, check_size

# What English text is saved in. Left to choose among all code pages, a detector misreads short files.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


def decode(data: bytes, name: str) -> str:
    """The characters of a text file, without a byte order mark and with line ends untouched."""
    from charset_normalizer import from_bytes

    check_size(len(data), name, MAX_TEXT_BYTES)
    match = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0, preemptive_behaviour=False).best()
    if match is None or "\0" in str(match):
        raise InputError(f"{name} is not text, or its encoding is unusual. Save it as UTF-8.")
    return str(match)
