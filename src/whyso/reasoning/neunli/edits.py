"""Section 3.2: insertion, deletion and mutation, and the filter that keeps an edit if the result entails the goal."""

from collections.abc import Iterable, Sequence
from itertools import islice

from whyso.kernel import Relation, lexicon
from whyso.kernel import operators as table
from whyso.models.neunli.relations import RELATIONS, RelationClassifier
from whyso.models.terms import stem
from whyso.reasoning.neunli.goals import Edit, Site, is_content_word, only_narrows

Proposal = tuple[Site, str]
"""A site and its new word, which is empty for a deletion."""

_ENDINGS = {"JJR": "er", "RBR": "er", "JJS": "est", "RBS": "est"}


def substitutes(site: Site, likeliest: Iterable[str], count: int) -> list[Proposal]:
    """The first `count` of the masked language model's words that suit the site's part of speech and inflection."""
    return [(site, word) for word in islice((word for word in likeliest if _suits(site, word)), count)]


def sound_edits(proposals: Sequence[Proposal], classifier: RelationClassifier) -> list[Edit]:
    """Those whose predicted relation, projected through the site's polarity, is equivalence or reverse entailment."""
    pairs = {(site, new): (lemma(site.word, site.part), lemma(new, site.part)) for site, new in proposals}
    mutations = [proposal for proposal in pairs if proposal[0].kind == "replace"]
    predicted = dict(zip(mutations, classifier.probabilities([pairs[one] for one in mutations]), strict=True))
    edits = []
    for site, new in pairs:
        if site.kind == "replace":
            shares = predicted[site, new]
            edits.append(Edit(site, new, RELATIONS[shares.argmax()], round(float(shares.max()), 4)))
        else:
            edits.append(Edit(site, new, Relation.REVERSE if new else Relation.FORWARD))
    return [edit for edit in edits if edit.site.lift(edit.lexical).follows]


def lemma(word: str, part: str) -> str:
    """The commonest, since "leaves" is WordNet's too."""
    return max(lexicon.lemmas(word, part), key=lambda form: sum(lexicon.senses(form, part).values()), default=word)


def _suits(site: Site, word: str) -> bool:
    if site.kind == "add":
        return _is_mostly_adjective(word) and only_narrows(word, site.word)
    if not is_content_word(word) or word in table.DENYING or stem(word) == stem(site.word):
        return False
    if site.tag in _ENDINGS:
        return word.endswith(_ENDINGS[site.tag])
    if not lexicon.lemmas(word, site.part) or lemma(word, site.part) == lemma(site.word, site.part):
        return False
    if site.part == "n":
        return (lemma(word, "n") != word) == (site.tag == "NNS")
    return site.part != "v" or lexicon.is_verb_form(word, site.tag)


def _is_mostly_adjective(word: str) -> bool:
    as_adjective, as_noun = (lexicon.senses(word, part) for part in "an")
    return bool(as_adjective) and sum(as_adjective.values()) >= sum(as_noun.values())
