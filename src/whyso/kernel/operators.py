"""The words that the kernel treats as logic, not as vocabulary. They are known by spelling, whatever the parse says."""

from whyso.kernel.relations import DOWN, EVERY, FLAT, NO, SOME, UP, Context


def words(text: str) -> frozenset[str]:
    """A list of words, in which "_" stands for the space of a phrase."""
    return frozenset(word.replace("_", " ") for word in text.split())


def inflected(text: str) -> frozenset[str]:
    """Verbs and nouns with their regular endings."""
    forms = set()
    for word in text.split():
        stem = word[:-1] + "i" if word.endswith("y") else word.removesuffix("e")
        forms |= {word, word + "s", stem + "es", stem + "ed", word.removesuffix("e") + "ing"}
        forms |= {word + word[-1] + "ed", word + word[-1] + "ing", word + "ed"}
    return frozenset(forms)


DEFINITE = ("the", "this", "that", "these", "those")
RELATIVE_PRONOUNS = ("who", "which", "that")
EXISTENTIAL = words("a an some several a_few a_little a_lot_of lots_of plenty_of someone somebody something")
UNIVERSAL = words("all every each everyone everybody everything")
NEGATIVE = words("no none neither no_one nobody nothing nowhere")

# A quantifier's class in the noun that it restricts, and in the rest of its clause.
QUANTIFIERS: dict[str, tuple[Context, Context]] = {
    **dict.fromkeys(EXISTENTIAL, (SOME, SOME)),
    **dict.fromkeys(UNIVERSAL, (NO, EVERY)),
    **dict.fromkeys(NEGATIVE, (NO, NO)),
    **dict.fromkeys(words("not_all not_every"), (SOME, DOWN)),
    **dict.fromkeys(words("few very_few"), (DOWN, DOWN)),
    **dict.fromkeys(words("most both"), (FLAT, EVERY)),
    **dict.fromkeys(words("many either another"), (FLAT, UP)),
    "half": (FLAT, FLAT),
    "not many": (FLAT, DOWN),
}
ANY = words("any anyone anybody anything")
NEGATIONS = words("not never no_longer")
RARELY = words("rarely seldom hardly scarcely barely")
CONDITIONS = words("if when whenever wherever once provided_that as_long_as so_long_as as_soon_as every_time each_time")
FACTUAL_MARKS = words("because although though whereas")
MODALS = words("may might can could must shall should would ought")
EXCEPTIVES = words("except except_for excluding apart_from aside_from other_than")
# Everything in their clause is non-monotone.
FOCUSING = EXCEPTIVES | words(
    "only solely exclusively merely alone unless whether nor than rather_than instead_of instead besides in_case too "
    "enough same different mostly mainly primarily false untrue fewer minority ~"
)
OPERATORS = frozenset().union(QUANTIFIERS, ANY, NEGATIONS, RARELY, CONDITIONS, MODALS, FOCUSING, {"without"})
# A phrase that holds one of these may limit more than the word that it hangs from.
QUALIFIERS = CONDITIONS - {"when"} | EXCEPTIVES | words("unless according_to in_case otherwise subject_to")
QUALIFIERS |= {"pending", "minus", "depending", "barring"}

# Their complement is downward: who refused to sing refused to sing loudly. The first few also deny a noun.
DENYING_THINGS = inflected("forbid prohibit ban lack") | words("forbade forbidden without")
DENYING = DENYING_THINGS | inflected("refuse fail neglect") | words("unable impossible")
# Their complement is non-monotone: what prevents disease need not prevent flu, nor the other way round.
OPAQUE = words(
    "lost forgot forgotten free devoid against unlike despite before until beyond outside immune exempt absent "
    "unaware incapable reluctant unwilling"
) | inflected(
    "prevent avoid deny doubt stop cease quit reduce decrease lower limit restrict exclude omit ignore miss lose hate "
    "dislike fear oppose reject resist block inhibit suppress eliminate remove cancel replace exceed outnumber regret "
    "forget pretend decline absence loss failure refusal inability deficiency shortage opposite exception "
    "abstain refrain escape skip acquit waive disable outlaw discontinue dismiss disclaim revoke repeal "
    "suspend withhold withdraw cure treat"
)
# With one of these particles or prepositions, so is the complement of these words.
_OPAQUE_WITH = {
    "from": inflected("protect keep bar save shield spare discourage differ away safe") | {"kept", "withdrawn"},
    "of": inflected("clear cure rid deprive short accuse suspect"),
    "to": words("closed resistant blind"),
    "for": words("negative cleared"),
    "out": inflected("rule run leave opt") | {"ran", "left"},
    "up": words("give gives giving gave given"),
}
OPAQUE_LINKS = {word: link for link, group in _OPAQUE_WITH.items() for word in group}
# A clause or infinitive under these is upward. Under any other word it is non-monotone.
TRANSPARENT = words(
    "said thought knew known shown found began begun went came had made saw heard told kept"
) | inflected(
    "say claim think believe know report state show suggest argue find hope want wish need like love enjoy try manage "
    "begin start continue seem appear tend help allow use go come have make let see hear plan decide afford expect "
    "able learn agree recommend tell ask keep mean cause finish imagine remember prefer"
)
# What they grant is heard as "any": leave to bring guide dogs is not leave to bring dogs.
PERMITTING = inflected("allow permit accept cover approve support reimburse refund tolerate right permission")
PERMITTING |= inflected("withstand survive handle") | {"may", "can"}
# What they measure is fixed whole: the price of white bread is not the price of bread.
MEASURES = inflected(
    "number amount quantity total sum price cost value rate level risk chance probability size length weight speed age "
    "share proportion percentage majority frequency population supply demand"
)
# A clause that opens with one of these may be a condition.
SUPPOSING = words("assuming supposing provided providing given granted had were left used taken asked compared")
# Ann is a nurse, and nurse is a profession, but Ann is no profession.
KINDS_OF_KIND = inflected("species genus breed category profession occupation job title rank colour color word name")
COLOURS = words("black white red green blue yellow brown grey gray orange pink purple")

RANKING = words(
    "first second third fourth fifth sixth seventh eighth ninth tenth last next final sole main best worst least most "
    "top average original"
)
# A phrase with one of these does not name a part of what the phrase without it names.
NOT_RESTRICTIVE = words(
    "fake false former ex alleged supposed so-called purported putative apparent possible potential probable likely "
    "unlikely prospective future would-be counterfeit forged artificial synthetic imaginary fictional fictitious mock "
    "pseudo quasi toy model stuffed virtual simulated imitation faux suspected presumed expected proposed planned "
    "intended attempted failed aspiring retired deputy vice assistant acting honorary near half partial non anti zero "
    "trainee elect vegan poorly improperly incompletely inadequately unsuccessfully reputedly conceivably essentially "
    "previous past onetime one-time erstwhile hypothetical theoretical mythical nonexistent pretend bogus phony dummy "
    "allegedly supposedly reportedly purportedly apparently seemingly possibly probably perhaps maybe potentially "
    "presumably arguably almost nearly virtually partly partially formerly previously once originally initially "
    "falsely wrongly mistakenly incorrectly erroneously ostensibly hypothetically theoretically ideally hopefully "
    "sometimes occasionally often usually generally typically normally commonly frequently largely approximately "
    "about around roughly relatively somewhat less least otherwise then little insufficient insufficiently negative "
    "technically nominally practically figuratively metaphorically temporarily conditionally provisionally optionally "
    "shadow wannabe defunct estimated spurious perceived invalid rumored rumoured unproven missing claimed reputed "
    "minimal negligible halfway self-styled self-proclaimed self-described periodically seasonally intermittently"
)
RESTRICTIVE_PAIRS = {("fictional", "character"), ("fictional", "characters")}
FUNCTION_WORDS = words(
    "the this that these those it he she they we you i him her them us me its his their our your my there here and or "
    "but is are am was were be been being do does did has have had will who whom whose which what where why how of in "
    "on at by for with from to as into off because while although though so also"
)
