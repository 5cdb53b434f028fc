"""Where the sentences of a stem or a paragraph begin and end."""

import re

import sentencex

# Quiz exports often drop the space after a sentence: "...enter the cell.Which student".
_UNSPACED = re.compile(r"(?<=[a-z]{2}[.?])(?=(?:Wh(?:at|ich|y|en|ere|o)|How) )")


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """The start and end of each sentence, without the space around it. One line break does not end a sentence."""
    flowing = re.sub(r"(?<![\r\n])\r?\n(?![\r\n])", lambda end: " " * len(end[0]), text)
    spans = []
    position = 0
    for segment in sentencex.segment("en", flowing):
        for piece in _UNSPACED.split(segment):
            if piece := piece.strip():
                start = flowing.index(piece, position)
                position = start + len(piece)
                spans.append((start, position))
    return spans
