"""What kind of question this is, as data for the stage that decides it."""

import re
from dataclasses import dataclass, field
from typing import Literal

from whyso.models.verbs import verb_lemmas
from whyso.questions.hypotheses import Hypothesis, assertion
from whyso.questions.question import Option, Question
from whyso.questions.stems import SEVERAL, split_stem
from whyso.questions.wording import trimmed

_TRUTH = {
    **dict.fromkeys(("true", "t", "yes", "y", "correct", "right"), True),
    **dict.fromkeys(("false", "f", "no", "n", "incorrect", "wrong"), False),
}
_OTHERS = (
    r"(?: of)?(?: the| these| those| them)?"
    r"(?: (?:above|below|other|preceding|previous|listed|answers?|options?|choices?|statements?))*"
)
_ARE_RIGHT = r"(?: (?:is|are) (?:correct|true|right)| apply| applies)?"
_ALL = re.compile(rf"(?:all|both|any|each){_OTHERS}{_ARE_RIGHT}")
_NONE = re.compile(rf"(?:none|neither){_OTHERS}{_ARE_RIGHT}")
_LISTED = re.compile(
    r"(?:(?P<neither>neither|none of) |both |either |only |all of )?(?:(?:answers?|options?|choices?|statements?) )?"
    rf"(?P<names>\(?\w+\)?(?:(?:,? (?:and|nor|or|&) |, ?| ?[&+] ?)\(?\w+\)?)*)(?P<only>,? only)?{_ARE_RIGHT}"
)
_ROMAN = re.compile(r"(?:^|(?<=\s))\(?(I{1,3}|IV|VI{0,2})[.):]\s+", re.I)

_FALSE = {"false": "true", "untrue": "true", "incorrect": "correct", "inaccurate": "accurate", "wrong": "correct"}
_IS_FALSE = re.compile(
    rf"\b(?:(?<=is )|(?<=are )|(?<=be ))({'|'.join(_FALSE)})\b(?=\W*$| (?:about|regarding|of|for|concerning|in|with)\b)"
    rf"|\b({'|'.join(_FALSE)})(?= (?:statement|option|answer|sentence)s?\b)",
    re.I,
)
_EXCEPT = re.compile(
    r"[,\s]*\b(?:except|with the exception of)(?: for)?"
    r"(?: wh(?:ich|at)(?: one| of the following| of these)?)?[\s_:.?…]*$",
    re.I,
)
_ALL_OF = re.compile(r"\b(?:all|each|every one|any)(?: of)? (?:the following|these|the below)\b", re.I)
_NOT = re.compile(
    r"\b(?:(?P<do>do|does|did) ?n[o'’]t (?P<verb>\w+)|(?P<can>can ?not|can['’]t|won['’]t)|not\b ?)|n['’]t\b"
    r"|\b(?P<least>least)(?= (?:likely|probable)\b)",
    re.I,
)
_CHOOSING = re.compile(r"\b(?:which|what|who|identify|select|choose|pick)\b", re.I)
_NEW_CLAUSE = re.compile(
    r"\b(?:that|who|which|whose|why|how|when|where|if|because|but|although|while|and|so|unless|since|whether)\b", re.I
)


@dataclass(frozen=True, slots=True)
class Truth:
    """A true/false or yes/no question."""

    hypothesis: Hypothesis
    true_label: str
    false_label: str


@dataclass(frozen=True, slots=True)
class Compound:
    """An option that speaks of other options."""

    kind: Literal["all", "none"]
    """Whether it says that all of `labels` are right, or that none is."""
    labels: tuple[str, ...]
    excluded: tuple[str, ...] = ()
    """Parts that it says are wrong: II, in "I and III only"."""


@dataclass(frozen=True, slots=True)
class Form:
    stem: str
    """The stem to make hypotheses from: without its NOT or EXCEPT, and without numbered statements."""
    parts: tuple[Option, ...]
    """What to check: the plain options, or the stem's statements I, II, III. Empty if `truth` is set."""
    compounds: dict[str, Compound] = field(default_factory=dict)
    """By the option's label. Their own `labels` are those of `parts`."""
    truth: Truth | None = None
    negated: bool = False
    """The answer is the option whose hypothesis does not hold."""
    several: bool = False
    """The stem says that more than one option may be right."""


def question_form(question: Question) -> Form:
    if truth := _truth(question):
        return Form(question.stem, (), truth=truth)
    stem, parts = _numbered_statements(question)
    compounds = {
        option.label: compound for option in question.options if (compound := _compound(option, question, parts))
    }
    if not parts:
        parts = tuple(option for option in question.options if option.label not in compounds)
    plain = tuple(part.label for part in parts)
    compounds = {label: c if c.labels else Compound(c.kind, plain) for label, c in compounds.items()}
    if not parts or any(not set(compound.labels) <= set(plain) for compound in compounds.values()):
        stem, parts, compounds = question.stem, question.options, {}
    positive = positive_stem(stem) if question.options else None
    several = bool(
        SEVERAL.search(" ".join(stem.split())) or re.match(r"(?:select|choose|check|mark|tick|pick) all\b", stem, re.I)
    )
    return Form(positive or stem, parts, compounds, negated=positive is not None, several=several)


def _truth(question: Question) -> Truth | None:
    labels = {_TRUTH.get(trimmed(option.text).lower()): option.label for option in question.options}
    if len(question.options) != 2 or set(labels) != {True, False}:
        return None
    return Truth(assertion(question.stem), labels[True], labels[False])


def _numbered_statements(question: Question) -> tuple[str, tuple[Option, ...]]:
    """The stem without its statements I, II, ..., and those statements, if the options refer to them."""
    before, *pieces = _ROMAN.split(question.stem)
    if [name.upper() for name in pieces[:4:2]] != ["I", "II"]:
        return question.stem, ()
    names, texts = [name.upper() for name in pieces[::2]], [text.strip() for text in pieces[1::2]]
    if texts[-1].endswith("?"):
        rest, asking = split_stem(texts[-1])
        before, texts[-1] = (f"{before} {asking}", rest) if rest else (before, texts[-1])
    parts = tuple(Option(name, trimmed(text)) for name, text in zip(names, texts, strict=True))
    if all(_compound(option, question, parts) for option in question.options):
        return before.strip(), parts
    return question.stem, ()


def _compound(option: Option, question: Question, numbered: tuple[Option, ...]) -> Compound | None:
    """With no labels, it speaks of all the plain options."""
    text = trimmed(option.text).lower()
    # A bare "none" or "all" among amounts is an amount.
    is_amount = text in ("none", "all", "any", "each") and re.search(r"\bhow (?:many|much)\b", question.stem, re.I)
    if not is_amount and (_ALL.fullmatch(text) or _NONE.fullmatch(text)):
        return Compound("all" if _ALL.fullmatch(text) else "none", ())
    listed = _LISTED.fullmatch(text)
    if not listed:
        return None
    names = [name for name in re.findall(r"\w+", listed["names"]) if name not in ("and", "nor", "or")]
    if numbered:
        known = {part.label.lower(): part.label for part in numbered}
    else:
        others = [other for other in question.options if other is not option]
        # Options that are themselves letters or numbers are answers, as with blood types: "A", "B", "A and B".
        known = {trimmed(other.text).lower(): other.label for other in others}
        if not set(names) <= set(known) and not any(len(text) == 1 for text in known):
            known = {chr(ord("a") + n): other.label for n, other in enumerate(question.options) if other is not option}
            known |= {other.label.lower(): other.label for other in others if other.label.isalpha() or "both" in text}
        elif not text.startswith(("both", "neither")):
            return None
    if not set(names) <= set(known) or (len(names) < 2 and not numbered):
        return None
    labels = tuple(known[name] for name in names)
    if listed["neither"]:
        return Compound("none", labels)
    return Compound("all", labels, tuple(part.label for part in numbered if part.label not in labels))


def positive_stem(stem: str) -> str | None:
    """The stem without the negation that asks for the odd option out; None if it has no such negation."""
    scenario, asking = split_stem(stem)
    positive = _without_except(asking) or _without_false(asking) or _without_not(asking)
    return f"{scenario} {positive}".strip() if positive else None


def _without_except(asking: str) -> str | None:
    found = _EXCEPT.search(asking)
    if not found:
        return None
    rest = asking[: found.start()]
    group = _ALL_OF.search(rest) or re.search(r"\b(?:all|everything)\b(?=$| (?:is|are)\b)", rest, re.I)
    if not group:
        return f"{rest}, including ___."
    if group.start() == 0:
        return f"Which of the following{rest[group.end() :]}?"
    after = rest[group.end() :]
    return f"{rest[: group.start()]}which of the following{after}?" if after.strip() else f"{rest[: group.start()]}___."


def _without_false(asking: str) -> str | None:
    found = _IS_FALSE.search(asking)
    if not found or not _CHOOSING.search(asking[: found.start()]):
        return None
    return asking[: found.start()] + _FALSE[found[0].lower()] + asking[found.end() :]


def _without_not(asking: str) -> str | None:
    for found in _NOT.finditer(asking):
        before, after = asking[: found.start()], asking[found.end() :]
        choosing = list(_CHOOSING.finditer(before))
        # Only the main clause's negation turns the question round, unless capitals say otherwise.
        opener = next((word for word in choosing if re.search(r"(?:^|[,:] )(?:\w+ )?$", before[: word.start()])), None)
        between = re.sub(r"^ the \w+ (?:that|which)\b", "", before[opener.end() :]) if opener else ""
        in_main_clause = opener is not None and not _NEW_CLAUSE.search(between) and not re.match(r"only|to\b", after)
        is_blank_subject = re.fullmatch(r"(?:an? |the )?_+ (?:is|are|was|were) ", before, re.I) and after.startswith(
            ("a ", "an ", "one of")
        )
        if in_main_clause or is_blank_subject or ("NOT" in found[0] and not asking.isupper()):
            return " ".join((before + _affirmed(found) + after).split())
    return None


def _affirmed(negation: re.Match[str]) -> str:
    if negation["least"]:
        return "most"
    if negation["can"]:
        return "will" if negation["can"].lower().startswith("w") else "can"
    if not negation["do"]:
        return ""
    from whyso.questions.clauses import conjugated

    auxiliary, verb = negation["do"].lower(), negation["verb"]
    return conjugated(verb, auxiliary) if verb in verb_lemmas(verb) else f"{auxiliary} {verb}"
