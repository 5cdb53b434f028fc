"""Bytes to text."""

import math
import re

from whyso.errors import InputError
from whyso.files.limits import MAX_TEXT_BYTES, check_size

# What English text is saved in. Left to choose among all code pages, a detector misreads short files.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


def decode(data: bytes, name: str) -> str:
    """The characters of a text file, without a byte order mark and with line ends untouched."""
    from charset_normalizer import from_bytes

    check_size(len(data), name, MAX_TEXT_BYTES)
    # Any encoding that fits will do, however odd the text, and valid Unicode is no accident.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    match = min(matches, key=lambda match: match.encoding == "cp1252", default=None)
    if match is None or "\0" in str(match):
        raise InputError(f"{name} is not text, or its encoding is unusual. Save it as UTF-8.")
    return str(match)


def unfenced(text: str) -> str:
    """Without the code fence that a chat assistant puts around a file. Lines keep their numbers."""
    opening, closing = re.match(r"(\s*)```\w* *(?=[\r\n])", text), text.rstrip()
    return opening[1] + closing[opening.end() : -3] if opening and closing.endswith(("\n```", "\r```")) else text
