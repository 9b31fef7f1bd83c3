"""Train the `linear` tagger on treebanks and on the packaged training text."""

import random as global_random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import Any, NamedTuple

from conll2011.document import Document, Sentence
from corenlp.server import Server
from j2n.corpora.training_text import Example, read_written_examples
from j2n.grammar.lexicon import get_entry
from j2n.grammar.phrase import AUXILIARIES
from j2n.grammar.words import NormalizedWords
from j2n.models.logistic import Weights, compute_sigmoid
from j2n.models.training_record import TrainingRecord
from j2n.tagger import Reading
from j2n.taggers.linear import find_candidates
from j2n.text.annotation import add_tags
from j2n.training.examples import create_grafts, label_documents, swap_adjectives
from j2n.training.regression import fit_calibration, fit_logistic_regression

PosTagger = Callable[[Sequence[str]], list[str]]

_SWAP_COUNT = 3
_GRAFT_COUNT = 1200
_SYNTHETIC_WEIGHT = 0.1
_INVERSE_REGULARIZATION = 1.0
_NATURAL_WEIGHT = 0.25
_MAX_POS_SENTENCE_COUNT = 8000
_FOLD_COUNT, _FOLD_BLOCK_SIZE = 4, 50
"""Rows go to folds in blocks, so that those of one passage mostly stay together."""
_MIN_CALIBRATION_HITS = 100


class _Row(NamedTuple):
    features: list[str]
    label: bool
    sample_weight: float


def train_linear_model(
    documents: Sequence[Document], natural: Sequence[Example], seed: int
) -> dict[str, Any]:
    """Return the fields of `model.json`."""
    treebank = label_documents(documents)
    pos_tagger = _train_pos_tagger([example.sentence for example in treebank], seed)
    synthetic = [
        *_tag_written_examples(pos_tagger, seed),
        *create_grafts(treebank, _GRAFT_COUNT, Random(seed)),
    ]
    synthetic += [mistagged for example in synthetic for mistagged in _mistag_verbs_as_nouns(example)]
    fields = _fit_calibrated_model(
        _extract_rows(treebank, 1.0) + _extract_rows(_tag_natural_examples(natural), _NATURAL_WEIGHT),
        _extract_rows(synthetic, _SYNTHETIC_WEIGHT),
    )
    return {**fields, **TrainingRecord.from_documents(documents).to_model_fields()}


def _fit_calibrated_model(real_rows: Sequence[_Row], synthetic_rows: Sequence[_Row]) -> dict[str, Any]:
    """Fit to all rows, and calibrate on the real ones by cross-validation."""

    def fit_weights(rows: Sequence[_Row]) -> dict[str, float]:
        features, labels, sample_weights = zip(*rows, *synthetic_rows, strict=True)
        return fit_logistic_regression(
            features, labels, sample_weights, inverse_regularization=_INVERSE_REGULARIZATION
        )[True]

    labels = [row.label for row in real_rows]
    slope, intercept = 1.0, 0.0
    if sum(labels) >= _MIN_CALIBRATION_HITS:
        slope, intercept = fit_calibration(_compute_held_out_log_odds(real_rows, fit_weights), labels)
    weights = {feature: weight * slope for feature, weight in fit_weights(real_rows).items()}
    weights["bias"] = weights.get("bias", 0.0) + intercept
    return {
        "weights": {feature: round(weight, 3) for feature, weight in weights.items()},
        # Calibration changes the confidence, and not which words are hits.
        "threshold": round(compute_sigmoid(intercept), 3),
    }


def _compute_held_out_log_odds(
    rows: Sequence[_Row], fit_weights: Callable[[Sequence[_Row]], dict[str, float]]
) -> list[float]:
    """Score each row with the weights that are fitted to the other folds."""
    folds = [index // _FOLD_BLOCK_SIZE % _FOLD_COUNT for index in range(len(rows))]
    fold_weights = [
        Weights(fit_weights([row for row, fold in zip(rows, folds, strict=True) if fold != held_out]))
        for held_out in range(_FOLD_COUNT)
    ]
    return [fold_weights[fold].compute_log_odds(row.features) for row, fold in zip(rows, folds, strict=True)]


def _extract_rows(examples: Sequence[Example], sample_weight: float) -> list[_Row]:
    return [
        _Row(features, token in example.nominal, sample_weight)
        for example in examples
        for token, features in find_candidates(
            NormalizedWords(example.sentence.words, example.sentence.tags or ())
        )
        if example.is_labelled(token)
    ]


def _tag_natural_examples(examples: Sequence[Example]) -> list[Example]:
    """Add the tags that `linear` gets in a comparison of untagged text."""
    with Server() as server:
        sentences = add_tags(server, [example.sentence for example in examples])
    return [
        example._replace(sentence=sentence) for example, sentence in zip(examples, sentences, strict=True)
    ]


def _train_pos_tagger(treebank: Sequence[Sentence], seed: int) -> PosTagger:
    """Train a POS tagger for the packaged text. Its errors resemble those in the input of `linear`."""
    from nltk.tag import PerceptronTagger

    sample = Random(seed).sample(treebank, min(len(treebank), _MAX_POS_SENTENCE_COUNT))
    tagger = PerceptronTagger(load=False)
    global_random.seed(seed)  # NLTK shuffles with it.
    tagger.train(
        [list(zip(sentence.words, sentence.tags or (), strict=True)) for sentence in sample], nr_iter=3
    )
    return lambda words: [tag for _, tag in tagger.tag(words)]


def _tag_written_examples(pos_tagger: PosTagger, seed: int) -> list[Example]:
    """Return the packaged sentences and their variants, each with predicted and with corrected tags."""
    random = Random(seed)
    originals = read_written_examples()
    variants = [swap_adjectives(example, random) for example in originals for _ in range(_SWAP_COUNT)]
    return [
        example._replace(sentence=replace(example.sentence, tags=tuple(tags)))
        for example in originals + variants
        for tags in _generate_taggings(example, pos_tagger)
    ]


def _generate_taggings(example: Example, pos_tagger: PosTagger) -> Iterator[list[str]]:
    words = example.sentence.words
    yield pos_tagger(words)

    # With a common noun or adjective substituted for a marked word, its neighbors are tagged correctly.
    plain = list(words)
    for token, reading in example.nominal.items():
        plain[token] = "people" if reading is Reading.PEOPLE else "thing"
    for token in example.ordinary:
        plain[token] = "big"
    tags = pos_tagger(plain)
    for token in (*example.nominal, *example.ordinary):
        tags[token] = "JJS" if get_entry(words[token].lower()).kind.endswith("superlative") else "JJ"
    yield tags


def _mistag_verbs_as_nouns(example: Example) -> Iterator[Example]:
    """Yield variants with a POS tagger's most frequent error, as in "the poor need/NN help"."""
    words, tags = example.sentence.words, example.sentence.tags or ()
    for verb in (token + 1 for token in example.nominal if token + 1 < len(words)):
        noun = {"VBP": "NN", "VBZ": "NNS"}.get(tags[verb])
        word = words[verb].lower()
        if noun and word not in AUXILIARIES and "n" in get_entry(word.removesuffix("s")).classes:
            mistagged_tags = (*tags[:verb], noun, *tags[verb + 1 :])
            yield example._replace(sentence=replace(example.sentence, tags=mistagged_tags))
