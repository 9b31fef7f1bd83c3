"""Sentences with their positions in the source text."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate

from conll2011.document import Document, Sentence

_LINE_PATTERN = re.compile(r"[^\r\n]++(?:\r\n?|\n)?|\r\n?|\n")
_TOKEN_PATTERN = re.compile(r"\S+")


@dataclass(frozen=True, slots=True)
class LocatedSentence:
    """A sentence and its position in a text."""

    sentence: Sentence
    document: str
    """The name of the text's file, or a document's id."""
    index: int
    """The index in the document, from 0."""
    line: int
    """The line on which it starts, from 1."""
    starts: tuple[int, ...]
    """The offset of each word in the document, in characters."""
    joined: frozenset[int] = frozenset()
    """The indices of the words with no space after them."""

    def get_span(self, token: int) -> tuple[int, int]:
        """Return the character offsets of a word, with the end excluded."""
        return self.starts[token], self.starts[token] + len(self.sentence.words[token])

    def get_spaced_words(self) -> list[tuple[str, str]]:
        """Return each word with the space that follows it, to show the sentence on one line."""
        last = len(self.sentence) - 1
        return [
            (word, "" if token in self.joined or token == last else " ")
            for token, word in enumerate(self.sentence.words)
        ]


def locate_sentences(document: Document) -> Iterator[LocatedSentence]:
    """Yield the sentences of `document`, laid out one a line with single spaces between words."""
    offset = 0
    for index, sentence in enumerate(document.sentences):
        *starts, offset = accumulate([len(word) + 1 for word in sentence.words], initial=offset)
        if starts:
            yield LocatedSentence(sentence, document.id, index, index + 1, tuple(starts))


def split_tokenized(chunks: Iterable[str], name: str) -> Iterator[LocatedSentence]:
    """Yield one sentence a line. Empty lines are counted, so that `index` is the line's index."""
    for index, (offset, line) in enumerate(iter_lines(chunks)):
        if tokens := list(_TOKEN_PATTERN.finditer(line)):
            words = tuple(token[0] for token in tokens)
            yield LocatedSentence(
                Sentence(words), name, index, index + 1, tuple(offset + token.start() for token in tokens)
            )


def iter_lines(chunks: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Yield the offset and text of each line. Each chunk must consist of whole lines."""
    offset = 0
    for chunk in chunks:
        for line in _LINE_PATTERN.finditer(chunk):
            yield offset + line.start(), line[0]
        offset += len(chunk)
