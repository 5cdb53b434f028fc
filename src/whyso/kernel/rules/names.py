"""The rules about names: the dates of a `life`, a shorter `name`, a wider `place`, and what pronouns `refer` to."""

import re

from whyso.kernel import operators as table
from whyso.kernel.grammar import as_subject, copula
from whyso.kernel.lexicon import is_a
from whyso.kernel.quantities import date
from whyso.kernel.relations import Relation
from whyso.kernel.rewrite import Cited, Rewrite, Step, lifted, position
from whyso.kernel.rules.appositions import promoted
from whyso.kernel.sentence import ROOT, SUBJECTS, Sentence, Word, assemble, require, text_of
from whyso.kernel.tokens import keys, spell, tokenize

PRONOUNS = ("it", "he", "she", "they")

# What may stand in the brackets before the date: not "born before", "whose son was born" or "reigned".
_BEFORE_BIRTH = re.compile(r"(?<!was )\bborn(?: [A-Z\W]\S*)*(?: on| in)?$")
_PARTS = table.words(
    "part north south east west northeast northwest southeast southwest centre center heart middle capital city town "
    "village county district province state"
)
# "The Paris region of France" is in France, but "the region of Paris" is not all in Paris.
_REGIONS = table.words("region area")
_LOCATING = table.words("is are was were born held built found shot") | table.inflected(
    "live lie locate situate base headquarter die work open found occur film raise bury"
)


def life_dates(sentence: Sentence, aside: Word) -> dict[str, str]:
    """The dates in "X (born DATE)" and "X (DATE – DATE) was", by the words "born" and "died"."""
    person = sentence.parent(aside)
    if not (aside.is_aside and person.is_name and person.dep in SUBJECTS and person.head == sentence.root.id):
        return {}
    tokens = tokenize(aside.text[1:-1])
    if len(tokens) > 2 and tokens[-2] in ("—", "–", "-"):
        spans_life = sentence.root.is_be and all(len(date(token) or ()) == 3 for token in (tokens[-3], tokens[-1]))
        spans_life &= not sentence.determiner(person) and not "".join(tokens[-4:-3]).endswith(("ed", "office"))
        return {"born": tokens[-3], "died": tokens[-1]} if spans_life else {}
    return {"born": tokens[-1]} if _BEFORE_BIRTH.search(" ".join(tokens[:-1])) and date(tokens[-1]) else {}


def life(sentence: Sentence, step: Step, _: Cited) -> Rewrite:
    """State a date of birth or death that stands in brackets after a name."""
    aside, event = sentence[step["at"]], step["event"]
    when = life_dates(sentence, aside).get(event, "")
    require(when, "the brackets give no such date")
    verb = sentence.coin(event, "VBN" if event == "born" else "VBD", "ROOT", ROOT)
    link = sentence.coin("on" if "day" in (date(when) or ()) else "in", "IN", "prep", verb.id, 2)
    words = as_subject(sentence, sentence.parent(aside), verb.id)
    words += [sentence.coin("was", "VBD", "auxpass", verb.id, 3)] if event == "born" else []
    words += [verb, link, sentence.coin(when, "CD", "pobj", link.id, 4)]
    reason = f"“{aside.text}” gives the dates of a life."
    return Rewrite(assemble(words), Relation.FORWARD, reason, assumptions=(reason,))


def name(sentence: Sentence, step: Step, _: Cited) -> Rewrite:
    """Call someone whose dates or nickname the sentence gives by one given name, at `at`, and the surname."""
    kept = sentence[step["at"]]
    surname = next(word for word in sentence.upward(kept) if word.dep not in ("compound", "nmod"))
    is_person = any(life_dates(sentence, aside) for aside in sentence.children(surname))
    is_person |= surname.is_name and sentence.beside(surname, -1) == sentence.beside(surname, -3) == '"'
    require(is_person and sentence.follows(surname, kept), "nothing shows a person's name")
    given = [word for word in sentence.words[: sentence.place[surname.id]] if word is not kept]
    require(given and all(word.text[0].isupper() or word.text == '"' for word in given), "there is no other given name")
    rest = sentence.edited((word.id for word in given), [kept._replace(dep="compound", head=surname.id)])
    reason = f"“{text_of(given)}” is only another of the person's given names."
    return Rewrite(rest, Relation.FORWARD, reason, text_of(given), assumptions=(reason,))


def place(sentence: Sentence, step: Step, _: Cited) -> Rewrite:
    """What is "in Austin, Texas" or "in the north of Texas" is in Texas. With `be`, say that Austin is."""
    outer = sentence[step["at"]]
    link = sentence.parent(outer)
    inner = link if outer.dep == "appos" else sentence.parent(link)
    holder = sentence.parent(inner)
    placed, modified = sentence.parent(holder), sentence.child(inner, "amod", "compound")
    is_part = inner.lower in _PARTS or (inner.lower in _REGIONS and modified)
    if outer.dep == "appos":
        nested = inner.is_name and not sentence.determiner(inner) and not sentence.child(outer, "det", "poss", "prep")
    else:
        nested = link.lower in ("in", "of") if is_part else link.lower == "in" and inner.is_name
    alone = not any(sentence.child(word, "conj") for word in (inner, outer))
    require(nested and alone and outer.is_name and not date(outer.text), "no place is given as a part of another")
    locates = placed.lower in _LOCATING or (placed.dep == "attr" and not is_a(placed.text, "person"))
    require(holder.lower in ("in", "from") and locates, "the phrase does not say where something is")
    reason = f"“{inner.text}” lies within “{outer.text}”."
    if "be" in step:
        require(outer.dep == "appos", "it is not a place's address")
        within = sentence.coin("in", "IN", "prep", ROOT, 2)
        stated = copula(sentence, inner, "is", [within, *sentence.tree(outer, dep="pobj", head=within.id)], outer)
        return Rewrite(stated, Relation.FORWARD, reason, assumptions=(reason,))
    at = position(sentence, holder)
    return lifted(promoted(sentence, inner, outer), Relation.FORWARD, at, reason, inner.text, outer.text, reason)


def refer(sentence: Sentence, step: Step, cited: Cited) -> Rewrite:
    """Put, for a pronoun, the words that open the clause or sentence before. They are one name, which no later step
    can edit."""
    pronoun, tokens = sentence[step["at"]], tokenize(step["with"])
    require(pronoun.lower in PRONOUNS and pronoun.dep in SUBJECTS, f"“{pronoun.text}” is not a subject pronoun")
    context = cited[0].get("context", ())
    earlier = [keys(tokenize(part["quote"])) for part in context if part["kind"] == "previous"]
    earlier.append(keys(word.text for word in sentence.words[: sentence.place[pronoun.id]]))
    opens = tokens and any(said[: len(tokens)] == keys(tokens) for said in earlier)
    require(opens, "the sentence before does not open with these words")
    require(table.OPERATORS.isdisjoint(token.lower() for token in tokens), "it would stand for a quantified phrase")
    words, at = list(sentence.words), sentence.place[pronoun.id]
    words[at] = pronoun._replace(text=tokens[-1], tag="NNP")
    words[at:at] = [sentence.coin(text, "NNP", "name", pronoun.id, nth) for nth, text in enumerate(tokens[:-1], 1)]
    reason = f"“{pronoun.text}” stands for “{spell(tokens)}”, the subject before it."
    return Rewrite(assemble(words), Relation.EQUIVALENCE, reason, pronoun.text, spell(tokens), assumptions=(reason,))
