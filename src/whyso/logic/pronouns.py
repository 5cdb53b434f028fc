"""What a sentence's subject pronoun stands for."""

from whyso.documents.fact import Fact
from whyso.kernel.rules.names import PRONOUNS
from whyso.kernel.sentence import Sentence, Word, text_of
from whyso.kernel.tokens import tokenize
from whyso.logic.drafts import Draft
from whyso.logic.parsing import parse


def resolved(draft: Draft, fact: Fact) -> Draft | None:
    """The draft with its subject pronoun replaced by the subject before, if nothing else there could be meant."""
    sentence = draft.sentence
    subjects = (sentence.subject(verb) for verb in sentence.conjuncts(sentence.root)[:2])
    pronoun = next((word for word in subjects if word and word.lower in PRONOUNS), None)
    if pronoun is None or _is_empty(sentence, pronoun):
        return None
    previous = (parse(tokenize(part.quote)) for part in reversed(fact.context) if part.kind == "previous")
    for earlier in previous if pronoun.head == sentence.root.id else [sentence]:
        who = earlier.subject(earlier.root) if earlier else None
        if not (earlier and who) or _has_rival(earlier, pronoun):
            return None
        if who.lower != pronoun.lower:
            remarks = [child for child in earlier.children(who) if earlier.is_supplement(child)]
            phrase = text_of(earlier.phrase(earlier.below(who) - earlier.below(*remarks)))
            step = {"rule": "refer", "at": pronoun.id, "with": phrase}
            return draft.apply(step, fact) if _agrees(who, pronoun) and not earlier.child(who, "conj") else None
    return None


def _is_empty(sentence: Sentence, pronoun: Word) -> bool:
    """The "it" of "it is raining" and "it is wise to wait" stands for nothing."""
    verb = sentence.parent(pronoun)
    return verb.lower.startswith(("rain", "snow")) or (verb.is_be and bool(sentence.child(verb, "xcomp", "ccomp")))


def _agrees(noun: Word, pronoun: Word) -> bool:
    fits = noun.is_name if pronoun.lower in ("he", "she") else noun.is_noun
    return fits and noun.is_plural == (pronoun.lower == "they")


def _has_rival(sentence: Sentence, pronoun: Word) -> bool:
    """Whether the verb has an object or an agent, other than a bare noun, that the pronoun fits as well."""
    agents = [word for by in sentence.children(sentence.root, "agent") for word in sentence.children(by, "pobj")]
    others = sentence.children(sentence.root, "dobj", "dative") + agents
    return any(
        _agrees(other, pronoun) and (sentence.determiner(other) or sentence.is_definite(other)) for other in others
    )
