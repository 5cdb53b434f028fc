"""The rules that say the same thing in another order or another voice."""

from whyso.kernel import operators as table
from whyso.kernel.lexicon import is_a, is_inflection, is_time, same_term
from whyso.kernel.quantities import quantity
from whyso.kernel.relations import Relation
from whyso.kernel.rewrite import Cited, Rewrite, Step, scopes
from whyso.kernel.sentence import ROOT, RejectedError, Sentence, Word, assemble, lowered, mentions, require, text_of
from whyso.kernel.tokens import PUNCTUATION

KINDS = table.inflected("kind type sort form example")
LOCATED = ("located", "situated")
PARTITIVES = {word: word for word in ("all", "most", "many", "several", "some", "few")} | {"none": "no", "one": "a"}

# The words that link a description to its term, and whether the term comes last.
_NAMING_LINKS = {
    **dict.fromkeys(("is called", "is termed", "is known as", "is referred to as"), True),
    **dict.fromkeys(("is defined as", "refers to", "refer to", "is the term for", "is a term for"), False),
}
_PLACING = table.words("placed put parked seated located situated stationed kept")
_SUBJECT_FORMS = {"me": "I", "him": "he", "her": "she", "us": "we", "them": "they"}
_OBJECT_FORMS = {form.lower(): case for case, form in _SUBJECT_FORMS.items()}


def active_tense(auxiliary: Word) -> str:
    """The tag that a verb takes when it loses this passive auxiliary."""
    return {"being": "VBG", "been": "VBN", "be": "VB"}.get(auxiliary.lower, auxiliary.tag)


def active(sentence: Sentence, step: Step, _: Cited) -> Rewrite:
    """Turn "B is eaten by A" into "A eats B"."""
    verb, form = sentence.root, step["verb"]
    patient, by, be = sentence.subject(verb), sentence.child(verb, "agent"), sentence.child(verb, "auxpass")
    agent = sentence.child(by, "pobj") if by else None
    if not (patient and by and be and agent):
        raise RejectedError("the main clause is not a passive with an agent")
    require(not sentence.child(verb, "dobj", "oprd", "xcomp", "conj"), "the verb has another complement")
    timed = is_time(agent.text) or quantity(agent.text)
    require(not timed and verb.lower not in _PLACING, "“by” gives a time, an amount or a place")
    _check_order_is_free(sentence)
    modal = any(auxiliary.tag == "MD" for auxiliary in sentence.children(verb, "aux"))
    require(not modal or sentence.is_definite(patient), "a modal would change its subject")
    require(is_inflection(form, verb.text, active_tense(be)), "the verb or its tense changes")
    doer = sentence.tree(agent, dep="nsubj", head=verb.id, text=_SUBJECT_FORMS.get(agent.lower, agent.text))
    done_to = sentence.tree(patient, dep="dobj", head=verb.id, text=_OBJECT_FORMS.get(patient.lower, patient.text))
    moved = {be.id, by.id, *(word.id for word in doer + done_to)}
    words: list[Word] = []
    for word in sentence.words:
        if word is patient:
            words += doer
        elif word is verb:
            words += [verb._replace(text=form, tag=active_tense(be)), *lowered(done_to)]
        elif word.id not in moved | sentence.below(by):
            words.append(word)
    return Rewrite(assemble(words), Relation.EQUIVALENCE, "Active and passive say the same.", verb.text, form)


def move(sentence: Sentence, step: Step, _: Cited) -> Rewrite:
    """Put an adjunct of the main verb at the end of the sentence."""
    word, root = sentence[step["at"]], sentence.root
    require(word.head == root.id and word.dep in ("prep", "agent", "advcl", "npadvmod"), "it is no adjunct of the verb")
    require(not sentence.child(root, "conj", "ccomp"), "it could come to belong to another clause")
    phrase = sentence.tree(word)
    conditional = mentions(sentence.children(word, "mark"), {"if"})
    # A definite place is the same one whatever quantifier comes before it.
    fixed = any(sentence.is_definite(place) for place in sentence.children(word, "pobj"))
    fixed &= not mentions(phrase, table.OPERATORS)
    if not conditional and not (fixed and not mentions(sentence.words, table.FOCUSING)):
        _check_order_is_free(sentence)
    comma = [mark for mark in sentence.after(phrase[-1])[:1] if mark.text == ","]
    rest = [other for other in sentence.words if other not in phrase + comma]
    words, moved = rest[: len(rest) - (rest[-1].text in PUNCTUATION)] + lowered(phrase), text_of(phrase)
    return Rewrite(assemble(words), Relation.EQUIVALENCE, "Where the phrase stands makes no difference.", moved, moved)


def _check_order_is_free(sentence: Sentence) -> None:
    """Of two quantifiers the first outranks the second, so only "some" and its like may pass each other."""
    for scope in scopes(sentence):
        word, amount = scope.operator, quantity(scope.operator.text)
        ordered = (amount and not amount.bare) or word.lower in table.OPERATORS - table.EXISTENTIAL - table.MODALS
        require(not (ordered and sentence.root.id in scope.ids), f"“{word.text}” could change its scope")


def identity(sentence: Sentence, step: Step, _: Cited) -> Rewrite:
    """Turn "B is called A", "A refers to B" and "the B is A" into "A is B".

    The way back to "is called" is open only to a description that is kept `whole`: a square is a rectangle with equal
    sides, but a rectangle is not called a square.
    """
    root, left = sentence.root, sentence.subject(sentence.root)
    if left is None:
        raise RejectedError("the sentence has no subject")
    rest = [w for w in sentence.spoken if w.id not in sentence.below(left) and w.lower not in ("also", "best")]
    said = " ".join(word.key for word in rest)
    link = next((link for link in (*_NAMING_LINKS, "is", "was") if said.startswith(link + " ")), "")
    between, rest = rest[: len(link.split())], rest[len(link.split()) :]
    right = next((word for word in rest if word.head in {other.id for other in between}), root)
    require(root in between and sentence.below(right) >= {word.id for word in rest}, "it does not link two phrases")
    require(right.dep in ("attr", "oprd", "dobj", "acomp", "pobj", "pcomp"), "it does not link two phrases")
    term, description = (right, left) if _NAMING_LINKS.get(link, True) else (left, right)
    for noun in (term, description):
        first = sentence.determiner(noun)
        plain = noun.lower not in table.OPERATORS and (not first or first.key == "a" or sentence.is_definite(noun))
        require(plain and not sentence.child(noun, "neg", "advmod"), f"“{noun.text}” is quantified")
    if link.startswith("refer"):
        speaks = term.tag == "PRP" or is_a(term.text, "message") or is_a(term.text, "person")
        require(not (speaks and (sentence.determiner(term) or sentence.is_definite(term))), "it may only cite it")
    if link not in _NAMING_LINKS:
        named = sentence.is_definite(term) or not (sentence.determiner(term) or description.is_name)
        require(term.is_noun and named and sentence.is_definite(description), "they need not name the same thing")
    be = "was" if link == "was" else "are" if term.is_plural else "is"
    words = sentence.tree(term, dep="nsubj", head=root.id)
    words.append(root._replace(text=be, tag="VBD" if be == "was" else "VBZ"))
    words += lowered(sentence.tree(description, dep="attr", head=root.id))
    particular = sentence.is_definite(description) or sentence.child(description, "relcl", "acl", "prep")
    exact = link in _NAMING_LINKS and bool(particular and step.get("whole"))
    relation = Relation.EQUIVALENCE if exact or link not in _NAMING_LINKS else Relation.FORWARD
    return Rewrite(assemble(words), relation, f"“{text_of(between)}” joins two names of one thing.", exact=exact)


def shorten(sentence: Sentence, step: Step, _: Cited) -> Rewrite:
    """Leave out the words in brackets: "a gland [that is] found", "a [kind of] gland", "some [of the] glands", "is
    [located] in"."""
    word = sentence[step["at"]]
    if word.lower in KINDS and sentence.beside(word, 1) == "of":
        return _without_kind(sentence, word, sentence.words[sentence.place[word.id] + 1])
    if word.lower in PARTITIVES:
        return _without_partitive(sentence, word, step.get("noun", ""))
    if word.lower in LOCATED and sentence.beside(word, 1) in ("in", "on", "at", "near"):
        return _without_located(sentence, word)
    pronoun, be = sentence.subject(word), sentence.child(word, "aux", "auxpass")
    relative = word.dep == "relcl" and pronoun and pronoun.lower in table.RELATIVE_PRONOUNS
    if not (relative and pronoun and be and be.key in ("is", "was")):
        raise RejectedError("this is not a relative clause with “is” or “was”")
    require(not sentence.child(word, "neg", "conj"), "the auxiliary is needed")
    rest, old = sentence.edited({pronoun.id, be.id}, [word._replace(dep="acl")]), text_of((pronoun, be))
    return Rewrite(rest, Relation.EQUIVALENCE, f"“{old}” may be left unsaid.", old)


def _without_located(sentence: Sentence, word: Word) -> Rewrite:
    be = sentence.child(word, "auxpass")
    require(not sentence.child(word, "agent", "conj") and (be or word.dep == "acl"), "it tells of a finding")
    moved = [child._replace(head=be.id if be else word.head) for child in sentence.children(word)]
    rest = sentence.edited({word.id}, [*moved, be._replace(dep=word.dep, head=word.head)] if be else moved)
    return Rewrite(rest, Relation.EQUIVALENCE, f"“{word.text}” may be left unsaid.", word.text)


def _without_kind(sentence: Sentence, kind: Word, of: Word) -> Rewrite:
    noun, first = sentence.child(of, "pobj"), sentence.determiner(kind)
    articles = ("", "a") if kind.dep == "attr" else ("any", "some")
    if not noun or of.head != kind.id or (first.key if first else "") not in articles:
        raise RejectedError("this is not “is a kind of” or “any kind of”")
    own = sentence.determiner(noun)
    require(not own or (own.key == "a" and kind.dep == "attr"), f"“{noun.text}” is no kind")
    require(kind.key != "example" or not sentence.child(kind, "amod"), "the adjective describes the example")
    moved = [child._replace(head=noun.id) for child in sentence.children(kind) if child is not of]
    gone = {word.id for word in (kind, of, own) if word}
    rest = sentence.edited(gone, [*moved, noun._replace(dep=kind.dep, head=kind.head)])
    return Rewrite(rest, Relation.EQUIVALENCE, "To be a kind of something is to be that thing.", f"{kind.text} of")


def _without_partitive(sentence: Sentence, word: Word, singular: str) -> Rewrite:
    of = sentence.child(word, "prep")
    noun = sentence.child(of, "pobj") if of else None
    article = sentence.determiner(noun) if noun else None
    if not (of and noun and article and noun.is_plural and [of.lower, article.lower] == ["of", "the"]):
        raise RejectedError("this is not “some of the” or its like")
    require(sentence.children(word) == [of] and sentence.beside(word, 2) == "the", "the quantifier is modified")
    changed = [word._replace(text=PARTITIVES[word.lower], dep="det", head=noun.id)]
    changed.append(noun._replace(dep=word.dep, head=word.head))
    if word.lower == "one":
        plain = word.dep == "attr" and not sentence.child(noun, "conj", "nummod", "relcl")
        require(plain and singular and same_term(noun.text, singular), "this is not “is one of the”")
        changed[-1] = changed[-1]._replace(text=singular, tag="NN")
    reason = f"“{word.text}” ranges over the same “{noun.text}” with or without “of the”."
    rest = sentence.edited({of.id, article.id}, changed)
    return Rewrite(rest, Relation.EQUIVALENCE, reason, "of the", assumptions=(reason,))


def there(sentence: Sentence, _: Step, __: Cited) -> Rewrite:
    """Turn "there is a man singing" into "a man is singing", and "there is no pen in it" into "no pen is in it"."""
    root = sentence.root
    dummy, noun = sentence.child(root, "expl"), sentence.child(root, "attr")
    if not (dummy and noun and root.is_be) or len(sentence.below(dummy, noun)) + 1 != len(sentence.spoken):
        raise RejectedError("this is not a plain “there is”")
    first, last = sentence.determiner(noun), sentence.spoken[-1]
    said = next((word for word in sentence.upward(last) if word.head == noun.id), sentence.parent(last))
    # Without a progressive, "a" would come to speak of a whole kind.
    located = said.dep == "prep" and said.lower != "of" and first and first.key != "a"
    require(first and ((said.dep, said.tag) == ("acl", "VBG") or located), "nothing is said of the noun")
    require(not sentence.child(noun, "conj"), "more than one thing is said to be there")
    verb = root if located else said
    words = [word for word in sentence.tree(noun, dep="nsubj", head=verb.id) if word.id not in sentence.below(said)]
    if located:
        words += [root, *sentence.tree(said, head=root.id)]
    else:
        words += [root._replace(dep="aux", head=said.id), *sentence.tree(said, dep="ROOT", head=ROOT)]
    return Rewrite(assemble(words), Relation.EQUIVALENCE, "“There is” only puts the subject later.", dummy.text)
