"""Plain text to sentences, and their dependency parses."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from conll2011.document import Sentence
from corenlp.server import Server
from corenlp.spelling import spell_for_annotator

_MIN_REQUEST_CHARACTERS = 20_000
_SPLITTING_PROPERTIES = {"ssplit.newlineIsSentenceBreak": "two"}


class TokenizedText(NamedTuple):
    sentences: tuple[Sentence, ...]
    """Words only, spelt as in the text."""
    offsets: tuple[tuple[int, int], ...]
    """For each token, its `start` and `end` such that `text[start:end]` is the token."""


def tokenize_text(server: Server, text: str) -> TokenizedText:
    """Split `text` into sentences and tokens. A blank line ends a sentence; one line break does not."""
    from corenlp import protocol

    if not text.strip():
        return TokenizedText((), ())
    properties = {"annotators": "tokenize", **_SPLITTING_PROPERTIES}
    sentences = server.annotate(protocol.encode_text(text), properties).sentence
    utf16_offsets = accumulate(map(protocol.count_utf16_units, text), initial=0)
    indexes = {offset: index for index, offset in enumerate(utf16_offsets)}
    return TokenizedText(
        tuple(Sentence(protocol.decode_words(sentence)) for sentence in sentences),
        tuple(
            (indexes[token.beginChar], indexes[token.endChar])
            for sentence in sentences
            for token in sentence.token
        ),
    )


def parse_text(server: Server, text: str, *, tokenized: bool = False) -> list[Sentence]:
    """Return the sentences of `text` with tags, lemmas and dependencies.

    If `tokenized`, each line is a sentence and white space separates its tokens.
    """
    from corenlp import protocol

    properties = {"annotators": "tokenize,pos,lemma,depparse", **_SPLITTING_PROPERTIES}
    if tokenized:
        properties |= {"tokenize.whitespace": "true", "ssplit.eolonly": "true"}
    response = server.annotate(protocol.encode_text(text), properties)
    return [protocol.decode_parsed_sentence(sentence) for sentence in response.sentence]


def parse_sentences(server: Server, sentences: Sequence[Sentence]) -> list[Sentence]:
    """Return `sentences` with CoreNLP's tags, lemmas and dependencies. The words stay as they are."""
    from corenlp import protocol

    untagged = [Sentence(sentence.words) for sentence in sentences]
    message = protocol.encode_sentences(untagged, lambda word: spell_for_annotator(word).strip() or "_")
    response = server.annotate(message, {"annotators": "pos,lemma,depparse"})
    return [
        replace(sentence, tags=parsed.tags, lemmas=parsed.lemmas, dependencies=parsed.dependencies)
        for sentence, parsed in zip(
            sentences, map(protocol.decode_parsed_sentence, response.sentence), strict=True
        )
    ]


def split_text(text: str, *, tokenized: bool = False) -> Iterator[str]:
    """Yield consecutive chunks of `text` for separate requests, split only at forced sentence breaks."""
    start = 0
    for match in re.finditer("\n" if tokenized else r"\n\s*\n", text):
        if match.end() - start >= _MIN_REQUEST_CHARACTERS:
            yield text[start : match.end()]
            start = match.end()
    yield text[start:]
