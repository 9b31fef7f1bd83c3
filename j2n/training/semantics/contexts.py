"""Co-occurrence counts of content words."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator

from conll2011.document import Document
from j2n.semantics.morphology import lemmatize

NOUN, VERB, ADJECTIVE = "NOUN", "VERB", "ADJ"

_CLASS_OF_TAG = {"NN": NOUN, "NNS": NOUN, "JJ": ADJECTIVE, "JJR": ADJECTIVE, "JJS": ADJECTIVE}
_WINDOW = 5

Word = tuple[str, str]
"""A lemma and its word class."""


def iter_content_words(documents: Iterable[Document]) -> Iterator[dict[int, Word]]:
    """Yield each sentence's common nouns, verbs and adjectives by token index."""
    for sentence in (sentence for document in documents for sentence in document.sentences):
        yield {
            token: (lemmatize(word.lower(), word_class), word_class)
            for token, (word, tag) in enumerate(zip(sentence.words, sentence.tags or (), strict=True))
            if word.isalpha() and (word_class := VERB if tag.startswith("VB") else _CLASS_OF_TAG.get(tag))
        }


def count_cooccurrences(
    sentences: Iterable[dict[int, Word]], contexts: Container[Word]
) -> dict[Word, Counter[Word]]:
    """Count, for each word, the occurrences of each of `contexts` within `_WINDOW` tokens."""
    counts: dict[Word, Counter[Word]] = defaultdict(Counter)
    for words in sentences:
        for position, context in words.items():
            if context in contexts:
                for token in range(position - _WINDOW, position + _WINDOW + 1):
                    if token != position and token in words:
                        counts[words[token]][context] += 1
    return dict(counts)
