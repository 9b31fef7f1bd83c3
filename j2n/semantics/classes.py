"""Property adjectives ("fast") and relational ones ("economic"), after Hartung and Frank."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from j2n.models import archive
from j2n.semantics.morphology import lemmatize

PROPERTY, RELATIONAL, UNKNOWN = "property", "relational", "unknown"
WORDNET, MODEL = "wordnet", "model"
"""The source of a result: a WordNet lookup or a model prediction."""


class AdjectiveClass(NamedTuple):
    name: str
    source: str | None


class Classes(NamedTuple):
    listed: Mapping[str, bool]
    """Whether it is relational, for each adjective whose senses in WordNet are all of one class."""
    estimated: Mapping[str, bool]
    """The classifier's prediction for WordNet's other adjectives, and for those that only the corpus has."""

    @classmethod
    def load(cls, directory: Path | None = None) -> "Classes":
        with archive.open_archive(directory, "classes") as contents:
            return cls(contents["listed"], contents["estimated"])

    def get_base_form(self, word: str) -> str:
        """Lower-case `word` and remove a comparative or superlative suffix."""
        word = word.lower()
        return word if word in self.listed or word in self.estimated else lemmatize(word, "ADJ")

    def classify_adjective(self, word: str) -> AdjectiveClass:
        word = self.get_base_form(word)
        if word in self.listed:
            return AdjectiveClass(RELATIONAL if self.listed[word] else PROPERTY, WORDNET)
        # The last part of a compound is its head.
        for form in (word, word.rpartition("-")[2]):
            if (relational := self.estimated.get(form, self.listed.get(form))) is not None:
                return AdjectiveClass(RELATIONAL if relational else PROPERTY, MODEL)
        return AdjectiveClass(UNKNOWN, None)
