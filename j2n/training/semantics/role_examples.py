"""Training examples and feature selection that both role labellers use."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from j2n.semantics.roles.features import find_candidate_predicates
from j2n.semantics.roles.frames import Frames
from j2n.semantics.roles.labelling import Predicate, list_senses
from j2n.training.semantics.propbank import Example


def iter_sense_examples(
    examples: Sequence[Example], frames: Frames
) -> Iterator[tuple[list[Predicate], list[int]]]:
    """Yield each noun's senses with binary targets. A noun that is not a predicate has only zeros."""
    trees = [example.tree for example in examples]
    for index, example in enumerate(examples):
        for token in find_candidate_predicates(example.tree, frames):
            gold_sense = example.nouns[token].sense if token in example.nouns else None
            options = list_senses(trees, index, token, frames)
            yield options, [int(option.sense == gold_sense) for option in options]


def select_frequent_features(rows: Iterable[Sequence[str]], min_count: int) -> list[str]:
    counts = Counter(feature for row in rows for feature in row)
    return sorted(feature for feature, count in counts.items() if count >= min_count)
