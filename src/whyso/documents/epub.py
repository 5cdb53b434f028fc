"""EPUB books to blocks: their chapters, in reading order, each read as HTML."""

import posixpath
from functools import cache
from urllib.parse import unquote

from whyso.documents.blocks import Layout
from whyso.documents.css import sheet_text, with_linked_sheets
from whyso.documents.html import transcribe_html, warn_of_hidden
from whyso.documents.transcript import Transcript
from whyso.documents.xml import parse_part
from whyso.errors import InputError
from whyso.files.limits import Archive, damaged
from whyso.files.text import decode

_ENCRYPTION = "META-INF/encryption.xml"


def read_epub(data: bytes, source: str) -> Layout:
    archive = Archive(data, source)
    chapters = _chapters(archive)
    if _ENCRYPTION in archive.parts:
        # Books without DRM list their fonts here too.
        locked = {
            unquote(entry.get("URI", "")) for entry in parse_part(archive, _ENCRYPTION).iter("{*}CipherReference")
        }
        if locked.intersection(chapters):
            raise InputError(f"{source} is encrypted (DRM). Use a copy that is not.")
    transcript = Transcript(source)

    @cache
    def part(path: str) -> str | None:
        return sheet_text(archive.read(path)) if path in archive.parts else None

    hidden = []
    for chapter in chapters:
        page = decode(archive.read_xml(chapter), f"{source}, {chapter},")
        hidden += transcribe_html(with_linked_sheets(page, posixpath.dirname(chapter), part), source, transcript)
    warn_of_hidden(hidden, transcript)
    return transcript.layout()


def _chapters(archive: Archive) -> list[str]:
    root = parse_part(archive, "META-INF/container.xml").find(".//{*}rootfile")
    path = "" if root is None else root.get("full-path", "")
    package = parse_part(archive, path)
    parts = {
        item.get("id"): posixpath.normpath(posixpath.join(posixpath.dirname(path), unquote(item.get("href", ""))))
        for item in package.iter("{*}item")
        if "html" in item.get("media-type", "") and "nav" not in item.get("properties", "").split()
    }
    chapters = [parts[entry.get("idref")] for entry in package.iter("{*}itemref") if entry.get("idref") in parts]
    if not chapters:
        raise damaged(archive.name, "it lists no chapters")
    return list(dict.fromkeys(chapters))
