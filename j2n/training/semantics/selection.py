"""Build the adjective selection model: pair counts, noun clusters and a low-rank copy of RoBERTa's logits."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from conll2011.document import Document, Sentence
from conll2011.errors import UserError
from j2n.corpora.wordnet import WordNet
from j2n.models.archive import Floats
from j2n.semantics.selection import Selector
from j2n.semantics.translations import read_translations
from j2n.semantics.vectors import normalize_rows
from j2n.training.semantics.contexts import NOUN, VERB, count_cooccurrences, iter_content_words
from j2n.training.semantics.loglinear import fit_weights
from j2n.training.semantics.pairs import (
    TUNING_FOLD,
    Pair,
    count_pairs,
    find_pairs,
    find_untagged_pairs,
)
from j2n.training.semantics.synonyms import find_near_synonyms

MIN_COUNT_FOR_VECTOR = 3

_CLUSTER_COUNT, _CONTEXT_COUNT, _MIN_COUNT_FOR_CLUSTER = 100, 250, 5
_TEMPLATES = (("of", " {} and"), ("his", " {}"), ("some very", " {}."))
"""The text on each side of the gap. One template favours one register, so their logits are averaged."""
_RANK = 128
_SET_IMPORTANCE = 3
"""The factor on the approximation error of an adjective in a synonym set."""
_CLUSTER_COUNT_COLUMN, _TOTAL_COUNT_COLUMN = 1, 2
_MIN_TUNING_PAIRS = 30


def fit_selector(
    documents: Sequence[Document],
    seed: int,
    text: Iterable[Sentence] | None = None,
    wordnet: WordNet | None = None,
) -> Selector:
    """Fit to `documents`. `text` gives further counts, and `wordnet` the near-synonyms."""
    pairs, sets = list(find_pairs(documents)), load_synonym_sets()
    tuning_fold = [pair for pair in pairs if pair.fold == TUNING_FOLD]
    tuning = [pair for pair in tuning_fold if pair.adjective in sets]
    if len(tuning) < _MIN_TUNING_PAIRS:
        raise UserError(
            f"the corpus is too small: its tuning fold (a tenth of the documents) has {len(tuning)} "
            f"near-synonym(s) before a noun, and {_MIN_TUNING_PAIRS} are needed"
        )
    clusters = cluster_nouns(documents, seed)
    nouns = [noun for noun, count in count_nouns(documents).most_common() if count >= MIN_COUNT_FOR_VECTOR]
    frequencies = Counter(pair.adjective for pair in pairs)
    adjectives, noun_vectors, adjective_vectors = _distil_logits(nouns, frequencies, seed)
    vectors = dict(zip(adjectives, normalize_rows(adjective_vectors), strict=True))
    selector = Selector(
        count_pairs(pair for pair in pairs if pair.fold != TUNING_FOLD),
        clusters,
        {noun: row for row, noun in enumerate(nouns)},
        {adjective: row for row, adjective in enumerate(adjectives)},
        noun_vectors,
        adjective_vectors,
        noun_weights=np.zeros(0),
        sentence_weights=np.zeros(0),
        synonyms=find_near_synonyms(wordnet, frequencies, vectors) if wordnet else {},
        text_pairs={} if text is None else count_pairs(find_untagged_pairs(text, documents)),
    )
    return replace(
        selector,
        pairs=count_pairs(pairs),
        noun_weights=_tune_noun_weights(selector, tuning_fold),
        sentence_weights=_tune_sentence_weights(selector, tuning),
    )


def load_synonym_sets() -> dict[str, tuple[str, ...]]:
    """Map each adjective to its synonym set: the translations of one Italian adjective."""
    return {adjective: synonyms for synonyms in read_translations().values() for adjective in synonyms}


def count_nouns(documents: Iterable[Document]) -> Counter[str]:
    """Count common nouns by surface form, since "great men" and "big man" select differently."""
    return Counter(
        word.lower()
        for document in documents
        for sentence in document.sentences
        for word, tag in zip(sentence.words, sentence.tags or (), strict=True)
        if tag in ("NN", "NNS") and word.isalpha()
    )


def cluster_nouns(documents: Sequence[Document], seed: int) -> dict[str, int]:
    """Cluster nouns as De Felice does: k-means on positive PMI with frequent nouns and verbs."""
    from sklearn.cluster import KMeans

    sentences = list(iter_content_words(documents))
    frequencies = Counter(word for words in sentences for word in words.values())
    nouns, verbs = (
        [word for word, _ in frequencies.most_common() if word[1] == word_class]
        for word_class in (NOUN, VERB)
    )
    contexts = nouns[:_CONTEXT_COUNT] + verbs[:_CONTEXT_COUNT]
    cooccurrences = count_cooccurrences(sentences, set(contexts))
    nouns = [noun for noun in nouns if frequencies[noun] >= _MIN_COUNT_FOR_CLUSTER and noun in cooccurrences]
    counts = np.array([[cooccurrences[noun][context] for context in contexts] for noun in nouns], np.float32)
    expected = counts.sum(axis=1, keepdims=True) * counts.sum(axis=0) / counts.sum()
    profiles = normalize_rows(np.log(np.maximum(counts / np.maximum(expected, 1e-9), 1)))
    # Downweight rare nouns, whose profiles are noisy.
    kmeans = KMeans(min(_CLUSTER_COUNT, len(nouns)), n_init=1, random_state=seed)
    labels = kmeans.fit_predict(profiles, sample_weight=np.sqrt(counts.sum(axis=1)))
    return {noun: int(label) for (noun, _), label in zip(nouns, labels, strict=True)}


def _distil_logits(
    nouns: Sequence[str], frequencies: Counter[str], seed: int
) -> tuple[list[str], Floats, Floats]:
    """Factorise RoBERTa's logits for each adjective before each noun, for inference without torch."""
    from sklearn.utils.extmath import randomized_svd

    from j2n.semantics.encoders import Gap, load_masked_model

    masked_model = load_masked_model()
    adjectives = [adjective for adjective in frequencies if masked_model.is_single_subword(adjective)]
    logits = np.mean(
        [
            masked_model.compute_logits([Gap(before, after.format(noun)) for noun in nouns], adjectives)
            for before, after in _TEMPLATES
        ],
        axis=0,
    )
    # Errors matter most for common adjectives.
    importance = np.sqrt([frequencies[adjective] for adjective in adjectives], dtype=np.float32)
    importance[np.isin(adjectives, list(load_synonym_sets()))] *= _SET_IMPORTANCE
    logits -= np.average(logits, axis=1, weights=importance, keepdims=True)
    left, values, right = randomized_svd(logits * importance, _RANK, random_state=seed)
    return adjectives, left * np.sqrt(values), (right / importance).T * np.sqrt(values)


def _tune_noun_weights(selector: Selector, pairs: Sequence[Pair]) -> Floats:
    """Fit to the synonym sets and, since they have few `pairs`, to WordNet's near-synonyms too."""
    tables, gold_indices = _extract_examples(selector, pairs, load_synonym_sets(), in_sentence=False)
    wordnet_sets = {adjective: [adjective, *synonyms] for adjective, synonyms in selector.synonyms.items()}
    wordnet_tables, wordnet_indices = _extract_examples(selector, pairs, wordnet_sets, in_sentence=False)
    # A WordNet set is built around the gold adjective, which biases the weight of the total count.
    # An extra feature absorbs that bias, and its weight is discarded.
    tables = [np.column_stack([table, np.zeros(len(table))]) for table in tables]
    tables += (np.column_stack([table, table[:, _TOTAL_COUNT_COLUMN]]) for table in wordnet_tables)
    return _fit_ranker(tables, gold_indices + wordnet_indices)[:-1]


def _tune_sentence_weights(selector: Selector, pairs: Sequence[Pair]) -> Floats:
    tables, gold_indices = _extract_examples(selector, pairs, load_synonym_sets(), in_sentence=True)
    # The cluster adds nothing to the sentence, so its weight is kept at zero.
    for table in tables:
        table[:, _CLUSTER_COUNT_COLUMN] = 0
    return _fit_ranker(tables, gold_indices)


def _extract_examples(
    selector: Selector, pairs: Sequence[Pair], sets: Mapping[str, Sequence[str]], *, in_sentence: bool
) -> tuple[list[Floats], list[int]]:
    """Return the features and the gold adjective's index for each pair whose adjective is in `sets`."""
    pairs = [pair for pair in pairs if pair.adjective in sets]
    queries = [pair.to_query(sets[pair.adjective], in_sentence=in_sentence) for pair in pairs]
    return selector.extract_features(queries), [sets[pair.adjective].index(pair.adjective) for pair in pairs]


def _fit_ranker(tables: Sequence[Floats], gold_indices: Sequence[int]) -> Floats:
    slots = np.arange(max(map(len, tables)))
    return fit_weights(
        np.array([np.pad(table, [(0, len(slots) - len(table)), (0, 0)]) for table in tables]),
        is_gold=np.array([slots == index for index in gold_indices]),
        is_candidate=np.array([slots < len(table) for table in tables]),
    )
