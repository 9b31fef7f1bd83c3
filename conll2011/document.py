"""The immutable document model that every package shares."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from itertools import accumulate, chain
from sys import intern
from typing import NamedTuple, overload

from conll2011.errors import SourceLocation

Span = tuple[int, int]
"""First and last token of a mention, both included, counted from 0 across the document.

`conll2011.mentions.Mention` is a span that also has a head, pieces or empty nodes.
"""

Chain = tuple[Span, ...]

Clustering = tuple[Chain, ...]
"""Chains in order of first appearance. The reference scorer's handling of repeats depends on that order."""


class Layer(StrEnum):
    """An annotation that a corpus may lack. Each value names a field of `Sentence`."""

    POS = "tags"
    TREES = "parse"
    ENTITIES = "entities"
    DEPENDENCIES = "dependencies"
    CHUNKS = "chunks"


class Entity(NamedTuple):
    """A named entity. Its first and last token are counted from 0 within the sentence."""

    first: int
    last: int
    label: str


class Dependency(NamedTuple):
    """A word's governor, counted from 0 within the sentence (-1 for the root), and its UD relation."""

    head: int
    relation: str


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence with one tuple per column. A layer that the corpus lacks is None.

    Derive a modified copy with `dataclasses.replace`.
    """

    words: tuple[str, ...]
    tags: tuple[str, ...] | None = None
    """Penn Treebank POS tags."""
    parse: tuple[str, ...] | None = None
    """CoNLL parse bits such as `(TOP(S(NP*`. They contain no tags, so a tree cannot disagree with `tags`."""
    entities: tuple[Entity, ...] | None = None
    """Empty where the corpus has named entities but this sentence has none."""
    speakers: tuple[str, ...] | None = None
    """One for each word, in CoNLL notation: underscores for spaces and `-` for nobody."""
    lemmas: tuple[str, ...] | None = None
    dependencies: tuple[Dependency, ...] | None = None
    chunks: tuple[str, ...] | None = None
    """BIO chunk labels."""
    propositions: tuple[tuple[str, ...], ...] | None = None
    """For each word, CoNLL's predicate lemma, frameset and word sense, then one cell for each predicate."""
    animate: frozenset[int] = frozenset()
    """Words that a rewrite marks as naming people. No format stores this; it is an input of the resolver."""
    conllu_lines: tuple[str, ...] | None = field(default=None, compare=False, repr=False)
    """The comments and rows as read from CoNLL-U, from which the writer restores all other columns."""

    def __len__(self) -> int:
        return len(self.words)

    def has(self, layer: Layer) -> bool:
        return getattr(self, layer.value) is not None


class PackedSentences(Sequence[Sentence]):
    """A lazy tuple of sentences that have only words.

    Scoring mostly needs only the token count and an equality test, which build no `Sentence`.
    """

    def __init__(self, texts: Iterable[str], tokens: int) -> None:
        """Store `texts`, each a sentence's words joined by line breaks, and the total count of `tokens`."""
        self.texts, self.tokens = tuple(texts), tokens

    @cached_property
    def _sentences(self) -> tuple[Sentence, ...]:
        return tuple(map(self._unpack_sentence, range(len(self.texts))))

    def _unpack_sentence(self, index: int) -> Sentence:
        return Sentence(tuple(map(intern, self.texts[index].split("\n"))))

    def __len__(self) -> int:
        return len(self.texts)

    def __iter__(self) -> Iterator[Sentence]:
        return iter(self._sentences)

    @overload
    def __getitem__(self, index: int) -> Sentence: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Sentence, ...]: ...
    def __getitem__(self, index: int | slice) -> Sentence | tuple[Sentence, ...]:
        return self._sentences[index]

    def __eq__(self, other: object) -> bool:
        return self.texts == other.texts if isinstance(other, PackedSentences) else self._sentences == other

    def __hash__(self) -> int:
        return hash(self._sentences)

    def __repr__(self) -> str:
        return repr(self._sentences)


@dataclass(frozen=True, slots=True)
class Document:
    """One part of a source document, which is the unit that resolvers and scorers work on."""

    name: str
    sentences: Sequence[Sentence]
    chains: Clustering = ()
    part: int = 0
    genre: str = field(default="", compare=False)
    origin: SourceLocation | None = field(default=None, compare=False)
    """The file and line at which the document starts, for messages."""
    declares_heads: bool = field(default=False, compare=False)
    """True for CorefUD: the file's `# global.Entity` has a `head` field."""

    @property
    def id(self) -> str:
        """The name and part in one string, unique within a corpus."""
        return f"{self.name}:{self.part}" if self.part else self.name

    @property
    def words(self) -> tuple[str, ...]:
        return tuple(chain.from_iterable(sentence.words for sentence in self.sentences))

    @property
    def length(self) -> int:
        """The number of tokens."""
        sentences = self.sentences
        return sentences.tokens if isinstance(sentences, PackedSentences) else sum(map(len, sentences))

    def has(self, layer: Layer) -> bool:
        return all(sentence.has(layer) for sentence in self.sentences)


def get_sentence_offsets(sentences: Sequence[Sentence]) -> list[int]:
    """Return the document-wide index of each sentence's first token, then the token count."""
    return list(accumulate(map(len, sentences), initial=0))
