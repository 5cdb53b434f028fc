"""Mend the mistakes that the small parser makes most. Words are listed by id, which is their place."""

from whyso.kernel import operators as table
from whyso.kernel.grammar import NATIONAL
from whyso.kernel.lexicon import is_a, is_verb_form, lemmas
from whyso.kernel.sentence import ROOT, SUBJECTS, Word
from whyso.kernel.tokens import PUNCTUATION

_NEVER_PASSIVE = table.words("grew died became went came lived remained rose fell appeared arrived")
_BEFORE_NOUN = ("amod", "compound", "nmod")


def repaired(words: list[Word]) -> list[Word]:
    for repair in (_punctuation, _tag, _role, _attachment, _origin, _adverbial, _remark):
        words = [repair(word, words) for word in words]
    for word in words:
        words = _untitled(words[word.id], words)
    return words


def _punctuation(word: Word, words: list[Word]) -> Word:
    """Punctuation hangs from the root, and nothing hangs from it."""
    if word.text in PUNCTUATION and word.head != ROOT and word.dep != "name":
        return word._replace(dep="punct", head=next(other.id for other in words if other.head == ROOT))
    while word.head != ROOT and words[word.head].text in PUNCTUATION and words[word.head].head != ROOT:
        word = word._replace(head=words[word.head].head)
    return word


def _tag(word: Word, words: list[Word]) -> Word:
    is_plural = word.is_noun and set(lemmas(word.text, "n")) - {word.lower}
    if word.is_name and (word.text.islower() or (word.id == 0 and is_plural and word.dep not in ("compound", "name"))):
        return word._replace(tag="NNS" if is_plural else "NN")
    if (word.id, word.tag) == (0, "NN") and word.dep in SUBJECTS and word.text.istitle() and not lemmas(word.text, "n"):
        return word if word.lower in table.OPERATORS or word.lower.endswith("ing") else word._replace(tag="NNP")
    if word.id and word.tag in ("NN", "NNS") and (word.text.istitle() or len(word.text) == 1):
        return word._replace(tag="NNP" + word.tag[2:])
    if word.tag == "JJ" and word.dep in SUBJECTS and lemmas(word.text, "n") and word.lower not in table.QUANTIFIERS:
        return word._replace(tag="NN")
    if (word.head, word.lower) == (ROOT, "like") and any(w.key == "do" and w.head == word.id for w in words):
        return word._replace(tag="VB")
    if word.head == ROOT and word.id and words[word.id - 1].is_noun:
        # "Reptiles lay eggs" is not about lying down.
        present = word.tag == "VB" or (word.lower == "lay" and any(other.dep == "dobj" for other in words))
        return word._replace(tag="VBP") if present else word
    if word.dep == "conj" and word.tag in ("VBD", "VBN") and words[word.head].tag == "VBN":
        return _shared_tense(word, words)
    return word


def _shared_tense(verb: Word, words: list[Word]) -> Word:
    """The verbs of "has run or caught" share the auxiliary. Those of "was formed and played a game" do not."""
    if _has_child(verb, words, *SUBJECTS, "aux", "auxpass"):
        return verb
    active = _has_child(verb, words, "dobj") or verb.lower in _NEVER_PASSIVE
    apart = (active and _has_child(words[verb.head], words, "auxpass")) or not is_verb_form(verb.text, "VBN")
    return verb._replace(tag="VBD" if apart else "VBN")


def _role(word: Word, words: list[Word]) -> Word:
    numbers = word.dep == "nummod" and word.text.isdigit() and word.head == word.id - 1 and words[word.head].is_name
    if numbers or (word.id and (word.text, word.tag, word.dep) == ("A", "NNP", "compound")):
        return word._replace(dep="name")
    if word.is_noun and word.dep in ("npadvmod", "dep") and word.head == word.id + 1:
        verb = words[word.head]
        return word._replace(dep="nsubj") if verb.head == ROOT and not _has_child(verb, words, *SUBJECTS) else word
    return word._replace(dep="det") if word.lower in table.QUANTIFIERS and word.dep == "amod" else word


def _origin(word: Word, words: list[Word]) -> Word:
    """The first word of "South Korean" or "French Canadian" belongs to the second."""
    after = words[min(word.id + 1, len(words) - 1)]
    paired = word.id and word.text.istitle() and after.text.istitle() and after.lower.endswith(NATIONAL)
    siblings = word.dep in _BEFORE_NOUN and after.dep == "amod" and word.head == after.head and after is not word
    return word._replace(head=after.id) if paired and siblings else word


def _attachment(word: Word, words: list[Word]) -> Word:
    head = words[word.head]
    if word.lower == "most" and word.dep == "advmod" and head.dep == "amod" and words[head.head].is_plural:
        bare = all(other.head != head.head or other.dep not in ("det", "poss") for other in words)
        return word._replace(dep="det", head=head.head) if bare else word
    if word.dep in _BEFORE_NOUN and head.dep in _BEFORE_NOUN and _stacks(word, head, words):
        return word._replace(head=_noun_after(head, words).id)
    ordinal = word.lower in table.RANKING and word.lower not in ("most", "least")
    if ordinal and word.head != ROOT and (head.tag, head.dep) == ("JJS", "amod"):
        return word._replace(dep="amod", head=head.head)
    if word.lower == "such as" and 0 <= word.head < word.id and not head.is_noun:
        nouns = [other for other in words[max(word.id - 2, 0) : word.id] if other.is_noun and other.head == head.id]
        return word._replace(head=nouns[-1].id) if nouns else word
    return word


def _adverbial(word: Word, words: list[Word]) -> Word:
    if word.head != ROOT and word.id > 1 and words[word.head].lower == "at all" == words[word.id - 1].lower:
        return word._replace(head=word.id - 2 if words[word.id - 2].is_noun else words[word.head].head)
    if word.lower in ("in", "of", "during") and word.id > 1 and words[word.id - 2].lower in ("every", "each"):
        # "Every Monday in winter"
        timed = any(other.head == word.id and is_a(other.text, "time") for other in words)
        return word._replace(head=word.id - 1) if timed and words[word.id - 1].dep == "npadvmod" else word
    return word


def _remark(word: Word, words: list[Word]) -> Word:
    """A remark on a noun that the parser hung elsewhere."""
    if word.is_aside and words[word.id - 1].text == "," and any(w.head == ROOT for w in words[word.id + 1 :][:1]):
        subjects = (other.id for other in words if other.head == word.id + 1 and other.dep in SUBJECTS)
        return word._replace(head=next(subjects, word.head))
    if word.dep not in ("advcl", "appos", "prep", "relcl"):
        return word
    head, start = words[word.head], _start(word, words)
    set_off = words[start - 1].text == ","
    if word.dep == "advcl" and word.tag == "VBN" and head.is_be and set_off and word.id > head.id:
        # "Is a band from Leeds, formed in 2002"
        plain = word.lower not in table.SUPPOSING and not _has_child(word, words, *SUBJECTS) and start >= word.id - 1
        nouns = [other for other in words[: word.id] if other.head == head.id and other.dep == "attr"]
        return word._replace(dep="acl", head=nouns[0].id) if plain and nouns and words[start].tag != "IN" else word
    if word.dep == "appos" and word.is_name and word.head < start - 1 and words[start - 1].text.islower():
        nouns = [other for other in words[word.head : start] if other.is_noun]
        return word._replace(head=nouns[-1].id) if nouns else word
    if word.dep == "relcl" and words[start].lower == "who" and head.dep == "pobj" and not head.is_name:
        # "A dog in the house who barks"
        owner = words[words[head.head].head]
        moves = owner.is_noun and is_a(owner.text, "organism") and not is_a(head.text, "organism", 3)
        return word._replace(head=owner.id) if moves and is_a(head.text, "object") else word
    if word.lower == "for" and head.dep == "pobj" and words[head.head].lower == "as":
        verb = words[words[head.head].head]
        return word._replace(head=verb.id) if verb.lower.startswith(("play", "work")) else word
    return word


def _untitled(title: Word, words: list[Word]) -> list[Word]:
    """In "Greek poet Anna Holt", the parser hangs every word from "Holt". The name is in apposition to "poet"."""
    name = words[title.head]
    if not (title.dep == "compound" and title.tag == "NN" and title.text.islower() and name.is_name):
        return words
    capitals = all(word.text[0].isupper() for word in words[title.id + 1 : name.id + 1]) and not name.text.isupper()
    describes = any(is_a(title.text, kind) for kind in ("person", "group", "work"))
    if not (capitals and describes and name.dep not in ("compound", "ROOT")):
        return words
    changed = {title.id: title._replace(dep=name.dep, head=name.head)}
    changed[name.id] = name._replace(dep="appos", head=title.id)
    outer = [word for word in words if word.head == name.id and (word.id < title.id or word.dep in ("cc", "conj"))]
    changed |= {word.id: word._replace(head=title.id) for word in outer}
    return [changed.get(word.id, word) for word in words]


def _start(word: Word, words: list[Word]) -> int:
    """Where the word's phrase starts."""
    first = next((other for other in words[: word.id] if other.head == word.id and other.dep != "punct"), None)
    return _start(first, words) if first else word.id


def _stacks(word: Word, head: Word, words: list[Word]) -> bool:
    """Whether two modifiers each belong to the noun, as adjectives and the genres of a work do."""
    if word.is_name or head.is_name or lemmas(f"{word.text} {head.text}", "n"):
        return False
    return word.tag == head.tag == "JJ" or is_a(_noun_after(head, words).text, "work", 2)


def _noun_after(word: Word, words: list[Word]) -> Word:
    return _noun_after(words[word.head], words) if word.dep in _BEFORE_NOUN else word


def _has_child(head: Word, words: list[Word], *deps: str) -> bool:
    return any(word.head == head.id and word.dep in deps for word in words)
