"""The strata of substitution sites, with the words that each one matches and inserts."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from conll2011.support.files import read_text
from j2n.grammar.words import parse_word_set
from j2n.tagger import Number, Reading

PERSON_NOUNS_PATH = Path(__file__).with_name("person_nouns.txt")

# Adjectives that English commonly uses after "the", grouped by the word list of dcoref that has them.
_PEOPLE_ADJECTIVES = {
    "animate": """poor rich elderly homeless wealthy needy unemployed wounded injured faithful wicked
        innocent destitute jobless meek righteous talented infirm affluent devout bereaved
        underprivileged""",
    "inanimate": """gifted sick young old disabled blind brave deaf hungry weak strong powerful powerless
        guilty vulnerable privileged oppressed lonely wise disadvantaged ambitious illiterate""",
    "neither": "educated aged displaced",
}
_ABSTRACT_ADJECTIVES = {
    "inanimate": """unknown inevitable impossible obvious unexpected unthinkable supernatural absurd sublime
        unimaginable improbable mundane irrational unavoidable unspeakable""",
}
ANIMACY_LISTS = {
    adjective: name
    for groups in (_PEOPLE_ADJECTIVES, _ABSTRACT_ADJECTIVES)
    for name, adjectives in groups.items()
    for adjective in adjectives.split()
}

ABSTRACT_NOUNS = parse_word_set(
    """ability accident advantage aim anger answer anxiety approach argument assumption attitude beauty
    behavior behaviour belief burden case catastrophe cause challenge change choice claim concept concern
    conclusion condition conflict consequence crisis culture custom danger debate decision desire difference
    difficulty disaster discovery disease doctrine doubt dream duty effect emotion error event evidence evil
    experience explanation fact failure faith fate fear feeling force freedom future goal grief habit
    happiness hope horror hypothesis idea ideal illness illusion impression incident influence information
    issue knowledge law lesson loss matter meaning memory method mistake mood mystery myth necessity need
    notion opinion opportunity outcome pain passion past pattern phenomenon philosophy pleasure policy
    possibility power practice prejudice principle problem process prospect purpose question reality reason
    result risk rule secret sensation situation solution sorrow spirit story strategy struggle suffering
    suggestion task tendency terror theme theory thought threat topic tradition tragedy trend trouble truth
    vision wisdom"""
)


class Stratum(NamedTuple):
    name: str
    reading: Reading
    number: Number
    pronouns: frozenset[str]
    adjectives: frozenset[str]
    control_nouns: frozenset[str]
    control_tag: str


PEOPLE = Stratum(
    name="people",
    reading=Reading.PEOPLE,
    number=Number.PLURAL,
    pronouns=parse_word_set("they them their theirs themselves"),
    adjectives=parse_word_set(" ".join(_PEOPLE_ADJECTIVES.values())),
    control_nouns=parse_word_set(
        """farmers teachers workers villagers tenants visitors pilgrims merchants sailors voters travelers
        residents peasants students settlers miners soldiers passengers customers neighbors tourists
        volunteers immigrants refugees prisoners patients clerks laborers shopkeepers spectators citizens
        servants hunters traders musicians lawyers doctors scholars artists writers employees commuters
        pensioners builders drivers dancers singers"""
    ),
    control_tag="NNS",
)
PARAPHRASE = PEOPLE._replace(name="paraphrase")
"""Sites such as "poor people", whose own adjective is kept, so that the meaning does not change."""
ABSTRACTION = Stratum(
    name="abstraction",
    reading=Reading.ABSTRACT,
    number=Number.SINGULAR,
    pronouns=parse_word_set("it its itself"),
    adjectives=parse_word_set(" ".join(_ABSTRACT_ADJECTIVES.values())),
    control_nouns=parse_word_set(
        """mystery dilemma paradox outcome illusion phenomenon crisis notion tendency prospect catastrophe
        hypothesis tradition difficulty principle possibility tragedy"""
    ),
    control_tag="NN",
)


@cache
def load_person_nouns() -> frozenset[str]:
    """Return the plural nouns that denote people. `scripts/build_person_nouns.py` writes the list."""
    lines = read_text(PERSON_NOUNS_PATH).splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())
