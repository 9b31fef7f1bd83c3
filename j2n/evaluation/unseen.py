"""Evaluation on adjectives that are absent from the training data, unlike most of the challenge set's."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import cycle

from conll2011.document import Document
from j2n.corpora.training_text import DATA_DIRECTORY, read_word_lists
from j2n.grammar.lexicon import get_entry
from j2n.tagger import Hit

UNSEEN_ADJECTIVES_PATH = DATA_DIRECTORY / "unseen-adjectives.txt"

# No other adjective makes sense in place of "the French" or "the worst".
_FIXED_KINDS = ("nationality", "selector", "superlative", "people-superlative")


def substitute_unseen_adjectives(
    labelled_documents: Iterable[tuple[Document, Sequence[Hit]]],
) -> Iterator[tuple[Document, list[Hit]]]:
    """Replace each adjective for people or for an abstraction with an unseen one of the same reading."""
    replacements = {
        reading: cycle(words) for reading, words in read_word_lists(UNSEEN_ADJECTIVES_PATH).items()
    }
    for document, hits in labelled_documents:
        sentences = list(document.sentences)
        for index, token, reading, *_ in hits:
            words = list(sentences[index].words)
            if reading in replacements and get_entry(words[token].lower()).kind not in _FIXED_KINDS:
                words[token] = next(replacements[reading])
                sentences[index] = replace(sentences[index], words=tuple(words))
        yield replace(document, sentences=tuple(sentences)), list(hits)
