"""Blocks to facts: the one stage that all formats share."""

import re
from dataclasses import dataclass, replace

from whyso.documents import english, leaning, wording
from whyso.documents.blocks import BULLET, Layout
from whyso.documents.contents import without_contents
from whyso.documents.fact import Context, ContextKind, Document, Fact
from whyso.documents.lines import mended
from whyso.documents.outline import Node, outline
from whyso.documents.rows import row_sentences
from whyso.documents.sentences import MAX_READING, Sentence, pieces, sentences, size, tidy

_CAPTION = re.compile(r"Table(?: [\dIVX][\d.-]*)? ?[:.–—]? (?=[A-Z])")
_MAX_HEADING = 300
_MAX_PREVIOUS = 2


def assemble(layout: Layout, source: str) -> Document:
    assembler = _Assembler(layout, source)
    nodes = list(outline(list(mended(list(without_contents(layout.blocks))))))
    for node in nodes:
        assembler.add(node)
    if not assembler.facts:
        for node in nodes:
            assembler.add_prose(node)
    return Document(source, layout.text, tuple(assembler.facts), tuple(layout.warnings))


@dataclass(frozen=True, slots=True)
class _Wording:
    """A fact's text, with the context that went into it."""

    text: str
    context: tuple[Context, ...] = ()
    partial: bool = False


@dataclass(frozen=True, slots=True)
class _LeadIn:
    sentence: Sentence
    wording: _Wording
    caveat: str


class _Assembler:
    def __init__(self, layout: Layout, source: str) -> None:
        self.facts: list[Fact] = []
        self._layout = layout
        self._source = source
        self._lead_ins: dict[Node | None, _LeadIn] = {}
        self._previous: Fact | None = None
        self._columns: Context | None = None
        self._names: tuple[str, ...] = ()
        self._caption: Context | None = None

    def add(self, node: Node) -> None:
        block = node.block
        if block.kind != "row":
            self._columns, self._names = None, ()
        if block.kind not in ("columns", "row"):
            self._caption = None
        if block.kind != "paragraph":
            self._previous = None
        if block.kind == "columns" and max(map(len, block.cells)) <= _MAX_HEADING:
            self._names = block.cells
            self._columns = self._context("columns", *block.passage.span, tidy(" | ".join(block.cells)))
        elif block.kind in ("columns", "row"):
            self._add_row(node)
        elif block.kind == "code":
            for piece in pieces(block.passage):
                self._emit(node, piece, _Wording(piece.text, partial=True))
        elif (
            block.kind != "heading"
            or len(block.passage.text) > _MAX_HEADING
            or not english.is_label(block.passage.text)
        ):
            self.add_prose(node)
        named = _CAPTION.match(block.passage.text)
        is_caption = block.kind == "caption" or (named and block.kind == "paragraph")
        if is_caption and len(block.passage.text) <= _MAX_HEADING:
            title = tidy(block.passage.text[named.end() if named else 0 :])
            self._caption = self._context("lead-in", *block.passage.span, title)

    def add_prose(self, node: Node) -> None:
        found = sentences(node.block.passage)
        is_heading = bool(node.headings) and node.headings[-1].passage is node.block.passage
        # In "6. Term. This agreement ends ...", the clause proper is the second sentence.
        first = int(len(found) > 1 and bool(node.block.marker) and english.is_title(found[0].text.rstrip(".")))
        lead = self._lead_of(node)
        for number, sentence in enumerate(found):
            as_written = is_heading or number < first
            worded = _Wording(sentence.text) if as_written else self._worded(node, sentence, number == first)
            if size(worded.text) > MAX_READING:
                worded = _Wording(sentence.text, partial=True)
            if lead and wording.withholds(lead) and not (number == first and node.parent in self._lead_ins):
                is_bare = number == 0 and not worded.context
                worded = replace(self._after_previous(worded.text) if is_bare else worded, partial=True)
            self._emit(node, sentence, worded)
            self._previous = None if as_written else self.facts[-1]
        items = [child.block.passage.text for child in node.children]
        if found and items and wording.introduces(sentence.text, items[0]):
            self._lead_ins[node] = _LeadIn(sentence, worded, wording.list_caveat(worded.text, items))

    def _lead_of(self, node: Node) -> str | None:
        """The sentence that may introduce this item, or this paragraph, as it does a quotation."""
        if node.parent in self._lead_ins:
            return self._lead_ins[node.parent].wording.text
        return self._previous.text if self._previous else None

    def _worded(self, node: Node, sentence: Sentence, is_first: bool) -> _Wording:
        block, text = node.block, sentence.text
        if sentence.piece:
            return self._after_previous(text)
        lead_in = self._lead_ins.get(node.parent)
        if is_first:
            in_glossary = any(wording.is_glossary(heading.passage.text[:100]) for heading in node.headings[-2:])
            if (in_glossary or (block.defines and not lead_in)) and (entry := wording.definition(text)):
                return _Wording(entry)
            if lead_in and (text[0].islower() or not wording.is_preamble(lead_in.sentence.text)):
                return self._after_lead_in(lead_in, text)
        leans, subjectless = leaning.leans_back(text), leaning.lacks_subject(text)
        is_fragment = is_first and block.marker == BULLET and _is_fragment(text)
        if not (leans or subjectless or is_fragment):
            return _Wording(text)
        # After a sentence with a subject of its own, that subject is meant, not the heading's.
        opens_item = is_first and bool(block.marker)
        if self._previous and (leans or not (opens_item or _leans_on_heading(self._previous))):
            return self._after_previous(text)
        if not (topic := self._topic(node)):
            return _Wording(text)
        whole = leaning.with_subject(topic.text, text) if subjectless else None
        return _Wording(wording.finished(whole or f"{topic.text}: {text}"), (topic,))

    def _after_lead_in(self, lead_in: _LeadIn, item: str) -> _Wording:
        lead, outer = lead_in.sentence, lead_in.wording
        if size(outer.text) + size(item) > MAX_READING - 10:
            outer = _Wording(lead.text, partial=True)
        own = self._context("lead-in", lead.start, lead.end, lead.text)
        if size(outer.text) + size(item) > MAX_READING - 10:
            return _Wording(item, (own,), partial=True)
        text = wording.with_lead_in(outer.text, item, lead_in.caveat)
        fits = size(" ".join([*(part.text for part in outer.context if part.kind == "previous"), text])) <= MAX_READING
        context = [part for part in outer.context if fits or part.kind != "previous"]
        return _Wording(text, (*context, own), outer.partial or bool(lead_in.caveat))

    def _after_previous(self, text: str) -> _Wording:
        """With the sentence before, and the one that that leans on in turn."""
        if not (previous := self._previous):
            return _Wording(text)
        chain = [part for part in previous.context if part.kind == "previous"]
        chain.append(self._context("previous", previous.start, previous.end, previous.text))
        # The first sentence of a chain names the subject; those between only repeat the pronoun.
        chain = chain if len(chain) <= _MAX_PREVIOUS else [chain[0], chain[-1]]
        while len(chain) > 1 and size(" ".join([*(part.text for part in chain), text])) > MAX_READING:
            del chain[0]
        return _Wording(text, tuple(chain) if size(chain[0].text) + size(text) <= MAX_READING else ())

    def _topic(self, node: Node) -> Context | None:
        for heading in reversed(node.headings):
            if len(heading.passage.text) <= _MAX_HEADING and (name := leaning.topic(tidy(heading.passage.text))):
                return self._context("heading", *heading.passage.span, name)
        return None

    def _add_row(self, node: Node) -> None:
        columns = (self._columns,) if self._columns else ()
        title = self._caption or (None if columns else self._topic(node))
        for text in row_sentences(self._names, node.block.cells):
            worded = _Wording(text, columns)
            if title and size(title.text) + size(text) < MAX_READING:
                worded = _Wording(f"{title.text.rstrip('.:')}: {text}", (title, *columns))
            self._emit(node, Sentence(text, *node.block.passage.span), worded)

    def _context(self, kind: ContextKind, start: int, end: int, text: str) -> Context:
        layout = self._layout
        return Context(kind, layout.text[start:end], start, end, text, layout.line_at(start), layout.page_at(start))

    def _emit(self, node: Node, sentence: Sentence, worded: _Wording) -> None:
        layout, start = self._layout, sentence.start
        self.facts.append(
            Fact(
                source=self._source,
                quote=layout.text[start : sentence.end],
                start=start,
                end=sentence.end,
                text=worded.text,
                block=node.group,
                line=node.block.line or layout.line_at(start),
                page=layout.page_at(start),
                heading=tidy(node.headings[-1].passage.text[:_MAX_HEADING]) if node.headings else None,
                chapters=tuple(tidy(above.passage.text[:_MAX_HEADING]) for above in node.headings[:-1]),
                clause=node.clause,
                context=worded.context,
                partial=worded.partial or sentence.piece is not None,
            )
        )


def _leans_on_heading(fact: Fact) -> bool:
    return any(part.kind == "heading" for part in fact.context)


def _is_fragment(item: str) -> bool:
    words = english.words_of(item)
    return len(words) <= 6 and not english.has_stop(item) and not english.has_main_verb(words)
