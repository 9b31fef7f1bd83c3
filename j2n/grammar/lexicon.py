"""The lexicon: each word's classes, and the kind of referent that it denotes after "the"."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from j2n.models import SHIPPED_MODELS_DIRECTORY, open_model

GUESSED_SUFFIX = "?"


class Entry(NamedTuple):
    classes: str = ""
    """By frequency: a(djective), p(articiple), v(erb), r (adverb), n(oun). Empty if only a noun."""
    kind: str = ""
    """A heading of `data/training/adjectives.txt`, plus `GUESSED_SUFFIX` if the word is not listed."""

    @property
    def family(self) -> str:
        """Return the kind, whether listed or guessed."""
        return self.kind.removesuffix(GUESSED_SUFFIX)

    @property
    def is_adjective(self) -> bool:
        return "a" in self.classes or "p" in self.classes


_UNKNOWN_ENTRY = Entry()


def get_entry(word: str) -> Entry:
    """Return the entry of a lowercase word."""
    entries = _load_entries()
    if word in entries:
        return entries[word]
    if word.endswith("est") and any(
        entries.get(stem, _UNKNOWN_ENTRY).is_adjective for stem in generate_stems(word, "est")
    ):
        return Entry("a", "superlative")
    # The last part of a compound is its head, and a prefix seldom changes the kind.
    for head in (word.rpartition("-")[2], *_strip_prefixes(word)):
        if (entry := entries.get(head, _UNKNOWN_ENTRY)).is_adjective:
            return Entry(entry.classes, entry.family + GUESSED_SUFFIX)
    return _UNKNOWN_ENTRY


def find_words_by_entry(entry: Entry) -> list[str]:
    """Return the words that have exactly this entry, in alphabetical order."""
    return [word for word, word_entry in _load_entries().items() if word_entry == entry]


def is_verb(word: str, suffix: str = "") -> bool:
    """Return True if `word` is the base form of a verb plus `suffix`."""
    return word.endswith(suffix) and any(
        "v" in _load_entries().get(stem, _UNKNOWN_ENTRY).classes for stem in generate_stems(word, suffix)
    )


def generate_stems(word: str, suffix: str) -> Iterator[str]:
    """Yield the possible forms of `word` without `suffix`: big(gest), wise(st), happy (happiest)."""
    stem = word.removesuffix(suffix)
    yield stem
    if suffix.startswith(("e", "i")):
        yield stem + "e"
        if stem[-1:] == stem[-2:-1]:
            yield stem[:-1]
    if suffix == "s":
        stem = stem.removesuffix("e")
        yield stem
    if suffix and stem.endswith("i"):
        yield stem[:-1] + "y"


def _strip_prefixes(word: str) -> Iterator[str]:
    for prefix in ("un", "non", "under", "over", "super", "ultra"):
        if word.startswith(prefix) and len(word) > len(prefix) + 3:
            yield word.removeprefix(prefix)


@cache
def _load_entries() -> dict[str, Entry]:
    entries: dict[str, Entry] = {}
    with open_model(SHIPPED_MODELS_DIRECTORY / "lexicon", "lexicon") as fields:
        for label, words in fields["words"].items():
            entries.update(dict.fromkeys(words.split(), Entry(*label.split())))
    return entries
