"""Fit the filter that selects the candidates of the `bert` tagger."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from conll2011.document import Sentence
from j2n.corpora.training_text import Example
from j2n.gold import ADJECTIVE_TAGS
from j2n.grammar.words import normalize_words
from j2n.taggers.candidate_filter import TagDictionary
from j2n.training.regression import fit_logistic_regression

_POSITIVE_WEIGHT = 3.0
_INVERSE_REGULARIZATION = 0.1


def build_dictionary_fields(treebank: Iterable[Sentence]) -> dict[str, Any]:
    """Return the arguments of `TagDictionary`. Words seen once are omitted, to train on unknown words too."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for sentence in treebank:
        for word, tag in zip(normalize_words(sentence.words), sentence.tags or (), strict=True):
            counts[word][tag] += 1
    frequent_words = {
        word: tags
        for word, tags in sorted(counts.items())
        if tags.total() > 1 and word.split() == [word] and not any(map(str.isdigit, word)) and len(word) < 20
    }
    words_by_tag = defaultdict(list)
    for word, tags in frequent_words.items():
        words_by_tag[tags.most_common(1)[0][0]].append(word)
    return {
        "tags": {tag: " ".join(words) for tag, words in sorted(words_by_tag.items())},
        "adjectives": " ".join(
            word for word, tags in frequent_words.items() if not ADJECTIVE_TAGS.isdisjoint(tags)
        ),
    }


def fit_filter_weights(dictionary: TagDictionary, examples: Sequence[Example]) -> dict[str, float]:
    rows, labels = [], []
    for example in examples:
        for token, features in dictionary.find_candidates(example.sentence.words):
            if example.is_labelled(token):
                rows.append(features)
                labels.append(token in example.nominal)
    sample_weights = [_POSITIVE_WEIGHT if label else 1.0 for label in labels]
    return fit_logistic_regression(
        rows, labels, sample_weights, inverse_regularization=_INVERSE_REGULARIZATION
    )[True]
