"""The rules that take words away: `drop` a modifier, and `split` a coordination. Read backward, they add words."""

import re
from collections.abc import Sequence

from whyso.kernel import operators as table
from whyso.kernel.grammar import conjuncts, determiner, governor, is_episodic, is_supplement, own_words, verb_group
from whyso.kernel.lexicon import is_idiom, lemmas
from whyso.kernel.polarity import position, scopes
from whyso.kernel.premises import Premise
from whyso.kernel.quantities import date, quantity
from whyso.kernel.relations import Polarity, Relation
from whyso.kernel.rewrite import Rewrite, Step, lifted
from whyso.kernel.sentence import SUBJECTS, Sentence, Word, assemble, require, text_of
from whyso.kernel.tokens import tokenize

MODIFIERS = ("amod", "compound", "nmod", "nummod", "prep", "agent", "dative", "relcl", "acl", "advmod", "npadvmod")
EMPHASIS = (
    "at all",
    "also",
    "ever",
    "even",
    "really",
    "actually",
    "indeed",
    "however",
    "please",
    "anywhere",
    "yet",
    "anymore",
)
_SIGNPOST = re.compile(
    r"for (?:example|instance)|in (?:fact|addition|contrast|particular|short|other words)|on the other hand|as a result"
    r"|thus|therefore|moreover|furthermore|additionally|finally|similarly|importantly|(?:un)?like (?!the ).+"
    r"|as (?:figure|table)(?: \S+)? shows|as (?:mentioned|noted|discussed|described) (?:above|earlier|previously)",
    re.IGNORECASE,
)
_QUALIFIERS = table.CONDITIONS - {"when"} | {"unless", "except", "excluding", "according to", "in case", "otherwise"}
_FRAMES = re.compile(
    r"(?:theory|principle|dream|story|fiction|opinion|view|myth|legend|case|event|imagination|scenario|name|mind"
    r"|film|movie|novel|book|play|episode|game|series|version|simulation|model|account|plan|forecast)s?"
)
_OBJECT_OPTIONAL = "eat drink read write sing study play cook drive smoke paint teach dance hunt bake steal".split()
_COLLECTIVE = re.compile(
    r"between|among|together|each other|respectively|meets?|met|marr(?:y|ied)|mix\w*|combin\w+|sum|total|consist\w*"
    r"|compos\w+|compris\w+|ratio|differ\w*|similar|alike|equal\w*|share[sd]?|couple|pair"
)


def drop(sentence: Sentence, step: Step, _: Sequence[Premise]) -> Rewrite:
    word = sentence[step["at"]]
    head, ids = sentence.parent(word), sentence.below(word)
    dropped = sentence.phrase(ids)
    old, rest = text_of(dropped), sentence.edited(without=ids | _commas(sentence, word))
    if old.lower() in EMPHASIS or (_SIGNPOST.fullmatch(old) and sentence.beside(dropped[-1], 1) == ","):
        relation = Relation.FORWARD if "like" in word.lower else Relation.EQUIVALENCE
        require(relation is Relation.EQUIVALENCE or not sentence.place[word.id], f"“{old}” may be a comparison")
        return Rewrite(rest, relation, f"“{old}” only links or stresses what is claimed.", old)
    if old.lower() == "only" and word.dep == "advmod":
        return _drop_only(sentence, word, rest)
    require(_QUALIFIERS.isdisjoint(other.lower for other in dropped), f"“{old}” sets a condition")
    for scope in scopes(sentence):
        if scope.operator.id in ids and scope.context.polarity is not Polarity.UP and not _ranks(sentence, word):
            require(scope.ids <= ids, f"the operator “{scope.operator.text}” reaches beyond “{old}”")
    if is_supplement(sentence, word):
        inner = {token.lower() for token in tokenize(word.text[1:-1])} if word.is_aside else set()
        hedges = (table.OPERATORS - table.EXISTENTIAL | table.NOT_RESTRICTIVE | {"or", "until"}) & inner
        require(not hedges, f"the aside “{old}” may qualify the sentence")
        require(word.dep != "appos" or not sentence.child(word, "conj", "cc"), f"“{old}” may be part of a list")
        side = (f"“{old}” is a side remark.",)
        return Rewrite(
            rest, Relation.FORWARD, "A side remark is not needed for the rest to hold.", old, assumptions=side
        )
    _check_restrictive(sentence, word, head)
    apart = (
        ids | {other.id for other in sentence.children(head) if _ranks(sentence, other)}
        if _ranks(sentence, word)
        else ids
    )
    at = position(sentence, head, apart=apart)
    extra = [
        scope for scope, context in position(sentence, word, apart=apart).scopes if context.polarity is not Polarity.UP
    ]
    require(all(head.id in scope.ids for scope in extra), f"an operator has “{old}” in its scope, but not its head")
    if (
        at.polarity is Polarity.UP
        and (head.is_verb or (head.dep == "acomp" and sentence.follows(word, head)))
        and word.dep != "dobj"
    ):
        require(_is_incidental(sentence, word, governor(sentence, head)), f"“{old}” may limit when the rule holds")
    narrows = f"“{old}” only narrows “{head.text}”."
    return lifted(rest, Relation.FORWARD, at, narrows, old, "", narrows)


def _drop_only(sentence: Sentence, word: Word, rest: Sentence) -> Rewrite:
    """What happened only there did happen there. What is allowed only on a condition need not be allowed on it."""
    verb = governor(sentence, word)
    require(verb is sentence.root and is_episodic(sentence, verb), "“only” may state a necessary condition")
    require(all(other.lower not in table.CONDITIONS for other in sentence.words), "“only” qualifies a condition")
    at = position(sentence, verb, apart={word.id})
    require(at.polarity is Polarity.UP, "“only” is denied")
    return lifted(rest, Relation.FORWARD, at, "What is said with “only” also holds without it.", word.text, "")


def _ranks(sentence: Sentence, word: Word) -> bool:
    """Whether this is the superlative of "is a largest city", on the way from "the largest city" to "a city"."""
    head = sentence.parent(word)
    first = determiner(sentence, head)
    ranking = word.tag == "JJS" or word.lower in table.RANKING or re.fullmatch(r"\d+(?:st|nd|rd|th)|\w+th", word.lower)
    ranking = ranking or any(child.lower in ("most", "least") for child in sentence.children(word))
    return bool(ranking and word.dep == "amod" and head.dep == "attr" and first and first.key == "a")


def _commas(sentence: Sentence, word: Word) -> set[int]:
    """The commas or dashes that set the word's phrase off."""
    phrase = sentence.phrase(sentence.below(word))
    start, end = sentence.place[phrase[0].id], sentence.place[phrase[-1].id]
    around = [*sentence.words[max(start - 1, 0) : start], *sentence.words[end + 1 : end + 2]]
    return (
        {mark.id for mark in around if mark.text in (",", "—")}
        if is_supplement(sentence, word) and not word.is_aside
        else set()
    )


def _check_restrictive(sentence: Sentence, word: Word, head: Word) -> None:
    """Require that the head with the modifier names a part of what the head names alone."""
    fault = f"“{word.text}” is not a restrictive modifier of “{head.text}”"
    if word.dep == "dobj":
        require(set(lemmas(head.text, "v")) & set(_OBJECT_OPTIONAL), fault)
        return
    if word.dep == "advcl":
        marks = {child.lower for child in sentence.children(word, "mark", "advmod") if sentence.follows(word, child)}
        require(marks <= {"because", "although", "though", "while", "whereas", "after", "since", "when"}, fault)
        require(word.lower not in ("assuming", "supposing", "provided", "providing", "given", "had", "were"), fault)
        return
    require(word.dep in MODIFIERS and (word.dep != "nummod" or (date(word.text) and not head.is_plural)), fault)
    for member in conjuncts(sentence, word):
        operator = member.lower in table.OPERATORS - {"without"} and not _ranks(sentence, member)
        require(
            not operator and member.lower not in (("per", "as") if word.dep == "prep" else table.NOT_RESTRICTIVE), fault
        )
        require(not member.lower.startswith(("ex-", "pseudo", "quasi")) and member.tag[0] != "W", fault)
    framing = word.lower == "in" and any(_FRAMES.fullmatch(child.lower) for child in sentence.children(word, "pobj"))
    require(head.is_noun or not framing, fault)
    require(
        (head.is_noun or head.lower not in table.NOT_RESTRICTIVE) and head.tag not in ("IN", "CD", "DT", "PRP"), fault
    )
    require(
        not (head.is_name and (word.text[0].isupper() or (word.dep == "prep" and word.lower == "of"))),
        f"{fault}, a name",
    )
    if word.dep in ("amod", "compound", "nmod"):
        require(not is_idiom(word.text, head.text), f"“{word.text} {head.text}” is not a kind of “{head.text}”")
        require(not sentence.follows(word, head) or not word.is_name, fault)


def _is_incidental(sentence: Sentence, word: Word, verb: Word) -> bool:
    """Whether the clause holds without the adjunct: "swam on Monday" does, "is closed on Mondays" does not."""
    group = verb_group(sentence, verb)
    marks = {child.lower for child in sentence.children(word, "mark")}
    if is_episodic(sentence, verb) or word.dep == "agent" or marks & {"because", "although", "though", "whereas"}:
        return True
    if word.dep == "advmod" and (word.lower.endswith("ly") or word.lower == "very") and sentence.place[word.id]:
        return True
    stative = verb.is_be or (sentence.child(verb, "auxpass") and not sentence.child(verb, "agent"))
    measured = any(quantity(other.text) for other in sentence.phrase(sentence.below(verb) - sentence.below(word)))
    ruled = (group[0].tag == "MD" and group[0].lower not in ("can", "will")) or verb.lower in table.DENYING
    return not (stative or measured or ruled or word.dep == "advcl") and sentence.follows(word, verb)


def split(sentence: Sentence, step: Step, _: Sequence[Premise]) -> Rewrite:
    """Keep some members of a coordination. "A and B" entails A, and A entails "A or B"."""
    first = sentence[step["at"]]
    members = conjuncts(sentence, first)
    kept = [member for member in members if member.id in step["keep"]]
    require(first.dep != "conj" and 0 < len(kept) < len(members), "it does not keep part of a coordination")
    links = [link for member in members for link in sentence.children(member, "cc")]
    kinds = {"and" if link.lower in ("and", "but", "as well as") else link.lower for link in links}
    if not links and first is sentence.root and len(kept) == 1:
        marks = {word.text for word in sentence.words}
        kinds = {"and"} if (kept == [first] if ":" in marks else ";" in marks) else set()
    require(kinds in ({"and"}, {"or"}), "the members are not joined by “and” alone or by “or” alone")
    either = kinds == {"or"}
    shared = _shared(sentence, members, kept[0], either)
    words = [word for member in kept for word in sentence.phrase(own_words(sentence, member))]
    keep = {word.id for word in words} | sentence.below(*shared)
    keep -= {word.id for word in sentence.children(first, "preconj")}
    gone = sentence.below(first) - keep - {word.id for word in sentence.words[-1:] if word.dep == "punct"}
    _check_separable(sentence, members, kept, sentence.phrase(gone), either)

    changed = {word.id: word._replace(head=kept[0].id) for word in (*shared, *kept[1:])}
    changed[kept[0].id] = kept[0]._replace(dep=first.dep, head=first.head)
    rest = [changed.get(word.id, word) for word in sentence.words if word.id not in gone]
    if len(kept) > 1:
        start = sentence.phrase(own_words(sentence, kept[-1]))[0]
        rest.insert([word.id for word in rest].index(start.id), links[-1]._replace(head=kept[0].id))
    else:
        rest = [word for word in rest if word.text != "," or not _is_between(sentence, word, members)]
    # "And" between nouns joins whole phrases: "all cats and dogs" is all cats and all dogs.
    outer = own_words(sentence, first) if first.is_noun and not either else frozenset()
    hedged = {word.id for word in sentence.phrase(outer) if word.lower in table.NOT_RESTRICTIVE | table.NEGATIVE}
    at = position(sentence, first, apart=(outer - hedged) | (gone if first.is_verb else frozenset()) - {first.id})
    if not either:
        require(at.polarity is Polarity.UP or not first.is_noun, "a denied “and” between nouns may mean “neither”")
    elif at.polarity is Polarity.UP:
        group = verb_group(sentence, governor(sentence, first))
        require(group[0].tag != "MD" and is_free(sentence, first), "“or” may offer a choice here")
    reason = "One alternative is enough for “or”." if either else "Each member of “and” holds by itself."
    relation = Relation.REVERSE if either else Relation.FORWARD
    return lifted(assemble(rest), relation, at, reason, text_of(sentence.phrase(gone)), "", loosens=not first.is_verb)


def is_free(sentence: Sentence, first: Word) -> bool:
    verb = governor(sentence, first)
    chosen = any(above.lower.startswith(("allow", "permit", "accept", "offer")) for above in sentence.upward(first))
    return not chosen and (first.dep not in SUBJECTS or is_episodic(sentence, verb))


def _is_between(sentence: Sentence, word: Word, members: list[Word]) -> bool:
    return sentence.follows(word, members[0]) and sentence.follows(members[-1], word)


def _shared(sentence: Sentence, members: list[Word], kept: Word, either: bool) -> list[Word]:
    """The dependents of other members that belong to the kept one too, such as the first verb's subject."""
    first, last = members[0], members[-1]
    shared = []
    if kept is not first:
        has = {"nsubj" if child.dep in (*SUBJECTS, "expl") else child.dep for child in sentence.children(kept)}
        finite = kept.tag in ("VBZ", "VBD", "VBP") or bool(has & {"nsubj", "aux", "auxpass"})
        for child in sentence.children(first):
            if sentence.follows(child, first) or child.dep in ("punct", "preconj"):
                continue
            if child.dep in (*SUBJECTS, "expl"):
                belongs = "nsubj" not in has
            elif child.dep in ("aux", "auxpass", "neg"):
                belongs = not finite
            elif first.is_noun:
                article = child.dep in ("det", "poss", "predet") and not kept.is_name
                belongs = has.isdisjoint(("det", "poss", "nummod")) and (article or (either and "amod" not in has))
            else:
                belongs = first.is_verb or either
            shared += [child] * belongs
    if kept is not last and kept.tag == "VBN" and not sentence.child(kept, "agent", "prep", "dobj"):
        shared += sentence.children(last, "agent")
    return shared


def _check_separable(sentence: Sentence, members: list[Word], kept: list[Word], gone: list[Word], either: bool) -> None:
    first, last = members[0], members[-1]
    verb = governor(sentence, first)
    require(_QUALIFIERS.isdisjoint(word.lower for word in gone), "a condition may hold for every member")
    if kept[0] is not first:
        reported = any(word.dep in ("ccomp", "parataxis") for word in gone if sentence.follows(kept[0], word))
        require(not reported, "the kept member may be part of what is reported")
        denials = table.NEGATIONS | table.NEGATIVE
        denied = any(word.lower in denials for word in gone if sentence.follows(kept[0], word))
        require(
            not denied or kept[0].tag in ("VBZ", "VBD") or sentence.child(kept[0], *SUBJECTS, "aux"),
            "a denial may cover it",
        )
    require(all(word.dep != "parataxis" for word in gone), "a report may cover every member")
    if either and last not in kept:
        trailing = [
            word for word in gone if word.head == last.id and sentence.follows(word, last) and word.dep != "punct"
        ]
        complete = kept[-1].is_verb and sentence.child(kept[-1], "dobj", "prep")
        require(not trailing or complete, "what follows the last member may belong to all")
    if not first.is_verb:
        clause = sentence.phrase(sentence.below(verb) - sentence.below(first))
        joint = any(_COLLECTIVE.fullmatch(word.lower) for word in clause)
        related = first.dep in SUBJECTS and sentence.child(verb, "attr") and not first.is_plural
        require(either or not (joint or related), "the members may act only together")
        measured = any(quantity(word.text) for word in clause)
        require(first.dep not in SUBJECTS or not measured, "the amount may be of the members together")
