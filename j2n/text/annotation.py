"""Add CoreNLP's POS tags or dependency parses to sentences that have only words."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial

from conll2011.document import Sentence
from corenlp.server import Server
from corenlp.steps import POS_STEP
from corenlp.tokenization import parse_sentences

_REQUEST_SENTENCE_COUNT = 100


def add_tags(server: Server, sentences: Sequence[Sentence]) -> list[Sentence]:
    return _annotate_in_parallel(_tag_sentences, server, sentences)


def add_parses(server: Server, sentences: Sequence[Sentence]) -> list[Sentence]:
    """Return `sentences` with predicted tags, lemmas and dependencies."""
    return _annotate_in_parallel(parse_sentences, server, sentences)


def _tag_sentences(server: Server, sentences: Sequence[Sentence]) -> list[Sentence]:
    rows = POS_STEP.run(server, list(map(POS_STEP.create_input, sentences)))
    return [replace(sentence, tags=tuple(tags)) for sentence, tags in zip(sentences, rows, strict=True)]


def _annotate_in_parallel(
    annotate: Callable[[Server, Sequence[Sentence]], list[Sentence]],
    server: Server,
    sentences: Sequence[Sentence],
) -> list[Sentence]:
    if not sentences:
        return []
    starts = range(0, len(sentences), _REQUEST_SENTENCE_COUNT)
    requests = [sentences[start : start + _REQUEST_SENTENCE_COUNT] for start in starts]
    with ThreadPoolExecutor(server.get_concurrency()) as executor:
        return [sentence for batch in executor.map(partial(annotate, server), requests) for sentence in batch]
