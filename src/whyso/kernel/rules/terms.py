"""`replace` one term with another, and compare a `value` with another."""

from whyso.kernel import operators as table
from whyso.kernel.definitions import stated_relations
from whyso.kernel.lexicon import is_a, is_verb_form, lemmas, names_whole, part_of_speech, same_term, sense_relation
from whyso.kernel.premises import Premise, read_premise
from whyso.kernel.quantities import Quantity, compare_dates, compare_quantities, date, quantity
from whyso.kernel.relations import EVERY, Relation, relation_of
from whyso.kernel.rewrite import Cited, Rewrite, Step, lifted, position, scopes
from whyso.kernel.scopes import is_opaque
from whyso.kernel.sentence import ROOT, SUBJECTS, RejectedError, Sentence, Word, assemble, mentions, require, text_of
from whyso.kernel.tokens import key, spell, tokenize

# A small elephant is not a small animal.
_RELATIVE = table.words(
    "big small large little huge tiny giant tall short long high low heavy light fast slow good bad great poor young "
    "old new cheap expensive skillful skilled talented famous rare common typical major minor strong weak favorite"
)
_NAMING = table.words("called named termed titled known spelled word term name stands")
# Events that happen once, so that one date rules out another.
_ONCE = table.words(
    "born died founded established opened closed released discovered invented built completed published premiered "
    "launched signed created formed began started ended expires expired begins starts ends debuted"
)
_LOGICAL = table.DENYING | table.OPAQUE | table.NOT_RESTRICTIVE - {"toy"}
_WORDINGS = {
    Relation.EQUIVALENCE: "“{}” means the same as “{}”",
    Relation.FORWARD: "“{}” is a kind of “{}”",
    Relation.REVERSE: "“{1}” is a kind of “{0}”",
    Relation.ALTERNATION: "“{}” is the opposite of “{}”",
}

Grounds = tuple[Relation, str, tuple[str, ...]]
"""A relation between two terms, the reason for it, and what it assumes."""


def replace(sentence: Sentence, step: Step, cited: Cited) -> Rewrite:
    """Put one term for another, by WordNet senses that the step names or by a quote that it cites."""
    span, tokens = sentence.phrase(step["at"]), tokenize(step["with"])
    start, end = sentence.place[span[0].id], sentence.place[span[-1].id] + 1
    tops = [word for word in span if word.head not in step["at"]]
    require(tokens and len(tops) == 1 and len(span) == end - start, "it names no phrase")
    top, old, new = tops[0], text_of(span), spell(tokens)
    for text in (*(word.text for word in span), *tokens):
        logical = text.lower() in table.OPERATORS or key(text) in ("is", "was", "have", "had", "do")
        require(text[0].isalnum() and not logical and not quantity(text), f"“{text}” is not a term")
    if cited:
        found = _cited(old, new, cited[0])
    else:
        found = _looked_up(sentence, top, old, new, step["senses"]) if "senses" in step else _whole(old, new)
    relation, reason, assumed = found
    _check_replaceable(sentence, span, top, new, relation)

    head = top._replace(text=tokens[-1], tag="NN" if top.is_name and new.islower() else top.tag)
    words = [word._replace(head=top.id) if word.head in step["at"] else word for word in sentence.words]
    words[start:end] = [*(sentence.coin(t, "NN", "compound", top.id, n) for n, t in enumerate(tokens[:-1], 1)), head]
    at = position(sentence, top, accept=["kind" if cited else "plain"], apart=set(step["at"]) - {top.id})
    return lifted(assemble(words), relation, at, reason, old, new, *assumed)._replace(exact=relation.excludes)


def _cited(old: str, new: str, premise: Premise) -> Grounds:
    tokens, assumed = read_premise(premise)
    for stated in stated_relations(tokens, premise.get("heading", "")):
        reason = _WORDINGS[stated.relation].format(stated.left, stated.right) + ", says the source."
        same = [f"“{stated.left}” and “{stated.right}” name one thing."] * (stated.relation is Relation.EQUIVALENCE)
        for left, right, relation in ((old, new, stated.relation), (new, old, stated.relation.converse)):
            if same_term(stated.left, left) and same_term(stated.right, right):
                return relation, reason, (*assumed, *same)
    raise RejectedError(f"the cited quote does not relate “{old}” to “{new}”")


def _whole(old: str, new: str) -> Grounds:
    pair, alone = sorted((old, new), key=len, reverse=True)
    modifier, _, noun = pair.partition(" ")
    require(names_whole(modifier, noun) and same_term(modifier, alone), f"nothing relates “{old}” to “{new}”")
    require(pair.endswith("s") == alone.endswith("s"), "the number changes")
    relation = Relation.FORWARD if pair == old else Relation.REVERSE
    return relation, _WORDINGS[relation].format(old, new) + ".", ()


def _looked_up(sentence: Sentence, top: Word, old: str, new: str, senses: list) -> Grounds:
    """The relation is WordNet's. What is assumed is that the words have these senses here."""
    part, ((old_lemma, old_sense), (new_lemma, new_sense)) = part_of_speech(top.tag), senses
    require(part and not top.is_name and not sentence.child(top, "prt"), f"“{old}” is not an entry of the lexicon")
    require(old_lemma in lemmas(old, part) and new_lemma in lemmas(new, part), "the senses are of other words")
    relation = sense_relation(part, (old_lemma, old_sense), (new_lemma, new_sense))
    require(relation in _WORDINGS, f"nothing relates “{old}” to “{new}”")
    old_lemma, new_lemma, first = old_lemma.replace("_", " "), new_lemma.replace("_", " "), sentence.determiner(top)
    if part == "n" and first and first.lower not in ("some", "any", "no"):
        require((old_lemma == old.lower()) == (new_lemma == new.lower()), "the number changes")
    if relation is not Relation.EQUIVALENCE:
        require(not sentence.child(top, "ccomp", "xcomp"), f"“{old}” governs a clause")
        defined = top.dep in SUBJECTS and not first and sentence.child(sentence.parent(top), "attr")
        require(not defined, f"the sentence may define “{old}”")
    stated = _WORDINGS[relation].format(old_lemma, new_lemma)
    return relation, f"{stated}.", (f"{stated} here (WordNet senses {old_sense:08}-{part} and {new_sense:08}-{part}).",)


def _check_replaceable(sentence: Sentence, span: list[Word], top: Word, new: str, relation: Relation) -> None:
    named = mentions(sentence.upward(sentence.parent(top)), _NAMING)
    require(not named and sentence.beside(span[0], -1) != '"', f"“{top.text}” is mentioned as a word")
    require(not top.is_verb or " " in new or is_verb_form(new, top.tag), "the tense changes")
    if relation is not Relation.EQUIVALENCE:
        for adjective in sentence.children(top, "amod"):
            # A senior nurse is not a senior person.
            of_role = top.dep == "attr" and is_a(top.text, "person") and adjective.text.islower()
            relative = adjective not in span and (of_role or adjective.lower in _RELATIVE)
            require(not relative, f"“{adjective.text}” is relative to its noun")
        logical = top.lower in _LOGICAL or new.lower() in _LOGICAL or is_opaque(sentence, top)
        require(not logical, "it changes an operator")
    if relation.excludes:
        require(top.dep == "acomp" and not sentence.children(top), "opposites exclude only as whole predicates")
        _check_single_valued(sentence, top)


def value(sentence: Sentence, step: Step, _: Cited) -> Rewrite:
    """Put one number, quantity or date for another."""
    word, new = sentence[step["at"]], step["with"]
    head, changed = sentence.parent(word), [word._replace(text=new)]
    at, exact = position(sentence, word, apart={word.id}), False
    qualified = any(child.dep not in ("prep", "npadvmod") and not child.is_aside for child in sentence.children(word))
    if (then := date(word.text)) and (now := date(new)) and not (word.dep == "nummod" and head.is_plural):
        relation, placed = compare_dates(then, now), head.lower in ("on", "in") and word.dep == "pobj"
        changed += [head._replace(text="on" if "day" in now else "in")] * placed
        qualified |= not placed and word.dep != "nummod"
        event = sentence.parent(head)
        repeated = event.lower in ("opened", "closed") and sentence.child(event, "dobj")
        once = event.lower in _ONCE and not repeated if placed else head.dep == "attr"
        require(once or not relation.excludes, "the event may have happened twice")
    elif (before := quantity(word.text)) and (after := quantity(new)):
        # "At most 5" and "more than 5" exhaust the numbers, but the sentences around them need not exhaust the cases.
        relation = relation_of(*compare_quantities(before, after).value[:3])
        qualified |= not _is_plain_amount(sentence, word, before)
        exact = at.is_upward and _needs_upper_bound(before, after, relation)
        qualified |= exact and sentence.verb_group(sentence.root)[0].lower in table.MODALS
    else:
        raise RejectedError(f"“{word.text}” and “{new}” are not two quantities or two dates")
    require(relation is Relation.EQUIVALENCE or not qualified, f"“{word.text}” is a label, a limit or an estimate")
    assumed = []
    if exact := exact or relation.excludes:
        _check_single_valued(sentence, word)
        assumed.append(f"“{word.text}” is the one exact value here.")
    verb = "is" if relation is Relation.EQUIVALENCE else "rules out" if relation.excludes else "is a case of"
    pair = (new, word.text) if relation is Relation.REVERSE else (word.text, new)
    reason = f"By value, “{pair[0]}” {verb} “{pair[1]}”."
    done = lifted(sentence.edited(changed=changed), relation, at, reason, word.text, new, *assumed)
    return done._replace(exact=True, loosens=False) if exact else done


def _is_plain_amount(sentence: Sentence, word: Word, amount: Quantity) -> bool:
    """Not so "room 12", "within 30 days", "a 5 m rope" or "at 5"."""
    head = sentence.parent(word)
    if word.dep in ("nummod", "name") and (sentence.follows(word, head) or sentence.determiner(head) is not word):
        return False
    holder = sentence.parent(head) if word.dep == "nummod" else head
    links = ("of", "for", "with", "at") if amount.dimension else ("of", "for", "with")
    return holder.tag != "IN" or holder.lower in links


def _needs_upper_bound(old: Quantity, new: Quantity, relation: Relation) -> bool:
    """Whether the step turns on there being no more than a bare number says. Who has four dogs has three."""
    narrow, wide = (old, new) if relation is Relation.FORWARD else (new, old)
    return relation in (Relation.FORWARD, Relation.REVERSE) and narrow.bare and not wide.above


def _check_single_valued(sentence: Sentence, word: Word) -> None:
    """Require that the main clause gives the word as the one value of something definite."""
    root, who = sentence.root, sentence.subject(sentence.root)
    for above in sentence.upward(word):
        direct = above.dep in ("dobj", "attr", "acomp", "prep", "pobj", "npadvmod", "nummod") or above.head == ROOT
        require(direct and not sentence.child(above, "conj"), f"“{word.text}” is not the main clause's one value")
    require(not sentence.child(root, "advcl"), "another clause may limit when it holds")
    hedges = [sentence.verb_group(root)[0], *sentence.children(root, "advmod")]
    possible = table.MODALS - {"must", "shall"} | table.NOT_RESTRICTIVE | {"also"}
    require(not mentions(hedges, possible), "a possibility excludes nothing")
    general = any(scope.context is EVERY and root.id in scope.ids for scope in scopes(sentence))
    require(who and (sentence.is_definite(who) or general), "the subject could be two different things")
