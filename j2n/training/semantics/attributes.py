"""Build the attribute models: WordNet's links, an embedding model learned from them, and corpus counts."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from conll2011.document import Document
from j2n.corpora.wordnet import WordNet
from j2n.models.archive import Floats
from j2n.semantics.attributes import EmbeddingModel, Phrase, encode_phrase_views
from j2n.semantics.vectors import normalize_rows
from j2n.training.semantics.contexts import NOUN, VERB, count_cooccurrences, iter_content_words
from j2n.training.semantics.loglinear import fit_weights
from j2n.training.semantics.senses import Sense, collect_adjective_senses

_FOLD_COUNT = 10
_MAX_PHRASES_PER_SENSE = 3
_NAME_WEIGHT = 2
_RIDGE_PENALTY = 3


def train_attributes(wordnet: WordNet, documents: Iterable[Document], seed: int) -> dict[str, Any]:
    """Return the archive contents of an `attributes` model."""
    adjectives = collect_adjective_senses(wordnet)
    senses = [sense for word_senses in adjectives.values() for sense in word_senses if sense.attributes]
    attributes = sorted({attribute for sense in senses for attribute in sense.attributes})
    return {
        **fit_embedding_model(senses, attributes, seed)._asdict(),
        "links": _collect_links(adjectives),
        "counts": count_attributes(documents, attributes),
    }


def count_attributes(documents: Iterable[Document], attributes: Iterable[str]) -> dict[str, Counter[str]]:
    """Count the co-occurrences of each adjective and noun with each attribute."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    contexts = {(attribute, NOUN) for attribute in attributes}
    for (word, word_class), context_counts in count_cooccurrences(
        iter_content_words(documents), contexts
    ).items():
        if word_class != VERB:
            counts[word].update({attribute: count for (attribute, _), count in context_counts.items()})
    return dict(counts)


def fit_embedding_model(senses: Sequence[Sense], attributes: Sequence[str], seed: int) -> EmbeddingModel:
    """Fit the anchors, and fit the weights on phrases whose adjective and synset are held out."""
    from j2n.semantics.encoders import encode_phrases

    examples = [
        (row, noun) for row, sense in enumerate(senses) for noun in sense.nouns[:_MAX_PHRASES_PER_SENSE]
    ]
    phrases = [Phrase(senses[row].adjective, noun) for row, noun in examples]
    sense_indexes = np.array([row for row, _ in examples])
    is_gold = np.array([[attribute in sense.attributes for attribute in attributes] for sense in senses])

    vectors, adjectives = encode_phrase_views(phrases), encode_phrases([sense.adjective for sense in senses])
    centre, names = adjectives.mean(axis=0), encode_phrases(attributes)
    names, adjectives, phrase_vectors = (
        normalize_rows(names - names.mean(axis=0)),
        normalize_rows(adjectives - centre),
        normalize_rows(vectors[1] - centre),
    )

    def fit_anchors(sense_mask: np.ndarray) -> EmbeddingModel:
        labels, phrase_mask = is_gold[sense_mask].astype(np.float32), sense_mask[sense_indexes]
        means = normalize_rows(labels.T @ adjectives[sense_mask] + _NAME_WEIGHT * names)
        ridge = _fit_ridge(
            np.vstack([adjectives[sense_mask], phrase_vectors[phrase_mask]]),
            np.vstack([labels, is_gold[sense_indexes[phrase_mask]]]),
        )
        prior = np.log1p(labels.sum(axis=0))
        return EmbeddingModel(attributes, centre, np.stack([names, means, ridge]), prior, np.zeros(0))

    folds = np.array([zlib.crc32(f"{seed} {sense.adjective}".encode()) % _FOLD_COUNT for sense in senses])
    synsets = np.array([sense.synset for sense in senses])
    features, targets = [], []
    for fold in np.unique(folds[sense_indexes]):
        test_rows = np.flatnonzero(folds[sense_indexes] == fold)
        model = fit_anchors((folds != fold) & ~np.isin(synsets, synsets[sense_indexes[test_rows]]))
        features.append(model.extract_features([phrases[row] for row in test_rows], vectors[:, test_rows]))
        targets.append(is_gold[sense_indexes[test_rows]])
    weights = fit_weights(np.concatenate(features), np.concatenate(targets))
    return fit_anchors(np.ones(len(senses), bool))._replace(weights=weights)


def _fit_ridge(vectors: Floats, labels: Floats) -> Floats:
    """Return ridge coefficients [attributes, width], upweighting examples of rare attributes."""
    shares = labels / labels.sum(axis=1, keepdims=True)
    importance = shares @ (shares.sum(axis=0) + 1) ** -0.5
    weighted = vectors.T * (importance / importance.mean())
    gram = weighted @ vectors + _RIDGE_PENALTY * np.eye(vectors.shape[1])
    return np.asarray(np.linalg.solve(gram, weighted @ shares).T, np.float32)


def _collect_links(adjectives: Mapping[str, Sequence[Sense]]) -> dict[str, dict[str, int]]:
    links: dict[str, dict[str, int]] = defaultdict(dict)
    for adjective, senses in adjectives.items():
        for rank, sense in enumerate(senses, 1):
            for attribute in sense.attributes:
                links[adjective].setdefault(attribute, rank)
    return dict(links)
