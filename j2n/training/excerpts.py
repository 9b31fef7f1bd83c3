"""Sample the excerpts on which the encoder is fine-tuned.

One word in a thousand is a nominal adjective, so training on whole treebanks would waste nearly all its time.
"""

from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple

from conll2011.document import Sentence
from j2n.corpora.training_text import Example
from j2n.gold import find_determined_words
from j2n.grammar.lexicon import get_entry
from j2n.grammar.words import normalize_words
from j2n.models.logistic import Weights
from j2n.tagger import Reading
from j2n.taggers.bert import Context
from j2n.taggers.candidate_filter import TagDictionary
from j2n.training.examples import create_grafts, swap_adjectives

# The number of excerpts of each type in an epoch, for each nominal adjective of the treebank.
_NEAR_MISS_RATIO = 6
_RANDOM_RATIO = 1
_GRAFT_RATIO = 0.2
_MIN_POSITIVE_COUNT = 10
"""A treebank with fewer nominal adjectives is sampled as if it had this many."""

_WRITTEN_FRACTION = 0.35
_SWAP_PROBABILITY = 0.7
_NOUN_WEIGHT = 2.5
"""Most false positives are nouns that could be adjectives, such as "the material"."""
_EDGE_WIDTH = 3
"""Words within this distance of a truncated edge lack the context that their label depends on."""


Target = tuple[float, ...]
"""1 if a word is nominal, then 1 for its reading, if that is known, and 0 for the others."""
_NEGATIVE_TARGET: Target = (0.0,) * (1 + len(Reading))


class Excerpt(NamedTuple):
    words: Sequence[str]
    targets: Mapping[int, Target]
    """By index in `words`. The other words do not contribute to the main loss."""
    tags: Sequence[str] = ()
    is_determined: Sequence[bool] = ()
    """Like `tags`, given only for a treebank's words."""


def _cut_excerpt(sentence: Sentence, center: int, context: Context, targets: Mapping[int, Target]) -> Excerpt:
    """Return the words around `center`. `targets` is by index in the sentence."""
    start, stop = max(center - context.left, 0), min(center + context.right + 1, len(sentence))
    excerpt = Excerpt(
        normalize_words(sentence.words[start:stop]), {token - start: row for token, row in targets.items()}
    )
    if not (sentence.tags and sentence.dependencies):
        return excerpt
    determined = find_determined_words(sentence.dependencies)
    return excerpt._replace(
        tags=sentence.tags[start:stop], is_determined=[token in determined for token in range(start, stop)]
    )


def cut_candidate_excerpt(example: Example, context: Context) -> Excerpt:
    """Return the words around the only labelled word."""
    center = example.labelled_token
    assert center is not None
    return _cut_excerpt(example.sentence, center, context, {center: _build_target(example, center)})


def _cut_labelled_excerpt(example: Example, context: Context, center: int) -> Excerpt:
    """Return the words around `center`, in a sentence whose words all have labels."""
    first, last = center - context.left, center + context.right
    length = len(example.sentence)
    tokens = range(
        first + _EDGE_WIDTH if first > 0 else 0, last - _EDGE_WIDTH + 1 if last < length - 1 else length
    )
    targets = {token: _build_target(example, token) for token in tokens}
    return _cut_excerpt(example.sentence, center, context, targets)


def _build_target(example: Example, token: int) -> Target:
    if token not in example.nominal:
        return _NEGATIVE_TARGET
    return (1.0, *(float(example.nominal[token] is reading) for reading in Reading))


class ExcerptSampler:
    def __init__(
        self,
        treebank: Sequence[Example],
        written: Sequence[Example],
        dictionary: TagDictionary,
        filter_weights: Weights,
        random: Random,
    ) -> None:
        self._treebank, self._written, self._random = treebank, written, random
        self._positives = [(example, token) for example in treebank for token in example.nominal]
        self._near_misses: list[tuple[Example, int]] = []
        self._near_miss_weights: list[float] = []
        for example in treebank:
            for token, features in dictionary.find_candidates(example.sentence.words):
                if token not in example.nominal:
                    self._near_misses.append((example, token))
                    self._near_miss_weights.append(
                        filter_weights.compute_probability(features) ** 0.75
                        * _get_class_weight(example, token)
                    )

    def sample_epoch(self, context: Context, natural: Sequence[Example]) -> list[Excerpt]:
        """Return a new sample of the treebank and the written sentences, and all of `natural`."""
        random, positive_count = self._random, max(len(self._positives), _MIN_POSITIVE_COUNT)
        centers = list(self._positives)
        if self._near_misses:
            centers += random.choices(
                self._near_misses, self._near_miss_weights, k=positive_count * _NEAR_MISS_RATIO
            )
        synthetic = [
            swap_adjectives(example, random) if random.random() < _SWAP_PROBABILITY else example
            for example in random.sample(self._written, int(len(self._written) * _WRITTEN_FRACTION))
        ]
        synthetic += create_grafts(self._treebank, int(positive_count * _GRAFT_RATIO), random)
        for example in synthetic + random.choices(self._treebank, k=int(positive_count * _RANDOM_RATIO)):
            tokens = [*example.nominal, *example.ordinary] or range(len(example.sentence))
            centers.append((example, random.choice(tokens)))
        excerpts = [_cut_labelled_excerpt(row, self._draw_context(context), token) for row, token in centers]
        return excerpts + [cut_candidate_excerpt(row, self._draw_context(context)) for row in natural]

    def _draw_context(self, context: Context) -> Context:
        """Vary the lengths, because the tagger merges the excerpts of nearby candidates."""
        return Context(*(length + self._random.randint(-2, 3) for length in context))


def _get_class_weight(example: Example, token: int) -> float:
    words, tags = example.sentence.words, example.sentence.tags or ()
    is_noun = tags[token].startswith("NN") and get_entry(words[token].lower()).is_adjective
    return _NOUN_WEIGHT if is_noun else 1.0
