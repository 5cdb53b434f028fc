"""The rules that say the same thing in another order or another voice."""

from collections.abc import Sequence

from whyso.kernel import operators as table
from whyso.kernel.grammar import RELATIVE_PRONOUNS, determiner, is_definite, subject
from whyso.kernel.lexicon import is_verb_form, lemmas
from whyso.kernel.polarity import scopes
from whyso.kernel.premises import Premise
from whyso.kernel.relations import Relation
from whyso.kernel.rewrite import Rewrite, Step
from whyso.kernel.sentence import ROOT, SUBJECTS, RejectedError, Sentence, Word, assemble, lowered, require, text_of
from whyso.kernel.tokens import PUNCTUATION, keys, spell, tokenize

# The words that link a description to its term, and whether the term comes last.
NAMING_LINKS = {
    ("is", "called"): True,
    ("is", "termed"): True,
    ("is", "known", "as"): True,
    ("is", "referred", "to", "as"): True,
    ("is", "defined", "as"): False,
    ("refers", "to"): False,
    ("refer", "to"): False,
}
_SUBJECT_FORMS = {"me": "I", "him": "he", "her": "she", "us": "we", "them": "they"}
_OBJECT_FORMS = {form.lower(): case for case, form in _SUBJECT_FORMS.items()}


def active(sentence: Sentence, step: Step, _: Sequence[Premise]) -> Rewrite:
    """ "B is eaten by A" becomes "A eats B"."""
    verb, form = sentence[step["at"]], step["verb"]
    patient, by, be = subject(sentence, verb), sentence.child(verb, "agent"), sentence.child(verb, "auxpass")
    agent = sentence.child(by, "pobj") if by else None
    if not (patient and by and be and agent and verb.head == ROOT):
        raise RejectedError("the main clause is not a passive with an agent")
    require(not sentence.child(verb, "dobj", "oprd", "xcomp", "conj", "neg"), "the verb has another complement")
    for scope in scopes(sentence):
        ordered = scope.operator.lower in table.OPERATORS - table.EXISTENTIAL
        require(not (ordered and verb.id in scope.ids), f"“{scope.operator.text}” would change its scope")
    require(
        all(aux.tag != "MD" for aux in sentence.children(verb, "aux")) or is_definite(sentence, patient),
        "a modal would change its subject",
    )
    tag = {"being": "VBG", "been": "VBN", "be": "VB"}.get(be.lower, be.tag)
    require(
        set(lemmas(form, "v")) & set(lemmas(verb.text, "v")) and is_verb_form(form, tag),
        "the verb or its tense changes",
    )
    doer = sentence.tree(agent, dep="nsubj", head=verb.id, text=_SUBJECT_FORMS.get(agent.lower, agent.text))
    done_to = sentence.tree(patient, dep="dobj", head=verb.id, text=_OBJECT_FORMS.get(patient.lower, patient.text))
    words: list[Word] = []
    for word in sentence.words:
        if word is patient:
            words += doer
        elif word is verb:
            words += [verb._replace(text=form, tag=tag), *lowered(done_to)]
        elif word is not be and word.id not in sentence.below(patient, by):
            words.append(word)
    return Rewrite(assemble(words), Relation.EQUIVALENCE, "Active and passive say the same.", verb.text, form)


def identity(sentence: Sentence, _: Step, __: Sequence[Premise]) -> Rewrite:
    """ "B is called A", "A refers to B" and "the B is A" each become "A is B"."""
    root, left = sentence.root, subject(sentence, sentence.root)
    right = sentence.child(root, "attr", "oprd", "dobj", "acomp") or next(
        (word for link in reversed(sentence.children(root, "prep")) for word in sentence.children(link, "pobj")), None
    )
    if not (left and right):
        raise RejectedError("the sentence does not link two phrases")
    between = [word for word in sentence.spoken if word.id not in sentence.below(left, right)]
    link = tuple(word.key for word in between if word.lower != "also")
    require(link in NAMING_LINKS or link in (("is",), ("was",)), "the sentence does not link two phrases")
    term, description = (right, left) if NAMING_LINKS.get(link, True) else (left, right)
    for noun in (term, description):
        first = determiner(sentence, noun)
        plain = noun.lower not in table.OPERATORS and (not first or first.key == "a" or is_definite(sentence, noun))
        require(plain and not sentence.child(noun, "neg", "advmod"), f"“{noun.text}” is quantified")
    particular = is_definite(sentence, description) or sentence.child(description, "relcl", "acl", "prep")
    if link not in NAMING_LINKS:
        first = determiner(sentence, term)
        singled_out = term.is_noun and (not first or is_definite(sentence, term)) and is_definite(sentence, description)
        require(
            singled_out and (not description.is_name or is_definite(sentence, term)),
            "the two phrases need not name the same thing",
        )
    verb = (
        root._replace(text="was", tag="VBD")
        if link == ("was",)
        else root._replace(text="are" if term.is_plural else "is", tag="VBZ")
    )
    words = [
        *sentence.tree(term, dep="nsubj", head=root.id),
        verb,
        *lowered(sentence.tree(description, dep="attr", head=root.id)),
    ]
    reason = f"“{text_of(between)}” joins two names of one thing."
    return Rewrite(assemble(words), Relation.EQUIVALENCE if particular else Relation.FORWARD, reason)


def shorten(sentence: Sentence, step: Step, _: Sequence[Premise]) -> Rewrite:
    """ "A gland that is found" becomes "a gland found", and "a kind of gland" becomes "a gland"."""
    word = sentence[step["at"]]
    if word.lower.rstrip("s") in ("kind", "type", "sort", "form") and sentence.beside(word, 1) == "of":
        link = sentence.words[sentence.place[word.id] + 1]
        noun, first = sentence.child(link, "pobj"), determiner(sentence, word)
        if (
            not noun
            or link.head != word.id
            or (first and first.key not in ("a" if word.dep == "attr" else "any", "some"))
        ):
            raise RejectedError("this is not “is a kind of”")
        require(first or word.dep == "attr", "this is not “is a kind of”")
        moved = [child._replace(head=noun.id) for child in sentence.children(word) if child is not link]
        rest = sentence.edited({word.id, link.id}, [*moved, noun._replace(dep=word.dep, head=word.head)])
        return Rewrite(rest, Relation.EQUIVALENCE, "To be a kind of something is to be that thing.", f"{word.text} of")
    pronoun, be = subject(sentence, word), sentence.child(word, "aux", "auxpass")
    if not (word.dep == "relcl" and pronoun and be and pronoun.lower in RELATIVE_PRONOUNS and be.key in ("is", "was")):
        raise RejectedError("this is not a relative clause with “is” or “was”")
    require(not sentence.child(word, "neg", "conj"), "the auxiliary is needed")
    rest = sentence.edited({pronoun.id, be.id}, [word._replace(dep="acl")])
    old = text_of((pronoun, be))
    return Rewrite(rest, Relation.EQUIVALENCE, f"“{old}” may be left unsaid.", old)


def there(sentence: Sentence, _: Step, __: Sequence[Premise]) -> Rewrite:
    """ "There is a man singing" becomes "a man is singing"."""
    root = sentence.root
    dummy, noun = sentence.child(root, "expl"), sentence.child(root, "attr")
    if (
        not (dummy and noun and root.is_be)
        or sentence.child(root, "aux", "neg", "conj")
        or sentence.child(noun, "conj")
    ):
        raise RejectedError("this is not a plain “there is”")
    first, rest = determiner(sentence, noun), (sentence.children(noun, "acl") or sentence.children(noun, "prep")[-1:])
    require(
        first and rest and len(sentence.below(dummy, noun)) + 1 == len(sentence.spoken) and rest[0].lower != "of",
        "nothing is said of the noun",
    )
    action, phrase = rest[0], sentence.below(noun) - sentence.below(*rest)
    require(
        all(sentence.follows(action, sentence[id_]) for id_ in phrase) and action.tag in ("VBG", "IN"),
        "nothing is said of the noun",
    )
    require(action.tag == "VBG" or (first and first.key != "a"), "“a” would come to speak of a whole kind")
    head = action if action.is_verb else root
    words = [word for word in sentence.tree(noun, dep="nsubj", head=head.id) if word.id in phrase]
    words.append(root._replace(dep="aux", head=head.id) if action.is_verb else root)
    for member in rest:
        words += sentence.tree(member, **({"dep": "ROOT", "head": ROOT} if member is head else {"head": head.id}))
    return Rewrite(assemble(words), Relation.EQUIVALENCE, "“There is” only puts the subject later.", dummy.text)


def move(sentence: Sentence, step: Step, _: Sequence[Premise]) -> Rewrite:
    """Put an adjunct of the main verb at the end of the sentence."""
    word, root = sentence[step["at"]], sentence.root
    require(
        word.head == root.id and word.dep in ("prep", "agent", "advcl", "npadvmod"), "it is no adjunct of the main verb"
    )
    require(not sentence.child(root, "conj", "ccomp"), "it could come to belong to another clause")
    ids = sentence.below(word)
    conditional = any(child.lower == "if" for child in sentence.children(word, "mark"))
    if not conditional:
        for scope in scopes(sentence):
            orderly = scope.operator.lower not in table.OPERATORS - table.EXISTENTIAL
            require(orderly or root.id not in scope.ids, f"“{scope.operator.text}” could change its scope")
    phrase = sentence.phrase(ids)
    after = sentence.words[sentence.place[phrase[-1].id] + 1 :][:1]
    rest = [other for other in sentence.words if other.id not in ids and not (other in after and other.text == ",")]
    words = [*(rest[:-1] if rest[-1].text in PUNCTUATION else rest), *lowered(phrase)]
    return Rewrite(
        assemble(words),
        Relation.EQUIVALENCE,
        "Where the phrase stands does not change the claim.",
        text_of(phrase),
        text_of(phrase),
    )


def refer(sentence: Sentence, step: Step, cited: Sequence[Premise]) -> Rewrite:
    """Put, for a pronoun, the words that open the sentence before."""
    pronoun, tokens = sentence[step["at"]], tokenize(step["with"])
    require(
        pronoun.lower in ("it", "he", "she", "they") and pronoun.dep in SUBJECTS,
        f"“{pronoun.text}” is not a subject pronoun",
    )
    earlier = [keys(tokenize(part["quote"])) for part in cited[0]["context"] if part["kind"] == "previous"]
    require(
        tokens and any(said[: len(tokens)] == keys(tokens) for said in earlier),
        "the sentence before does not open with these words",
    )
    require(
        table.OPERATORS.isdisjoint(token.lower() for token in tokens), "a pronoun cannot stand for a quantified phrase"
    )
    # The phrase is one name from here on, so no later step can edit it.
    words = [sentence.coin(text, "NNP", "name", pronoun.id, nth) for nth, text in enumerate(tokens[:-1], 1)]
    at = sentence.place[pronoun.id]
    words = [*sentence.words[:at], *words, pronoun._replace(text=tokens[-1], tag="NNP"), *sentence.words[at + 1 :]]
    reason = f"“{pronoun.text}” stands for “{spell(tokens)}”, the subject of the sentence before."
    return Rewrite(assemble(words), Relation.EQUIVALENCE, reason, pronoun.text, spell(tokens), assumptions=(reason,))
