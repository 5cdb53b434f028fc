"""HTML, JSX and front matter inside Markdown, masked so that every character keeps its offset."""

import re

from whyso.documents.transcript import superscript

GONE = "\ufdd0"
BREAK = "\ufdd1"
"""Unicode non-characters: one stands for masked text, the other for a tag that ends a paragraph."""

HIDDEN_TAGS = frozenset("script style template del s strike svg noscript iframe head select".split())
HIDING_STYLE = re.compile(r"display\s*:\s*['\"]?none|visibility\s*:\s*['\"]?hidden|line-through", re.IGNORECASE)
BLOCK_TAGS = frozenset(
    "address article aside blockquote body caption center dd details dialog div dl dt fieldset figcaption figure"
    " footer form h1 h2 h3 h4 h5 h6 header hr html li main nav ol p pre section summary table tbody tfoot thead tr"
    " ul".split()
)
_VOID_TAGS = frozenset("br hr img input link meta source wbr".split())
_INLINE_TAGS = frozenset(
    "a abbr audio b big button cite code em font i ins kbd label mark picture q samp small span strong sub sup td th"
    " tt u var video".split()
)

_FRONT_MATTER = re.compile(r"\ufeff?(---|\+\+\+)[ \t]*\n(?=[\w\"'-]+ ?[:=]|#).*?\n(?:\1|\.\.\.)[ \t]*$", re.S | re.M)
_OPENING = re.compile(
    r"""^[ \t>]*(?:[-*+]\ |\d+\.\ )?(?P<fence>`{3,}(?=[^`\n]*$)|~{3,})
    | (?<!`)(?P<ticks>`{1,3})(?!`)[^\n]{1,500}?(?<!`)(?P=ticks)(?!`) | \\.
    | (?P<comment><!--|\{/\*)
    | (?P<script>^(?:import\ [^\n]{0,300}from\ ['"][^\n]*|export\ (?:const|default)\ [^\n]*|:::+\w*[ \t]*$)
        | \{[\#:/](?:if|else|each)\b[^}\n]{0,200}\} | \[![A-Z]{3,9}\] | \[\^[\w-]{1,30}\]:?
        | (?:\[\[[\w-]{1,200}\]\]|\{\#[\w-]{1,200}\})(?=[ \t]*$))
    | <sup>(?P<raised>[^<\n]{1,20})</sup>
    | <(?P<closing>/?)(?P<tag>[A-Za-z][\w.]{0,40})(?=[\s/>])
    """,
    re.VERBOSE | re.MULTILINE,
)
_TAG_PART = re.compile(r"""=\s*"[^"]*"|=\s*'[^']*'|[{}<>]""")
_SCRIPT_PART = re.compile(r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|[{}]""")
_HIDING_ATTRIBUTE = re.compile(r"\shidden(?=[\s=>/])")
_QUOTED = re.compile(r""""[^"]*"|'[^']*'""")
_MAX_TAG = 20_000
_MAX_FAILED_TAGS = 200


def mask(text: str) -> str:
    """The same text, with what a reader of the rendered page would not see turned into GONE and BREAK."""
    parts: list[str] = []
    front = _FRONT_MATTER.match(text)
    done = position = front.end() if front else 0
    parts.append(_masked(text[:done], GONE))
    closed = set(re.findall(r"</([\w.]{1,41})\s*>", text))
    failures = 0
    while match := _OPENING.search(text, position):
        position, end, filler = match.end(), 0, GONE
        if fence := match["fence"]:
            closing = re.compile(rf"^[ \t>]*{fence}{fence[0]}*[ \t]*$", re.MULTILINE).search(text, position)
            position = closing.end() if closing else len(text)
        elif raised := match["raised"]:
            shown = superscript(text[max(0, match.start() - 20) : match.start()], raised)
            parts += [text[done : match.start()], shown.rjust(len(raised) + 5, GONE) + GONE * 6]
            done = position
        elif match["script"]:
            end = position
        elif failures > _MAX_FAILED_TAGS:
            continue  # Each search for an end that is not there is costly, and such a file is not markup.
        elif match["comment"]:
            end = text.find("-->" if match["comment"] == "<!--" else "*/}", position) + 3
            end, failures = (end, failures) if end > 2 else (0, failures + 1)
        elif (tag := match["tag"]) and (tag in closed or tag in _VOID_TAGS | BLOCK_TAGS or tag[0].isupper()):
            end = _tag_end(text, position)
            failures += not end
            end, filler = _element(text, match, end, tag in closed)
        if end:
            parts += [text[done : match.start()], _masked(text[match.start() : end], filler)]
            done = position = end
    masked = "".join([*parts, text[done:]])
    return re.sub(rf"^[ \t]*[{GONE}{BREAK}][{GONE}{BREAK} \t]*$", lambda line: " " * len(line[0]), masked, flags=re.M)


def _masked(text: str, filler: str) -> str:
    return "\n".join(filler * len(line) for line in text.split("\n"))


def _element(text: str, match: re.Match[str], end: int, is_closed: bool) -> tuple[int, str]:
    """Where the masking of a tag ends (0 for a placeholder such as "<Company name>"), and with what."""
    written, name = text[match.start() : end], match["tag"].lower()
    if not end or not (is_closed or name in _VOID_TAGS or match["tag"] in BLOCK_TAGS or written.endswith("/>")):
        return 0, GONE
    hidden = name in HIDDEN_TAGS or HIDING_STYLE.search(written) or _HIDING_ATTRIBUTE.search(_QUOTED.sub("", written))
    if hidden and is_closed and not match["closing"] and not written.endswith("/>"):
        depth = 1
        for other in re.compile(rf"<(/?){re.escape(match['tag'])}(?:\s[^<>]*)?>").finditer(text, end):
            depth += -1 if other[1] else 1
            if not depth:
                return other.end(), GONE
        return len(text), GONE
    return end, GONE if name in _INLINE_TAGS - {"td", "th"} or name in ("img", "wbr") else BREAK


def _tag_end(text: str, position: int) -> int:
    """Just past the ">" that closes a tag, whose attributes may hold JavaScript in braces. 0 if there is none."""
    limit, depth = position + _MAX_TAG, 0
    while part := (_SCRIPT_PART if depth else _TAG_PART).search(text, position, limit):
        position = part.end()
        depth += (part[0] == "{") - (part[0] == "}")
        if part[0] == ">":
            return position
        if part[0] == "<" or depth < 0:
            break
    return 0
