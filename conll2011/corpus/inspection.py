"""The statistics and warnings that `python -m conll2011 check` reports."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence

from conll2011.corpus.reader import is_masked
from conll2011.document import Document, get_sentence_offsets
from conll2011.layers import LAYER_NAMES, find_layers
from conll2011.mentions import get_pieces


def format_summary(documents: Sequence[Document]) -> Iterator[str]:
    """Yield the lines of two tables: the corpus's size, and the number of documents with each layer."""
    chains = [chain for document in documents for chain in document.chains]
    counts = {
        "documents": len(documents),
        "source documents": len({document.name for document in documents}),
        "sentences": sum(len(document.sentences) for document in documents),
        "tokens": sum(document.length for document in documents),
        "mentions": sum(map(len, chains)),
        "chains": len(chains),
        "singletons": sum(len(chain) == 1 for chain in chains),
    }
    for name, count in counts.items():
        yield f"{name:<18}{count:>11,}"
    layer_counts = Counter(layer for document in documents for layer in find_layers(document))
    layer_counts["words"] -= sum(map(is_masked, documents))
    yield ""
    yield f"{'layer':<18}{'documents':>11}"
    for layer, name in LAYER_NAMES.items():
        yield f"{name:<18}{layer_counts[layer]:>11,}"
    yield ""
    if genres := Counter(document.genre for document in documents if document.genre):
        yield "genres: " + ", ".join(f"{genre} {count:,}" for genre, count in sorted(genres.items()))


def find_warnings(document: Document) -> Iterator[str]:
    """Yield each oddity of `document` as a predicate, such as "has no tokens"."""
    if not document.sentences:
        yield "has no tokens"
        return
    sentence_offsets = get_sentence_offsets(document.sentences)
    for mention, count in Counter(mention for chain in document.chains for mention in chain).items():
        first, last = mention
        if count > 1:
            yield f"has the mention at tokens {first + 1}-{last + 1} {count} times"
        if get_pieces(mention) and sentence_offsets[bisect_right(sentence_offsets, first)] <= last:
            yield f"has a mention across sentences at tokens {first + 1}-{last + 1}"
    for layer in ("tags", "parse", "dependencies"):
        missing_count = sum(getattr(sentence, layer) is None for sentence in document.sentences)
        if 0 < missing_count < len(document.sentences):
            yield f"lacks {LAYER_NAMES[layer]} in {missing_count} of {len(document.sentences)} sentences"
    if empty_count := document.words.count(""):
        yield f"has {empty_count} empty word(s)"
