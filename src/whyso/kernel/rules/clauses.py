"""The rules that state by itself something that a sentence says in passing."""

from whyso.kernel import operators as table
from whyso.kernel.grammar import as_subject, copula, is_nationality
from whyso.kernel.lexicon import is_a, is_inflection
from whyso.kernel.quantities import date
from whyso.kernel.relations import Relation
from whyso.kernel.rewrite import Cited, Rewrite, Step, position
from whyso.kernel.sentence import ROOT, SUBJECTS, RejectedError, Sentence, Word, assemble, lowered, mentions, require

OUTCOMES = {"managed": True, "failed": False, "forgot": False, "neglected": False}
"""Whether the thing was done."""

# After a comma, "which" with one of these verbs often stands for all that came before.
_FOLLOWING = table.words("meant made led upset") | table.inflected(
    "mean make lead cause result explain suggest show allow help enable prompt force surprise anger increase reduce"
)
# With these, "when the goods arrived" need not have come about.
_ANTICIPATING = table.words("promised offered asked wondered planned expected dreamed imagined due payable")
_HEDGES = table.CONDITIONS | table.MODALS | table.NOT_RESTRICTIVE | table.QUALIFIERS | {":"}


def relative(sentence: Sentence, step: Step, _: Cited) -> Rewrite:
    """State a clause that describes something: "X, which V, ..." and "X is a Y that V" each say that X V."""
    clause = sentence[step["at"]]
    who = _described(sentence, clause)
    words, named = sentence.tree(clause, dep="ROOT", head=ROOT), as_subject(sentence, who, clause.id, clause)
    if clause.dep == "relcl" and [word.lower for word in words[:2]] == ["in", "which"]:
        named = [word._replace(dep="pobj", head=words[0].id) if word.id == who.id else word for word in named]
        words = [*words[2:], words[0]._replace(head=clause.id), *lowered(named)]
    elif clause.dep == "relcl":
        require(sentence.subject(clause) == words[0] and words[0].lower in table.RELATIVE_PRONOUNS, "it has a subject")
        words = named + words[1:]
    elif clause.tag in ("VBN", "VBG") and not sentence.child(clause, *SUBJECTS, "mark", "aux"):
        be, dep = be_form(sentence, step, clause), "aux" if clause.tag == "VBG" else "auxpass"
        words = [*named, sentence.coin(be, "VBD" if be == "was" else "VBZ", dep, clause.id), *lowered(words)]
    else:
        # A band from Leeds is from Leeds, and a Greek singer is Greek.
        placed = clause.lower in ("in", "from") and any(place.is_name for place in sentence.children(clause, "pobj"))
        # An expert in Java is not there.
        placed &= clause.lower == "from" or not is_a(sentence.parent(clause).text, "person")
        require(placed or is_nationality(sentence, clause), f"“{clause.text}” heads no relative clause")
        said = sentence.tree(clause, dep="prep" if placed else "acomp")
        words = list(copula(sentence, who, be_form(sentence, step, clause), said, clause).words)
    return Rewrite(assemble(words), Relation.FORWARD, f"The clause describes “{who.text}”, so it holds by itself.")


def _described(sentence: Sentence, clause: Word) -> Word:
    """The phrase that the sentence asserts the clause of."""
    root, who = sentence.root, sentence.subject(sentence.root)
    check_asserted(sentence, sentence.parent(clause))
    noun = sentence.lead(sentence.parent(clause))
    if who and noun.dep == "attr" and noun.head == root.id and root.is_be:
        first = sentence.determiner(noun)
        plain = not first or first.key in ("a", "the") or date(first.text)
        hedges = table.NOT_RESTRICTIVE - {"former", "retired"} if clause.dep == "amod" else table.NOT_RESTRICTIVE
        hedged = clause.dep != "relcl" and mentions(sentence.children(noun), hedges)
        require(plain and not hedged and position(sentence, root).is_upward, "it is not asserted of the subject")
        return who
    if who and clause.dep == "advcl" and noun is root and clause.tag == "VBN" and sentence.follows(who, clause):
        require(who.is_name and clause.lower not in table.SUPPOSING, "the opening phrase may be a condition")
        return who
    noun = sentence.parent(clause)
    if noun is who and not sentence.is_supplement(clause) and sentence.is_episodic(root):
        # Of "a man wearing a cap left", there was such a man.
        first = sentence.determiner(noun)
        exists = first and first.lower in ("a", "an", "some") and not sentence.child(noun, "conj")
        require(exists and position(sentence, clause).is_upward, "the clause is not about one thing")
        return noun
    require(sentence.is_supplement(clause) and sentence.is_definite(noun), "the clause is not about one thing")
    require(not is_nested(sentence, noun), "the clause may describe the larger phrase")
    require(noun is who or clause.lower not in _FOLLOWING, "the clause may describe the whole event")
    return noun


def is_nested(sentence: Sentence, noun: Word) -> bool:
    """What follows "a book about Rome" may be said of either, and the parse often picks the wrong one."""
    holder = sentence.parent(sentence.parent(noun))
    return noun.dep == "pobj" and (holder.is_noun or holder.dep == "acl") and holder.dep != "attr"


def granted(sentence: Sentence, step: Step, _: Cited) -> Rewrite:
    """State a clause that the sentence takes for granted: one after "because" or "although", or of a past event."""
    clause = sentence[step["at"]]
    mark = sentence.phrase(sentence.below(clause))[0]
    root, who, own = sentence.root, sentence.subject(sentence.root), sentence.subject(clause)
    happened = sentence.is_episodic(root) and root.lower not in _ANTICIPATING
    past = happened and sentence.is_episodic(clause) and not mentions(sentence.children(root), _ANTICIPATING)
    factual = mark.lower in table.FACTUAL_MARKS or (past and mark.lower in ("after", "when", "while"))
    whole = clause.dep == "advcl" and clause.head == root.id and own and own.tag != "PRP"
    require(whole and factual and mark.head == clause.id, "the clause is not taken for granted")
    one_case = happened or (who and sentence.is_definite(who) and not sentence.child(root, "prep"))
    require(one_case or mark.lower != "because", "the reason may hold only when the rule applies")
    for child in sentence.children(sentence.root):
        reports = child.dep in ("ccomp", "xcomp", "parataxis", "dep", "prep") and sentence.follows(clause, child)
        unsure = reports and (child.dep != "prep" or sentence.follows(sentence.root, child))
        hedged = child.lower in _HEDGES or mentions(sentence.children(child), table.CONDITIONS | table.QUALIFIERS)
        require(child is clause or not (unsure or hedged), "the sentence is hedged, reported or conditional")
    require(position(sentence, root).is_upward or sentence.follows(root, clause), "it may be what is denied")
    words = sentence.tree(clause, dep="ROOT", head=ROOT)[1:]
    return Rewrite(assemble(words), Relation.FORWARD, f"What follows “{mark.lower}” is taken for granted.")


def means(sentence: Sentence, step: Step, _: Cited) -> Rewrite:
    """Who does something "by V-ing" does V."""
    action, root, form = sentence[step["at"]], sentence.root, step["verb"]
    by, who = sentence.parent(action), sentence.subject(sentence.root)
    if not (who and action.dep == "pcomp" and by.lower == "by" and by.head == root.id):
        raise RejectedError("the main verb has no “by” phrase with this verb")
    check_asserted(sentence, root)
    qualified = sentence.child(root, "aux", "auxpass") or sentence.child(action, "conj")
    require(position(sentence, root).is_upward and not qualified, "the main verb is not plainly asserted")
    instructs = not sentence.is_episodic(root) and (who.tag == "PRP" or is_a(who.text, "person"))
    require(not instructs, "it may only say how the thing can be done")
    require(is_inflection(form, action.text, root.tag), "the verb or its tense changes")
    words = as_subject(sentence, who, action.id) + sentence.tree(action, text=form, tag=root.tag, dep="ROOT", head=ROOT)
    return Rewrite(assemble(words), Relation.FORWARD, "What is done by an action involves doing that action.")


def outcome(sentence: Sentence, step: Step, _: Cited) -> Rewrite:
    """Who managed to V did V, and who failed to V did not."""
    root, action = sentence.root, sentence.child(sentence.root, "xcomp")
    to = sentence.child(action, "aux") if action else None
    if not (action and to and root.tag == "VBD" and root.lower in OUTCOMES and sentence.beside(root, 1) == "to"):
        raise RejectedError("the main verb does not tell how an attempt ended")
    plain = not sentence.child(root, "conj", "advmod") and not sentence.child(action, "conj", "neg")
    require(plain and position(sentence, root).is_upward, "the outcome is not plainly asserted")
    changed = [child._replace(head=action.id) for child in sentence.children(root) if child is not action]
    if OUTCOMES[root.lower]:
        require(is_inflection(step["verb"], action.text, "VBD"), "the verb or its tense changes")
        changed.append(action._replace(text=step["verb"], tag="VBD", dep="ROOT", head=ROOT))
        return Rewrite(sentence.edited({root.id, to.id}, changed), Relation.FORWARD, "What was managed was done.")
    changed += [root._replace(text="did", dep="aux", head=action.id), to._replace(text="not", tag="RB", dep="neg")]
    changed.append(action._replace(dep="ROOT", head=ROOT))
    return Rewrite(sentence.edited((), changed), Relation.FORWARD, f"Who {root.lower} to do it did not do it.")


def tense(sentence: Sentence, step: Step, _: Cited) -> Rewrite:
    """What has been done was done."""
    group = [*sentence.children(sentence.root, "aux", "auxpass"), sentence.root]
    require(len(group) > 1 and group[0].key in ("have", "had") and group[1].tag == "VBN", "this is no perfect")
    plain = position(sentence, sentence.root).is_upward and not sentence.child(sentence.root, "conj")
    require(plain and is_inflection(step["verb"], group[1].text, "VBD"), "it is denied, or the verb changes")
    earlier = group[0].key == "had" and sentence.child(sentence.root, "prep", "advcl", "npadvmod")
    require(not earlier, "it happened before the time that is given")
    rest = sentence.edited({group[0].id}, [group[1]._replace(text=step["verb"], tag="VBD")])
    return Rewrite(rest, Relation.FORWARD, "What has been done was done.", group[1].text, step["verb"])


def check_asserted(sentence: Sentence, word: Word) -> None:
    for above in sentence.upward(word):
        embedded = above.dep in ("ccomp", "advcl", "xcomp", "csubj", "parataxis", "dep")
        require(not embedded, "it stands in a clause that is not asserted")
        require(not mentions(sentence.children(above, "cc"), {"or"}), "it is one of two alternatives")
    root = sentence.root
    for child in sentence.children(root):
        marks = mentions(sentence.children(child), table.CONDITIONS | table.QUALIFIERS)
        hedged = (child.lower in _HEDGES and not child.is_noun) or marks or child.dep in ("parataxis", "dep")
        require(not hedged, "the sentence is hedged, reported or conditional")
        opening = child.dep == "prep" and sentence.follows(root, child) and root.tag != "VBD"
        require(not opening, "the opening phrase may limit all that follows")


def be_form(sentence: Sentence, step: Step, predicate: Word) -> str:
    """A new verb has the main clause's tense, but what "is a film made in 1990" also "was made in 1990"."""
    past = (sentence.child(sentence.root, "aux", "auxpass") or sentence.root).tag == "VBD"
    allowed = {"was"} if past else {"is", "was"} if predicate.tag == "VBN" else {"is"}
    require(step["be"] in allowed, "the tense changes")
    return str(step["be"])
