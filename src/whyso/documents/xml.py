"""The XML parts of zipped documents."""

from lxml import etree
from lxml.etree import _Element as Element

from whyso.files.limits import Archive, damaged

__all__ = ["Element", "parse_part"]


def parse_part(archive: Archive, part: str) -> Element:
    """Follows no entity, DTD or address. libxml2 refuses elements nested over 256 deep."""
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
    try:
        return etree.fromstring(archive.read_xml(part), parser)
    except etree.XMLSyntaxError as error:
        raise damaged(archive.name, f"{part}: {error.msg}") from error
