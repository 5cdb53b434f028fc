"""Search for a proof or a refutation of a hypothesis among retrieved facts."""

from collections.abc import Iterator, Sequence

from whyso.documents.fact import Fact
from whyso.kernel import Polarity, verify
from whyso.kernel.operators import RELATIVE_PRONOUNS, words
from whyso.kernel.phrases import GENERIC
from whyso.kernel.relations import join
from whyso.kernel.rewrite import Step, scopes
from whyso.kernel.rules.quantifiers import DENIALS
from whyso.kernel.sentence import text_of
from whyso.kernel.tokens import keys, spell, tokenize
from whyso.logic.attempt import Attempt, Gap, Proved
from whyso.logic.drafts import asserted, steps_of
from whyso.logic.gaps import find_gap
from whyso.logic.glossaries import readings
from whyso.logic.parsing import parse
from whyso.logic.proofs import derivation, joined_proof
from whyso.logic.search import meetings
from whyso.logic.twins import second_parse
from whyso.logic.vocabulary import Vocabulary, content

_MOST_FACTS = 4
"""How many facts that have all the words of a hypothesis are parsed and searched."""
_MOST_NEAR = 4
"""How many of the most relevant facts are also tried if they have only some."""
_MOST_SUBSTITUTES = 3
_CONTRASTS = DENIALS | words("except exception exceptions exempt excluded unlike unable however but only instead")


class Prover:
    """Bounded and deterministic. Parses and lexicon entries are cached for the life of the process."""

    def attempt(self, hypothesis: str, facts: Sequence[Fact]) -> Attempt:
        """`facts` come in order of relevance. Only those that share enough words with the hypothesis are parsed."""
        usable = [fact for fact in facts if asserted(fact)]
        vocabulary = Vocabulary(usable)
        attempt = _attempt(hypothesis, usable, vocabulary)
        if not (attempt.support or attempt.refutation) and (support := _by_parts(hypothesis, usable, vocabulary)):
            return Attempt(hypothesis, support)
        return attempt


def _attempt(hypothesis: str, facts: Sequence[Fact], vocabulary: Vocabulary) -> Attempt:
    tokens = tokenize(hypothesis)
    found: dict[str, list[Proved]] = {"supported": [], "refuted": []}
    fuller = [fact for fact in facts if _has_all(fact, tokens, vocabulary)][:_MOST_FACTS]
    near = [fact for fact in facts[:_MOST_NEAR] if fact in fuller or _is_mostly_in(fact, tokens, vocabulary)]
    for fact in fuller + [fact for fact in near if fact not in fuller and _may_say_more(tokens, fact)]:
        proved = _prove(hypothesis, fact, vocabulary)
        if proved and not (_generalities(proved) and _may_be_exception(tokens, proved, facts)):
            found[proved.proof["verdict"]].append(proved)
    if not any(found.values()):
        return Attempt(hypothesis, gap=_gap(tokens, list(dict.fromkeys(near + fuller)), vocabulary))
    support, refutation = (min(found[verdict], key=_generalities, default=None) for verdict in found)
    if support and refutation:
        # A statement about a whole kind yields to one about the case at hand. Two such statements settle nothing.
        support, refutation = (None if _generalities(proved) else proved for proved in (support, refutation))
    return Attempt(hypothesis, support, refutation)


def _has_all(fact: Fact, hypothesis: tuple[str, ...], vocabulary: Vocabulary) -> bool:
    """Whether the fact has each word of the hypothesis, or for a few of them a related word."""
    earlier = [token for part in fact.context if part.kind == "previous" for token in tokenize(part.quote)]
    wanted, offered = content(hypothesis), content((*asserted(fact), *earlier))
    lacking = len(offered.lacking(wanted))
    return lacking <= min(_MOST_SUBSTITUTES, len(wanted.words) // 2 + 1) and not vocabulary.unexplained(
        wanted, offered, 1
    )


def _is_mostly_in(fact: Fact, hypothesis: tuple[str, ...], vocabulary: Vocabulary) -> bool:
    """Under a denial the hypothesis may be the longer one. A heading or a stray word leads nowhere."""
    own, whole = content(asserted(fact)), content(hypothesis)
    lacking = len(whole.lacking(own))
    if not 0 < len(whole.words) <= 3 * len(own.words) or lacking > min(_MOST_SUBSTITUTES, (len(own.words) + 1) / 2):
        return False
    if lacking and len(own.lacking(whole)) > _MOST_SUBSTITUTES:
        return False
    return lacking < _MOST_SUBSTITUTES or len(vocabulary.unexplained(own, whole)) < _MOST_SUBSTITUTES


def _may_say_more(hypothesis: tuple[str, ...], fact: Fact) -> bool:
    """Words that the fact lacks can follow only in a downward position or after "or", and fall only to a denial."""
    goal = parse(hypothesis)
    downward = goal and any(scope.context.polarity is Polarity.DOWN for scope in scopes(goal))
    return bool(downward) or "or" in hypothesis or not DENIALS.isdisjoint(map(str.lower, asserted(fact)))


def _prove(hypothesis: str, fact: Fact, vocabulary: Vocabulary) -> Proved | None:
    for reading in readings(fact, tokenize(hypothesis)):
        for verdict, cited, steps in _derivations(tokenize(hypothesis), reading, vocabulary):
            proof = derivation(hypothesis, verdict, cited, steps)
            if verify(proof):
                return Proved(proof, (fact, *cited[1:]))
    return None


def _derivations(
    hypothesis: tuple[str, ...], fact: Fact, vocabulary: Vocabulary
) -> Iterator[tuple[str, list[Fact], list[Step]]]:
    if keys(asserted(fact)) == keys(hypothesis):
        yield "supported", [fact], [{"rule": "quote", "premises": [0]}]
    quote, goal = vocabulary.parse(asserted(fact)), vocabulary.parse(hypothesis)
    if quote and goal:
        for again in (False, True):
            parses = (second_parse(quote, goal), second_parse(goal, quote)) if again else (quote, goal)
            for ours, theirs in () if again and parses == (quote, goal) else meetings(fact, *parses, vocabulary):
                verdict = "supported" if join(ours.relation, theirs.relation.converse).entails else "refuted"
                yield verdict, *steps_of(fact, ours, theirs)


def _generalities(proved: Proved) -> int:
    return sum(assumption.endswith(GENERIC) for assumption in verify(proved.proof).assumptions)


def _may_be_exception(hypothesis: tuple[str, ...], proved: Proved, facts: Sequence[Fact]) -> bool:
    """Whether another fact speaks of the narrower kind that a generic was applied to, and denies something of it or
    takes up the same matter. "Birds fly" then proves nothing about penguins."""
    wanted = content(hypothesis)
    narrowing = set(content(asserted(proved.facts[0])).lacking(wanted))
    for fact in facts:
        shared = set(wanted.words).difference(content(asserted(fact)).lacking(wanted))
        contrasts = any(word.lower() in _CONTRASTS or word.endswith("less") for word in asserted(fact))
        if fact not in proved.facts and shared & narrowing and (contrasts or len(shared - narrowing) > 1):
            return True
    return False


def _gap(hypothesis: tuple[str, ...], facts: Sequence[Fact], vocabulary: Vocabulary) -> Gap | None:
    for fact in facts:
        quote, goal = parse(asserted(fact)), parse(hypothesis)
        if quote and goal and (gap := find_gap(fact, quote, goal, vocabulary)):
            return gap
    return None


def _by_parts(hypothesis: str, facts: Sequence[Fact], vocabulary: Vocabulary) -> Proved | None:
    """Prove each side of an "and", or of "is an N that V", from its own fact."""
    tokens = tokenize(hypothesis)
    if len(facts) < 2 or {"and", "but", "while", "whereas", *RELATIVE_PRONOUNS}.isdisjoint(tokens):
        return None
    unsaid = set(content(tokens).words)
    for fact in facts[: 2 * _MOST_NEAR]:
        unsaid.intersection_update(content(asserted(fact)).lacking(content(tokens)))
    if unsaid:
        return None
    for claims in _divisions(tokens):
        parts = []
        for claim in claims:
            attempt = _attempt(claim, facts, vocabulary)
            if not attempt.support or attempt.refutation:
                break
            parts.append(attempt.support)
        else:
            proof = joined_proof("parts", hypothesis, "supported", [part.proof for part in parts])
            if verify(proof).status == "proved":
                return Proved(proof, tuple(dict.fromkeys(fact for part in parts for fact in part.facts)))
    return None


def _divisions(tokens: tuple[str, ...]) -> Iterator[list[str]]:
    """The hypothesis as two clauses, or as one opening with each member of a list that ends the sentence."""
    sentence = parse(tokens)
    if sentence is None:
        return
    for place, token in enumerate(tokens):
        if token in ("while", "whereas") and place and tokens[place - 1] == ",":
            yield [spell(tokens[: place - 1]) + ".", spell(tokens[place + 1 :])]
        if token in RELATIVE_PRONOUNS and sentence.root.is_be and place > sentence.root.id:
            yield [text_of(sentence.words[:place]) + ".", spell(tokens[: sentence.root.id] + tokens[place + 1 :])]
    for first in (sentence.root, *sentence.children(sentence.root, "dobj", "attr", "acomp")):
        members = sentence.conjuncts(first)
        if len(members) > 1:
            ending = [sentence.phrase(sentence.own_words(member)) for member in members]
            who = sentence.subject(first)
            start = sentence.phrase(sentence.below(who))[-1].id + 1 if who else ending[0][0].id
            opening = list(sentence.words[:start])
            claims = [ending[0] if first is sentence.root else opening + ending[0]]
            claims += [
                ([] if sentence.subject(member) else opening) + own
                for member, own in zip(members[1:], ending[1:], strict=True)
            ]
            yield [text_of(claim) + "." for claim in claims]
