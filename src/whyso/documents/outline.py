"""Which heading and clause each block stands under, and which paragraph introduces each list item."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from whyso.documents.blocks import BULLET, MAX_NESTING, Block
from whyso.documents.english import has_stop, is_title

_HEADING_NUMBER = re.compile(r"(?:(?:article|section|clause|§)\s*)(\d+(?:\.\d+)*|[IVX]+)\b", re.IGNORECASE)
_GUESSED_LEVEL = 99
_ROMAN = re.compile(r"[ivx]+")


@dataclass(slots=True, eq=False)
class Node:
    block: Block
    headings: tuple[Block, ...]
    """Outermost first."""
    group: int
    """Shared by the items of one list and their lead-in, and by the rows of one table."""
    clause: str | None = None
    style: str = ""
    parent: "Node | None" = None
    children: list["Node"] = field(default_factory=list)


def outline(blocks: Sequence[Block]) -> Iterator[Node]:
    headings: tuple[Block, ...] = ()
    section_clause = None
    open_nodes: list[Node] = []
    node: Node | None = None
    for number, block in enumerate(blocks):
        before = node
        guessed = _is_untagged_heading(block, blocks[number + 1 : number + 2], open_nodes)
        if block.kind == "heading" or guessed:
            level = _GUESSED_LEVEL if guessed else block.depth
            heading = Block("heading", block.passage, level) if guessed else block
            headings = (*(outer for outer in headings if outer.depth < level), heading)
            named = _HEADING_NUMBER.match(block.passage.text)
            section_clause = named[1] if named else block.marker.rstrip(".") or None
            open_nodes = []
        node = Node(block, headings, number, section_clause)
        if block.kind == "paragraph" and not guessed:
            _nest(node, open_nodes)
            if block.marker and before and (node.parent or before.block.marker):
                node.group = (node.parent or before).group
        elif block.kind == "row" and before and before.block.kind in ("caption", "columns", "row"):
            node.group = before.group
        yield node


def _is_untagged_heading(block: Block, following: Sequence[Block], open_nodes: list[Node]) -> bool:
    """A title typed as a plain line, or as "3. Return of information", with prose after it."""
    if block.kind != "paragraph" or not following or following[0].kind != "paragraph":
        return False
    text, after = block.passage.text, following[0]
    if block.marker:
        if not block.marker[0].isdigit() or _style(after.marker, []) == _style(block.marker, []):
            return False
        if after.marker.startswith(block.marker.rstrip(".") + ".") and len(text) < 60 and text[-1].isalpha():
            return True
        if open_nodes and open_nodes[-1].block.passage.text.endswith(":") and len(after.passage.text) < 100:
            return False
    prose_follows = has_stop(after.passage.text) or after.passage.text.endswith(":")
    return is_title(text) and (prose_follows or (bool(after.marker) and not block.marker))


def _nest(node: Node, open_nodes: list[Node]) -> None:
    """Close the items that this paragraph ends, and open it under what is left."""
    block = node.block
    node.style = _style(block.marker, open_nodes)
    while open_nodes and open_nodes[-1].block.depth > block.depth:
        open_nodes.pop()
    for position, other in enumerate(open_nodes):
        if other.block.depth == block.depth and (not node.style or _closes(node.style, other.style)):
            del open_nodes[position:]
            break
    if open_nodes:
        node.clause = open_nodes[-1].clause
        if block.marker:
            node.parent = open_nodes[-1]
            node.parent.children.append(node)
    if block.marker not in ("", BULLET):
        label = block.marker.strip("().")
        outermost = not node.clause or "." in label or (label.isdigit() and not any(o.block.marker for o in open_nodes))
        node.clause = label if outermost else f"{node.clause}({label})"
    if len(open_nodes) < MAX_NESTING:
        open_nodes.append(node)


def _closes(style: str, other: str) -> bool:
    """An item closes its elder sibling, and "3." closes "2.4"."""
    return style == other or (style.replace(".", "").isdigit() and other.startswith(style + "."))


def _style(marker: str, open_nodes: list[Node]) -> str:
    """What a marker shares with its siblings: "(c)" gives "(a)", "(iv)" gives "(i)", and "2.10." gives "1.1"."""
    label = marker.strip("().")
    if not label.isalpha():
        return re.sub(r"\d+", "1", marker).rstrip(".")
    follows_letter = len(label) == 1 and any(
        other.block.marker == marker.replace(label, chr(ord(label) - 1)) for other in open_nodes
    )
    kind = "i" if _ROMAN.fullmatch(label.lower()) and not follows_letter else "a"
    return marker.replace(label, kind.upper() if label.isupper() else kind)
