"""A question and each of its options as one statement that can be checked."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from whyso.models.parser import load_parser
from whyso.questions.blanks import fill
from whyso.questions.clauses import AUXILIARIES, is_auxiliary, uninvert
from whyso.questions.frames import WH_WORDS, wh_frame
from whyso.questions.statements import read_answers, state
from whyso.questions.stems import BLANK, split_stem
from whyso.questions.wording import sentence, trimmed

_IMPERATIVE = re.compile(
    r"(?:please )?(?:identify|name|select|choose|pick|state|give|find|determine|calculate|compute|list|indicate|mark)"
    r" (?=(the|an?|one|two|three|all|each|wh\w+|how)\b)",
    re.I,
)
_DEFINE = re.compile(r"(?:define|describe|explain) (?!wh|how)", re.I)
_ANSWER_FIRST = re.compile(r"(?:this|these|which of these) (?=(?:is|are|would|will|can|could|may|has|have)\b)", re.I)
_TRUE_OR_FALSE = re.compile(
    r"^\(?(?:true\s*(?:or|/)\s*false|t\s*/\s*f|yes\s*(?:or|/)\s*no)\)?\s*[:?.,\-–—]*\s*|^is it (?:true|correct) that |"
    r"[\s,:\-–—]*\(?\b(?:true\s*(?:or|/)\s*false|t\s*/\s*f|yes\s*(?:or|/)\s*no)\s*\??\)?[?.]?\s*$",
    re.I,
)
_OPENS_QUESTION = re.compile(rf"(?:^|, )(?:{'|'.join(sorted(AUXILIARIES | WH_WORDS - {'when'}))})\b", re.I)
_TWO_QUESTIONS = re.compile(r"^(?:wh|how).* and (?:what|how|why|where) (?:is|are|do|does|can)\b", re.I)
_UNFINISHED = re.compile(r"\b(?:is|are|the|an?|to|that|because|called)[\s.:…]*$")
# Code, quotations and long addresses confuse the parser, so it sees a name in their place.
_HIDDEN = re.compile(r"[Xx]qz(\d+)n")
_LITERAL = re.compile(rf'`[^`]+`|"[^"]+"|“[^”]+”|\S{{60,}}|{_HIDDEN.pattern}')
_YES = re.compile(r"(?:(yes|true)|no|false)(?:$|[,.;:]\s*|\s+(?=because))", re.I)


@dataclass(frozen=True, slots=True)
class Hypothesis:
    scenario: str
    """The stem's other sentences, or ""."""
    statement: str
    core: str
    """`statement` without the kind of thing asked for: "A hen lays eggs" for "A hen is the animal that lays eggs"."""

    @property
    def text(self) -> str:
        return f"{self.scenario} {self.statement}".strip()


def hypotheses(stem: str, options: Sequence[str]) -> list[Hypothesis]:
    """One hypothesis for each option.

    >>> hypotheses("What does the pump run on?", ["diesel"])[0].statement
    'The pump runs on diesel.'
    """
    if options and all(_YES.match(option.strip()) for option in options):
        return _yes_or_no(stem, options)
    scenario, asking = split_stem(stem)
    return [Hypothesis(scenario, *pair) for pair in _statements(_as_question(asking), options)]


def assertion(stem: str) -> Hypothesis:
    """What a true/false or yes/no question asks us to check."""
    scenario, asking = split_stem(_TRUE_OR_FALSE.sub("", stem.strip()))
    statement = sentence(_declared(trimmed(asking)) if asking.endswith("?") else asking)
    return Hypothesis(scenario, statement, statement)


def _yes_or_no(stem: str, options: Sequence[str]) -> list[Hypothesis]:
    claim = assertion(stem)
    found = []
    for option in options:
        reply = _YES.match(option.strip())
        assert reply
        statement = trimmed(claim.statement)
        if not reply[1]:
            statement = f"It is not true that {statement[:1].lower()}{statement[1:]}"
        reason = trimmed(option.strip()[reply.end() :])
        statement = sentence(statement, ":" if reason and not reason.startswith("because") else "", reason)
        found.append(Hypothesis(claim.scenario, statement, statement))
    return found


def _declared(question: str) -> str:
    """A yes/no question in statement order."""
    if not any(
        re.sub("n['’]t", "", word) in AUXILIARIES for word in re.findall(r"(?:^|, )([\w'’]+)", question.lower())
    ):
        return question
    doc = load_parser()(question)
    for token in doc:
        opens = is_auxiliary(token) and (token.i == 0 or token.nbor(-1).text == ",") and len(doc) - token.i > 2
        if opens and (clause := uninvert(doc[token.i :], needs_predicate=True)):
            return f"{doc[: token.i].text} {clause}"
        if opens:
            return f"{doc[: token.i].text} {doc[token.i + 1 : -1].text} {token.lower_} {doc[-1].text}"
    return question


def _as_question(asking: str) -> str:
    """An instruction as the question that it stands for."""
    asking = re.sub(r", if any(?:thing)?,", "", asking)
    if BLANK.search(asking):
        return asking
    if order := _IMPERATIVE.match(asking):
        rest = trimmed(asking[order.end() :])
        if order[1].lower() in WH_WORDS:
            return f"{rest}?"
        if chosen := re.fullmatch(r"(?:the|an?|all(?: of)?(?: the)?|each) (\w+(?: \w+)?) (?:that|which) (.+)", rest):
            return f"Which {chosen[1]} {chosen[2]}?"
        return f"What is {rest}?"
    if order := _DEFINE.match(asking):
        return f"What is {trimmed(asking[order.end() :])}?"
    return asking


def _statements(asking: str, options: Sequence[str]) -> list[tuple[str, str]]:
    if _is_wh_question(asking) and (stated := _from_parse(asking, options)):
        return stated
    if _ANSWER_FIRST.match(asking) and not BLANK.search(asking) and _is_complete(asking):
        asking = _ANSWER_FIRST.sub("___ ", asking, count=1)
    asking = re.sub(r"\b(?:this|these)\?$", "___", asking) if not _OPENS_QUESTION.search(asking) else asking
    is_closed = re.search(r"(?<!\.)[.!]$", asking) or (asking.endswith("?") and _OPENS_QUESTION.search(asking))
    if is_closed and not BLANK.search(asking) and not _UNFINISHED.search(asking):
        statements = [sentence(trimmed(asking), ":", trimmed(option)) for option in options]
    else:
        statements = [fill(asking, option) for option in options]
    return [(statement, statement) for statement in statements]


def _is_wh_question(asking: str) -> bool:
    if BLANK.search(asking) or _TWO_QUESTIONS.search(asking) or not WH_WORDS & set(re.findall(r"\w+", asking.lower())):
        return False
    if re.search(r"\?[\"”')]*$|\bwhat\W*$", asking):
        return True
    # Without a question mark, "What plants need is" waits to be completed.
    opens = re.search(r"(?:^|, )(?:what|which of|why|how)\b|^(?:which|who)\b|, which .*\.$", asking, re.I)
    return bool(opens) and not _UNFINISHED.search(asking)


def _from_parse(asking: str, options: Sequence[str]) -> list[tuple[str, str]] | None:
    literals: list[str] = []

    def hide(literal: re.Match[str]) -> str:
        literals.append(literal[0])
        return f"Xqz{len(literals) - 1}n"

    def shown(text: str) -> str:
        return _HIDDEN.sub(lambda name: literals[int(name[1])], text)

    texts = [trimmed(asking) + "?", *(trimmed(option) + "?" * option.rstrip().endswith("?") for option in options)]
    question, *answers = load_parser().pipe([_LITERAL.sub(hide, text) for text in texts])
    frame = wh_frame(question[:-1])
    if frame is None:
        return None
    before, after, lead, head = map(shown, (frame.before, frame.after, frame.lead, frame.head))
    frame = replace(frame, before=before, after=after, lead=lead, head=head)
    return [state(frame, replace(answer, text=shown(answer.text))) for answer in read_answers(answers)]


def _is_complete(asking: str) -> bool:
    """Whether "This ..." stands for the answer, as in "This is used to cut wood", or waits for it at the end."""
    return len(asking.split()) > 4 and not re.search(r"\b(?:of|as|by|in|for|with|called|from|on)\W*$", asking)
