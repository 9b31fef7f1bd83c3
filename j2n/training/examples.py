"""Training examples: a treebank's sentences, and synthetic ones made by swapping and grafting adjectives."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from random import Random

from conll2011.document import Dependency, Document, Sentence
from j2n import gold
from j2n.corpora.training_text import Example, read_adjective_lists, read_written_examples
from j2n.grammar.lexicon import GUESSED_SUFFIX, Entry, find_words_by_entry, get_entry
from j2n.grammar.phrase import DETERMINERS
from j2n.grammar.words import get_padded_item, normalize_words, parse_word_set
from j2n.tagger import Reading

_KINDS_BY_READING = {
    Reading.PEOPLE: ("people", "people", "people", "participle"),
    Reading.ABSTRACT: ("abstract",),
    Reading.ELIDED: ("thing",),
}
_OPEN_KINDS = ("people", "participle", "abstract", "thing")
# Words that take their sense from a fixed phrase, or that name one person, are not swapped.
_FIXED_ADJECTIVES = parse_word_set(
    """best worst most least hardest good contrary opposite open cheap full hard accused deceased insured
    undersigned beloved condemned right"""
)
_UNLISTED_PROBABILITY = 0.25
_UNLISTED_STEP = 12
_OTHER_KIND_PROBABILITY = 0.06

_PERSON_NOUNS = parse_word_set(
    """people children men women students workers residents citizens soldiers patients victims families
    customers visitors participants kids parents users voters players members locals immigrants prisoners
    travelers tourists guests employees teachers individuals folks adults civilians refugees"""
)
_ABSTRACT_NOUNS = parse_word_set(
    "truth future past idea concept situation reality mystery danger risk beauty nature change possibility"
)
_ARGUMENT_RELATIONS = ("nsubj", "obj", "obl", "nmod")
_CLITICS = parse_word_set("'re 've 'll 'd all")
_PREMODIFIER_RELATIONS = parse_word_set("det amod compound nummod nmod:poss")


def label_documents(documents: Iterable[Document]) -> list[Example]:
    """Label each sentence of a treebank by the gold rule."""
    sentences = (sentence for document in documents for sentence in document.sentences)
    return [Example(sentence, dict.fromkeys(gold.nominal_adjectives(sentence))) for sentence in sentences]


def collect_training_vocabulary() -> set[str]:
    """Return every lowercase word that the packaged text can put into a training sentence."""
    words = [word for example in read_written_examples() for word in example.sentence.words]
    for kind, listed in read_adjective_lists().items():
        words += listed + _sample_unlisted_adjectives(kind)
    return {word.lower() for word in words}


def swap_adjectives(example: Example, random: Random) -> Example:
    """Return the example with other adjectives in place of its marked ones."""
    words = list(example.sentence.words)
    for token in (*example.nominal, *example.ordinary):
        original = words[token]
        kind = get_entry(original.lower()).family
        if (
            not kind
            or kind == "selector"
            or (token in example.nominal and original.lower() in _FIXED_ADJECTIVES)
        ):
            continue
        reading = example.nominal.get(token)
        if kind in _OPEN_KINDS and reading is not None:
            kind = _draw_kind(reading, words[token - 1], random)
        words[token] = _match_case(original, _draw_adjective(kind, random))
    return example._replace(sentence=replace(example.sentence, words=tuple(words)))


def create_grafts(treebank: Sequence[Example], count: int, random: Random) -> list[Example]:
    """Edit phrases of treebank sentences into up to `count` examples of each reading and of near misses.

    "They were moved" gives "the wounded were moved", and "the red one" gives "the red".
    """
    sites: dict[Reading | None, list[tuple[Sentence, int, int]]] = {None: [], **{key: [] for key in Reading}}
    for sentence, nominal, *_ in treebank:
        if not nominal:
            for reading, first, last in _find_graft_sites(sentence):
                sites[reading].append((sentence, first, last))
    return [
        _create_graft(*site, reading, random)
        for reading, reading_sites in sites.items()
        for site in random.sample(reading_sites, min(count, len(reading_sites)))
    ]


def _find_graft_sites(sentence: Sentence) -> Iterator[tuple[Reading | None, int, int]]:
    """Yield the first and last word of each phrase that can become a positive example or a near miss."""
    tags, dependencies = sentence.tags or (), sentence.dependencies or ()
    words = normalize_words(sentence.words)
    first_dependents: dict[int, int] = {}
    for token, (head, relation) in enumerate(dependencies):
        if relation != "case":
            first_dependents.setdefault(head, token)
    for token, (word, (head, relation)) in enumerate(zip(words, dependencies, strict=True)):
        if tags[token] == "JJ" and relation == "amod" and get_padded_item(words, token - 1) == "the":
            yield None, token, token
        if (
            not relation.startswith(_ARGUMENT_RELATIONS)
            or relation == "nmod:poss"
            or get_padded_item(words, token + 1) in _CLITICS
        ):
            continue
        first = _find_phrase_start(dependencies, first_dependents, token)
        if first is None:
            continue
        if word in _PERSON_NOUNS or (word == "they" and head > token):
            yield Reading.PEOPLE, first, token
        elif word in _ABSTRACT_NOUNS and words[first] == "the":
            yield Reading.ABSTRACT, first, token
        elif first == token - 2 and _can_elide_noun(*words[first : token + 1], tag=tags[token - 1]):
            yield Reading.ELIDED, token - 1, token


def _find_phrase_start(
    dependencies: Sequence[Dependency], first_dependents: Mapping[int, int], noun: int
) -> int | None:
    """Return the noun's first premodifier, or None if an earlier word depends on the phrase."""
    first = noun
    while (
        first
        and dependencies[first - 1].head == noun
        and dependencies[first - 1].relation in _PREMODIFIER_RELATIONS
    ):
        first -= 1
    has_earlier_dependent = any(first_dependents.get(head, first) < first for head in range(first, noun + 1))
    return None if has_earlier_dependent else first


def _can_elide_noun(determiner: str, adjective: str, noun: str, *, tag: str) -> bool:
    if determiner not in DETERMINERS or gold.is_excluded(adjective):
        return False
    return tag == "JJS" or (tag == "JJ" and determiner == "the" and noun in ("one", "ones"))


def _create_graft(
    sentence: Sentence, first: int, last: int, reading: Reading | None, random: Random
) -> Example:
    tags = sentence.tags or ()
    new_words: tuple[str, ...]
    new_tags: tuple[str, ...]
    if reading is None:
        new_words, new_tags = (_draw_adjective(random.choice(_OPEN_KINDS[:3]), random),), ("JJ",)
    elif reading is Reading.ELIDED:
        new_words, new_tags = (sentence.words[first],), (tags[first],)
    else:
        adjective = _draw_adjective(random.choice(_KINDS_BY_READING[reading]), random)
        new_words, new_tags = ("the" if first else "The", adjective), ("DT", "JJ")
    edited = Sentence(
        sentence.words[:first] + new_words + sentence.words[last + 1 :],
        tags[:first] + new_tags + tags[last + 1 :],
    )
    token = first + len(new_words) - 1
    return Example(edited, {}, (token,)) if reading is None else Example(edited, {token: reading})


def _draw_kind(reading: Reading, previous: str, random: Random) -> str:
    # Any adjective allows ellipsis, and a few swaps across kinds teach that context affects the reading.
    allows_any_kind = reading is Reading.ELIDED and previous in ("most", "least", "more")
    if allows_any_kind or random.random() < _OTHER_KIND_PROBABILITY:
        return random.choice(_OPEN_KINDS)
    return random.choice(_KINDS_BY_READING[reading])


def _draw_adjective(kind: str, random: Random) -> str:
    """Draw a listed adjective or, less often, one whose kind the lexicon only guesses."""
    unlisted = _sample_unlisted_adjectives(kind)
    listed = read_adjective_lists()[kind]
    return random.choice(unlisted if unlisted and random.random() < _UNLISTED_PROBABILITY else listed)


@cache
def _sample_unlisted_adjectives(kind: str) -> list[str]:
    """Return a fixed sample, so that the training vocabulary is small and most adjectives stay unseen."""
    entry = (
        Entry("p", "people" + GUESSED_SUFFIX) if kind == "participle" else Entry("a", kind + GUESSED_SUFFIX)
    )
    return find_words_by_entry(entry)[::_UNLISTED_STEP]


def _match_case(original: str, replacement: str) -> str:
    if original.isupper():
        return replacement.upper()
    return replacement.capitalize() if original[0].isupper() else replacement
