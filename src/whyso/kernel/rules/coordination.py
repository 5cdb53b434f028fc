"""`split`: keep some members of a coordination. "A and B" entails A, and A entails "A or B"."""

from whyso.kernel import operators as table
from whyso.kernel.grammar import is_nationality
from whyso.kernel.lexicon import is_a, lemmas
from whyso.kernel.quantities import quantity
from whyso.kernel.relations import Relation
from whyso.kernel.rewrite import Cited, Position, Rewrite, Step, lifted, position, scopes
from whyso.kernel.sentence import SUBJECTS, RejectedError, Sentence, Word, assemble, lowered, mentions, require, text_of

_COLLECTIVE = table.words("between among together each_other respectively met similar alike") | table.inflected(
    "meet marry mix mixture combine combination sum total consist compose comprise ratio differ difference equal "
    "share couple pair divide link connect alloy blend compound suffice react interact collide confuse compare "
    "merge own sufficient alternately"
)
# "And" between nouns joins whole phrases under these: "all cats and dogs" is all cats and all dogs.
_DISTRIBUTING = table.UNIVERSAL | table.EXISTENTIAL | {"both"}
_ORDERING = table.words(
    "respectively order sequence then first second former latter between ratio difference called named titled known "
    "both either"
)
_SUPPOSERS = table.UNIVERSAL | {"if", "whenever", "any", "anyone"}


def split(sentence: Sentence, step: Step, _: Cited) -> Rewrite:
    first = sentence[step["at"]]
    members = sentence.conjuncts(first)
    kept = [member for member in members if member.id in step["keep"]]
    require(first.dep != "conj" and 0 < len(kept) < len(members), "it does not keep part of a coordination")
    require(kept[0].is_verb or not first.is_verb, "the parse joins a verb to a noun")
    links = [link for member in members for link in sentence.children(member, "cc")]
    either = _is_disjunction(sentence, first, links, kept)
    shared = _shared(sentence, members, kept[0], either)
    keep = sentence.below(*shared).union(*(sentence.own_words(member) for member in kept))
    keep -= {word.id for word in sentence.children(first, "preconj")}
    gone = sentence.phrase(sentence.below(first) - keep)
    _check_separable(sentence, members, kept, gone, either)

    # What follows a colon has no bearing on the whole clause before it.
    at = _position(sentence, members if links or kept != [first] else kept, either)
    require(not (either and at.is_upward and _offers_choice(sentence, first)), "“or” may offer a choice here")
    if not either and not first.is_verb:
        # In "if you have a pass and a ticket" it can only mean both.
        supposed = first.dep == "dobj" and all(word.lower in _SUPPOSERS for word in at.deniers)
        require(at.is_upward or supposed, "under an operator, “and” may mean “neither” or “each”")
    rest = _rejoined(sentence, members, kept, shared, gone, links)
    reason = "One alternative is enough for “or”." if either else "Each member of “and” holds by itself."
    relation = Relation.REVERSE if either else Relation.FORWARD
    assumed = [f"“{first.text}” and “{members[1].text}” are not parts of one name."] * first.is_name
    done = lifted(rest, relation, at, reason, text_of(gone), "", *assumed)
    return done._replace(loosens=not (either or first.is_verb))


def _is_disjunction(sentence: Sentence, first: Word, links: list[Word], kept: list[Word]) -> bool:
    """Semicolons join clauses as "and" does. Of two clauses with a colon between them, only the first is asserted."""
    kinds = {"and" if link.lower in ("but", "as well as") else link.lower for link in links}
    if not links and first is sentence.root and len(kept) == 1:
        marks = {word.text for word in sentence.words}
        kinds = {"and"} if (kept == [first] if ":" in marks else ";" in marks) else set()
    require(kinds in ({"and"}, {"or"}), "the members are not joined by “and” alone or by “or” alone")
    return kinds == {"or"}


def _position(sentence: Sentence, members: list[Word], either: bool) -> Position:
    """Where the whole coordination stands. An operator of the first member alone, as in "A does not V and B does",
    has no bearing on it."""
    first, others = members[0], {member.id for member in members[1:]}
    own = sentence.own_words(first)
    wide = {scope.operator.id for scope in scopes(sentence) if not others.isdisjoint(scope.ids)}
    apart = own - wide
    if first.is_noun and not either:
        for word in sentence.phrase(own & wide):
            apart |= {word.id} if word.lower in _DISTRIBUTING or word.dep in ("poss", *SUBJECTS) else set()
            require(not quantity(word.text), "the number may be of the members together")
    at = position(sentence, first, apart=apart)
    for member in members[1:]:
        theirs = position(sentence, member, apart=apart | sentence.below(*members[1:]))
        require(theirs.polarity is at.polarity, "the members do not stand under the same operators")
    return at


def _offers_choice(sentence: Sentence, first: Word) -> bool:
    """Leave to take a taxi is not leave to take a taxi or a plane, and a rule for A is not a rule for "A or B"."""
    verb = sentence.governor(first)
    granted = any(w.lower in table.PERMITTING or w.lower.startswith("offer") for w in sentence.upward(first))
    ruled = first.dep in SUBJECTS and not sentence.is_episodic(verb)
    return granted or ruled or sentence.verb_group(verb)[0].tag in ("MD", "VB")


def _shared(sentence: Sentence, members: list[Word], kept: Word, either: bool) -> list[Word]:
    """The dependents of other members that belong to the kept one too, such as the first verb's subject."""
    first, last = members[0], members[-1]
    has = {"nsubj" if child.dep in (*SUBJECTS, "expl") else child.dep for child in sentence.children(kept)}
    finite = kept.tag in ("VBZ", "VBD", "VBP")

    def belongs(child: Word) -> bool:
        if child.dep in (*SUBJECTS, "expl"):
            return "nsubj" not in has
        if child.dep in ("aux", "auxpass", "neg"):
            return not finite and has.isdisjoint(("nsubj", "aux", "auxpass"))
        if not first.is_noun:
            # An adverb after an auxiliary goes no further than the auxiliary does.
            inner = any(sentence.follows(child, aux) for aux in sentence.children(first, "aux", "auxpass"))
            return either or (first.is_verb and not (inner and finite))
        if is_nationality(sentence, child) and is_a(first.text, "person"):
            return not sentence.determiner(kept) and "amod" not in has
        article = child.dep in ("det", "poss", "predet") and not kept.is_name
        return not sentence.determiner(kept) and (article or (either and "amod" not in has))

    before = [child for child in sentence.children(first) if sentence.follows(first, child) and kept is not first]
    shared = [child for child in before if child.dep not in ("punct", "preconj") and belongs(child)]
    if kept is not last and kept.tag == "VBN" and has.isdisjoint(("agent", "prep", "dobj")):
        shared += sentence.children(last, "agent")
    return shared


def _check_separable(sentence: Sentence, members: list[Word], kept: list[Word], gone: list[Word], either: bool) -> None:
    first, last = members[0], members[-1]
    require(not mentions(gone, table.QUALIFIERS), "a condition may hold for every member")
    require(all(word.dep != "parataxis" for word in gone), "a report may cover every member")
    stands_alone = kept[0].tag in ("VBZ", "VBD") or sentence.child(kept[0], *SUBJECTS, "aux", "det")
    for word in (word for word in gone if sentence.follows(kept[0], word)):
        require(word.dep != "ccomp", "the kept member may be part of what is reported")
        require(stands_alone or word.lower not in table.NEGATIONS | table.NEGATIVE, "a denial may cover it too")
    if either and last not in kept:
        trailing = any(word.head == last.id and sentence.follows(word, last) for word in gone if word.dep != "punct")
        complete = kept[-1].is_verb and sentence.child(kept[-1], "dobj", "prep")
        require(complete or not trailing, "what follows the last member may belong to all")
    clauses = [member for member in members[1:] if sentence.subject(member)]
    require(not clauses or sentence.subject(first) or sentence.child(first, "expl"), "a command may be a condition")
    if 0 < len(clauses) < len(members) - 1:
        # The parse does not show the grouping of "A ran, and B sat and ate".
        owned = all(member in clauses or sentence.follows(clauses[0], member) for member in kept)
        upward = all(position(sentence, member).is_upward for member in members)
        require(owned and upward and not either, "it mixes whole clauses with verbs that share a subject")
    if not (either or first.is_verb):
        jointly = holds_jointly(sentence, first) or all(word.lower in table.COLOURS for word in members)
        # "Pride and Prejudice", "rock and roll"
        titled = all(word.is_name and lemmas(word.text, "n") for word in members)
        named = titled or lemmas(f"{first.text} and {last.text}", "n")
        require(not (jointly or named), "the members may hold only together")


def holds_jointly(sentence: Sentence, first: Word) -> bool:
    """Whether what is said of a plural or a coordination may hold only of its members together, or of each in turn."""
    verb, members = sentence.governor(first), sentence.conjuncts(first)
    clause = sentence.phrase(sentence.below(verb) - sentence.below(first))
    amounts = [amount for word in clause if (amount := quantity(word.text))]
    # "Ann and Tom won gold and silver"
    pairs = [w for w in (first, *clause) if not w.is_verb and w.dep != "conj" and sentence.child(w, "conj")]
    jointly = len(pairs) > 1 and sentence.subject(verb) in pairs
    jointly |= mentions(clause + sentence.children(first, "advmod"), _COLLECTIVE)
    if first.dep not in SUBJECTS:
        summed = first.dep == "pobj" and any(amount.dimension for amount in amounts)
        return jointly or summed or sentence.beside(sentence.parent(first), -1) in ("made", "up")
    if len(members) > 1:
        jointly |= not first.is_plural and any(not said.is_plural for said in sentence.children(verb, "attr"))
        # Bleach and ammonia give off a gas.
        agents = all(word.is_name or is_a(word.text, "organism") for word in members)
        jointly |= bool(sentence.child(verb, "dobj")) and not (agents or sentence.child(first, "preconj"))
    return jointly or bool(amounts) or mentions(clause, ("half", "most"))


def _rejoined(
    sentence: Sentence, members: list[Word], kept: list[Word], shared: list[Word], gone: list[Word], links: list[Word]
) -> Sentence:
    first, last = members[0], members[-1]
    changed = {word.id: word._replace(head=kept[0].id) for word in (*shared, *kept[1:])}
    changed[kept[0].id] = kept[0]._replace(dep=first.dep, head=first.head)
    start = sentence.phrase(sentence.own_words(kept[-1]))[0] if len(kept) > 1 else None
    words = []
    for word in sentence.words:
        if word is start:
            words.append(links[-1]._replace(head=kept[0].id))
        listing = word.text == "," and not start and sentence.follows(word, first) and sentence.follows(last, word)
        if word not in gone and not listing:
            words.append(changed.get(word.id, word))
    return assemble(words)


def swap(sentence: Sentence, step: Step, _: Cited) -> Rewrite:
    """Turn "A and B" into "B and A", for two nouns or adjectives."""
    members = sentence.conjuncts(sentence[step["at"]])
    first, last, link = members[0], members[-1], sentence.child(members[0], "cc")
    if not (len(members) == 2 and link and link.lower in ("and", "or")) or first.is_verb or first.dep == "conj":
        raise RejectedError("this is not a pair of nouns or adjectives")
    one, other = (sentence.phrase(sentence.own_words(member)) for member in members)
    # In "red apples and pears" and "cats and dogs that bite", a modifier may belong to both.
    apart = all(len(own) == 1 or all(word.is_name for word in own) for own in (one, other))
    apart |= all(sentence.determiner(member) for member in members)
    require(apart and (one[-1], other[-1]) == (first, last), "a word may belong to both")
    paired = quantity(first.text) or sum(word.dep == "cc" for word in sentence.words) > 1
    require(not (paired or mentions(sentence.words, _ORDERING)), "the order may matter")
    changed = {
        last.id: last._replace(dep=first.dep, head=first.head),
        first.id: first._replace(dep="conj", head=last.id),
        link.id: link._replace(head=last.id),
    }
    start, end = sentence.place[one[0].id], sentence.place[last.id] + 1
    words = [*sentence.words[:start], *other, link, *lowered(one), *sentence.words[end:]]
    rest = assemble(changed.get(word.id, word) for word in words)
    return Rewrite(rest, Relation.EQUIVALENCE, "The order of the two makes no difference.", last.text, first.text)
