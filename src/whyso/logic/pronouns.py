"""What a sentence's subject pronoun stands for."""

from whyso.documents.fact import Fact
from whyso.kernel.grammar import is_definite, is_supplement, subject
from whyso.kernel.rules.names import PRONOUNS
from whyso.kernel.sentence import Sentence, Word, text_of
from whyso.kernel.tokens import tokenize
from whyso.logic.drafts import Draft
from whyso.logic.parsing import parse


def resolved(draft: Draft, fact: Fact) -> Draft | None:
    """The draft with its subject pronoun replaced by the subject before, if nothing else there could be meant."""
    pronoun = subject(draft.sentence, draft.sentence.root)
    if not pronoun or pronoun.lower not in PRONOUNS:
        return None
    for part in reversed([part for part in fact.context if part.kind == "previous"]):
        earlier = parse(tokenize(part.quote))
        who = subject(earlier, earlier.root) if earlier else None
        if not (earlier and who) or _has_rival(earlier, pronoun):
            return None
        if who.lower != pronoun.lower:
            remarks = [child for child in earlier.children(who) if is_supplement(earlier, child)]
            phrase = text_of(earlier.phrase(earlier.below(who) - earlier.below(*remarks)))
            step = {"rule": "refer", "at": pronoun.id, "with": phrase}
            return draft.apply(step, fact) if _agrees(who, pronoun) and not earlier.child(who, "conj") else None
    return None


def _agrees(noun: Word, pronoun: Word) -> bool:
    fits = noun.is_name if pronoun.lower in ("he", "she") else noun.is_noun
    return fits and noun.is_plural == (pronoun.lower == "they")


def _has_rival(sentence: Sentence, pronoun: Word) -> bool:
    """Whether the verb has a definite object, or an agent, that the pronoun fits as well."""
    agents = [word for by in sentence.children(sentence.root, "agent") for word in sentence.children(by, "pobj")]
    others = sentence.children(sentence.root, "dobj", "dative") + agents
    return any(_agrees(other, pronoun) and is_definite(sentence, other) for other in others)
