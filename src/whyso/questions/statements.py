"""Put an option into a question's frame, in the way that suits the option's own grammar."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from whyso.models.terms import terms
from whyso.questions.clauses import FINITE_TAGS, SUBORDINATORS, can_be_verb
from whyso.questions.frames import Frame
from whyso.questions.wording import attach, lowered, sentence

if TYPE_CHECKING:
    from spacy.tokens import Doc

Shape = Literal["noun", "clause", "verb", "gerund", "infinitive", "adverbial"]

# Words with which a stem speaks of its options rather than of the world.
_ABOUT_OPTIONS = frozenset(
    terms(
        """statement statements sentence true correct correctly accurate accurately best most likely probably describe
        describes description explain explains identifies summarizes states regarding concerning pertaining happen
        occur fact valid right one following apply applies"""
    )
)
_TOPIC = re.compile(
    r"\b(?:about|regarding|concerning|pertaining to|(?<=true )(?:of|for)|describes?|happens? to) "
    r"(.+?)(?: (?:is|are) \w+(?: \w+)?)?$"
)
_WHY = re.compile(
    r"\b(?:explains?|explanation|describes?|reasons?|tells?|shows?)\b(?: for| of| as to)? "
    r"(why|how|(?<=reason )that) (.+?)(?: is)?$"
)
_NAMED = re.compile(
    r"(?:is|was|would be) ((?:an?|the|one) .+)|"
    r"(?:\w+ )?(?:describes|identifies|states) ((?:an?|the|one) [\w -]+ (?:of|between) .+)"
)
_HAPPENS = re.compile(
    r"(?:(?:will|would|could|might|may|most|likely|probably|usually|typically|is|to|has|have) )*"
    r"(?:happen|occur|result)(?:s|ed|red)?\b(?! in| from)(?: to (?P<patient>.+?))??"
    r"(?: (?P<when>(?:if|when|as|after|during|once|while|because|before)\b.+))?",
)


@dataclass(frozen=True, slots=True)
class Answer:
    text: str
    """As it stands inside a sentence."""
    shape: Shape


def read_answers(docs: Sequence["Doc"]) -> list[Answer]:
    """Options are written alike, so the shape of most of them corrects the parser on the others."""
    shapes: list[Shape] = [_shape(doc) if len(doc) else "noun" for doc in docs]
    answers = []
    for doc, shape in zip(docs, shapes, strict=True):
        is_odd = 2 * shapes.count(shape) < len(docs)
        if is_odd and (
            shape == "verb" or (shape == "clause" and (len(doc) < 4 or doc[0].is_lower) and doc[0].pos_ != "PRON")
        ):
            shape = "noun"
        elif is_odd and len(doc) > 3 and 2 * shapes.count("clause") > len(docs):
            shape = "clause" if shape == "noun" else shape
        is_name = not len(doc) or doc[0].pos_ == "PROPN" or any(token.is_title for token in doc[1:3])
        text = lowered(doc.text, common=not is_name)
        if doc.text.endswith("?"):
            answers.append(Answer(f'"{doc.text}"', "noun"))
        elif len(doc) > 2 and doc[0].tag_ == "VBZ" and doc[0].dep_ == "ROOT":
            answers.append(Answer(f"it {text}", "clause"))
        else:
            answers.append(Answer(text, shape))
    return answers


def _shape(doc: "Doc") -> Shape:
    first = doc[0]
    roots = [token for token in doc if token.dep_ == "ROOT"]
    if any(
        any(child.dep_ in ("nsubj", "nsubjpass", "csubj", "expl") and child.tag_[0] != "W" for child in root.lefts)
        and any(token.tag_ in FINITE_TAGS and token.is_lower for token in (root, *root.lefts))
        and not any(child.dep_ == "mark" for child in root.lefts)
        for root in roots
    ):
        return "clause"
    if first.lower_ == "to" and len(doc) > 1 and doc[1].pos_ in ("VERB", "AUX", "ADV"):
        return "infinitive"
    if first.pos_ in ("ADP", "SCONJ") or first.lower_ in SUBORDINATORS or first.lower_ == "so":
        return "adverbial"
    if first.tag_ == "VBG" and first.dep_ != "amod":
        return "gerund"
    if first.tag_ in ("VB", "VBP") and first.dep_ == "ROOT" and can_be_verb(first, "VB"):
        return "verb"
    return "noun"


def state(frame: Frame, answer: Answer) -> tuple[str, str]:
    """The full statement, and the same without the kind of thing that the question takes each option to be."""
    if frame.role in ("why", "how", "where", "when"):
        full = core = f"{frame.before} {_link(frame.role, answer)} {answer.text}"
    elif answer.shape == "clause":
        full = core = _with_clause(frame, answer.text)
    elif frame.role == "amount":
        unit = "" if set(terms(frame.head)) <= set(terms(answer.text)) else frame.head
        unit = f"of {unit}" if unit and frame.counts and re.fullmatch(r"[\d.,]+ [a-zA-Z]+", answer.text) else unit
        full = core = f"{frame.before} {answer.text} {unit} {frame.after}"
    else:
        core = _with_phrase(frame, answer)
        names_head = set(terms(frame.head)) - _ABOUT_OPTIONS <= set(terms(answer.text))
        full = core if names_head else _with_head(frame, answer)
    return sentence(frame.lead, full), sentence(frame.lead, core)


def _link(role: str, answer: Answer) -> str:
    is_adverb = re.match(r"(?:due to|every|each|once|twice|always|never|only)\b|\w+ly$", answer.text)
    if is_adverb or answer.shape in ("adverbial", "infinitive"):
        return ""
    if role == "why":
        return {"clause": "because", "verb": "to"}.get(answer.shape, "because of")
    if answer.shape in ("clause", "verb"):
        return {"how": "in that" if answer.shape == "clause" else ":", "when": "when"}.get(role, ":")
    if role == "how":
        return "by" if answer.shape == "gerund" else ":"
    if role == "when" and re.search(r"\d:\d\d|\d ?[ap]\.?m\b|noon|night|dawn|dusk", answer.text):
        return "at"
    return "on" if role == "when" and re.search(r"day\b|[a-z] \d\d?\b", answer.text) else "in"


def _with_phrase(frame: Frame, answer: Answer) -> str:
    before, text = frame.before, answer.text
    if frame.role == "subject" and not frame.preposition:
        if answer.shape == "verb":
            text = f"to {text}"
        return text + ("" if frame.after.startswith("'s") else " ") + frame.after
    if frame.preposition:
        return f"{before} {frame.after} {'' if answer.shape == 'adverbial' else frame.preposition} {text}"
    if frame.role == "object" and (answer.shape == "verb" or re.match(r"\w+ed\b|\w+$", text)):
        before = re.sub(r"\b(?:do|did)$", "", before)
    elif answer.shape == "verb" and frame.role == "complement":
        text = f"to {text}"
    return f"{attach(before + ' ', text)} {frame.after}"


def _described(frame: Frame) -> str:
    """The thing asked for, as a noun phrase: "the animal that lays eggs"."""
    rest = f"{frame.before} {frame.after}"
    if frame.preposition:
        return f"the {frame.head or 'one'} {frame.preposition} which {rest}"
    return f"the {frame.head} that {rest}" if frame.head else f"what {rest}"


def _with_head(frame: Frame, answer: Answer) -> str:
    if frame.role == "in place":
        if len(answer.text.split()) <= 2 and " of " not in frame.head:
            return f"{attach(frame.before + ' the ', answer.text)} {frame.head} {frame.after}"
        return f"{frame.before} {answer.text} ({frame.head}) {frame.after}"
    verb = "are" if frame.plural else "is"
    if frame.role == "subject" and answer.shape in ("noun", "gerund"):
        return f"{answer.text} {verb} {_described(frame)}"
    return f"{_described(frame)} {verb} {'to ' * (answer.shape == 'verb')}{answer.text}"


def _with_clause(frame: Frame, clause: str) -> str:
    """For an option that is a sentence of its own."""
    asked = " ".join(f"{frame.head} {frame.before} {frame.after}".split())
    if set(terms(asked)) - _ABOUT_OPTIONS <= set(terms(clause)):
        return clause
    why = _WHY.search(asked)
    if why and set(terms(asked[: why.start()])) <= _ABOUT_OPTIONS | {"main", "reason"}:
        return f"{why[2]} {'in that' if why[1] == 'how' else 'because'} {clause}"
    if frame.role == "subject" and not frame.head and (event := _HAPPENS.fullmatch(frame.after)):
        return f"{event['when'] + ', ' if event['when'] else ''}{_about(event['patient'] or '', clause)}"
    if (
        frame.role == "subject"
        and set(terms(frame.head)) <= _ABOUT_OPTIONS
        and (named := _NAMED.fullmatch(frame.after))
    ):
        return f"{named[1] or named[2]} is that {clause}"
    topic = _TOPIC.search(asked)
    if topic and " is " not in topic[1] and set(terms(asked.replace(topic[1], ""))) <= _ABOUT_OPTIONS:
        return _about(topic[1], clause)
    if (
        frame.role == "complement"
        and not frame.before.startswith("the ")
        and (it := re.match(r"it(?: is|['’]s) ", clause))
    ):
        return f"{frame.before} {clause[it.end() :]}"
    if frame.role in ("complement", "in place"):
        return f"{frame.before} {'the ' + frame.head if frame.head else ''} that {clause} {frame.after}"
    if frame.role == "amount":
        return f"{frame.before} {frame.head} {frame.after}: {clause}"
    return f"{_described(frame)} is that {clause}"


def _about(topic: str, clause: str) -> str:
    if set(terms(topic)) <= set(terms(clause)):
        return clause
    if (pronoun := re.match(r"(?:it|they) ", clause)) and not re.match(r"how|why|what", topic):
        return f"{topic} {clause[pronoun.end() :]}"
    return f"regarding {topic}, {clause}"
