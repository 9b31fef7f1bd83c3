"""Choose among near-synonymous adjectives, given the noun alone or its sentence.

The model gives the clusters, vectors and weights. Pairs are counted anew for each fold.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from conll2011.document import Document
from conll2011.errors import UserError
from j2n.semantics.selection import Selector, get_backoff_counts
from j2n.studies.measures import Measure
from j2n.studies.semantics import score_table
from j2n.studies.tables import StudyReport
from j2n.training.semantics import selection
from j2n.training.semantics.pairs import TUNING_FOLD, Pair, count_pairs, find_pairs, get_fold

_WORDNET_SAMPLE_STEP = 10

Fold = tuple[list[Pair], Selector]
"""The test pairs, and a selector that has not counted them."""


def run_selection_study(selector: Selector, documents: Sequence[Document], seed: int) -> StudyReport:
    sets = selection.load_synonym_sets()
    folds = list(iter_folds(selector, documents))

    test_pairs: list[Pair] = []
    is_seen: list[bool] = []
    is_correct: dict[str, list[bool]] = defaultdict(list)
    for fold_pairs, fold_selector in folds:
        held_out = [pair for pair in fold_pairs if pair.adjective in sets]
        test_pairs += held_out
        for arm, choices in choose_adjectives(fold_selector, held_out).items():
            is_correct[arm] += (
                choice == pair.adjective for choice, pair in zip(choices, held_out, strict=True)
            )
        queries = (pair.to_query(sets[pair.adjective], in_sentence=False) for pair in held_out)
        is_seen += (
            any(evidence.with_noun for evidence in fold_selector.collect_evidence(query)) for query in queries
        )
    if not test_pairs:
        raise UserError("the corpus has none of the near-synonyms before a noun")

    units = [pair.document for pair in test_pairs]
    subsets = {
        "accuracy": np.ones(len(test_pairs), bool),
        "noun seen": np.array(is_seen),
        "noun unseen": ~np.array(is_seen),
    }
    scores = [
        Measure(
            name,
            {
                arm: score_table.sum_by_unit(units, np.column_stack([subset & hits, subset]))
                for arm, hits in is_correct.items()
            },
        )
        for name, subset in subsets.items()
    ]
    if selector.synonyms:
        scores.append(_score_wordnet_sets(folds))
    return score_table.build_report(
        "selection",
        "Choosing among near-synonymous adjectives",
        scores,
        f"{len(test_pairs):,} pairs of {len(set(sets.values()))} sets, cross-validated by document. "
        "A noun is seen if training has it with an adjective of the set.",
        unit="documents",
        seed=seed,
    )


def _score_wordnet_sets(folds: Sequence[Fold]) -> Measure:
    """Score every tenth pair of each fold, given the noun alone, if its adjective has near-synonyms."""
    units: list[str] = []
    is_correct: dict[str, list[bool]] = defaultdict(list)
    for held_out, fold_selector in folds:
        for pair in held_out[::_WORDNET_SAMPLE_STEP]:
            if pair.adjective in fold_selector.synonyms:
                # Sorted, so that a tie does not favour the writer's word.
                adjectives = sorted([pair.adjective, *fold_selector.synonyms[pair.adjective]])
                query = pair.to_query(adjectives, in_sentence=False)
                preferences = {
                    "most frequent adjective": [
                        row.with_any_noun for row in fold_selector.collect_evidence(query)
                    ],
                    "ours, noun only": fold_selector.predict_probabilities([query])[0].tolist(),
                }
                units.append(pair.document)
                for arm, row in preferences.items():
                    is_correct[arm].append(adjectives[row.index(max(row))] == pair.adjective)
    counts = {
        arm: score_table.sum_by_unit(units, [(hit, 1) for hit in hits]) for arm, hits in is_correct.items()
    }
    return Measure("WordNet's sets: accuracy", counts)


def iter_folds(selector: Selector, documents: Sequence[Document]) -> Iterator[Fold]:
    """Yield each fold's pairs, with a selector whose counts and vocabulary come from the other folds."""
    pairs, nouns = list(find_pairs(documents)), selection.count_nouns(documents)
    for fold in sorted({pair.fold for pair in pairs} - {TUNING_FOLD}):
        fold_nouns = selection.count_nouns(
            document for document in documents if get_fold(document.name) == fold
        )
        excluded_nouns = {
            noun
            for noun in fold_nouns
            if nouns[noun] - fold_nouns[noun] < selection.MIN_COUNT_FOR_VECTOR <= nouns[noun]
        }
        yield (
            [pair for pair in pairs if pair.fold == fold],
            replace(
                selector,
                pairs=count_pairs(pair for pair in pairs if pair.fold != fold),
                noun_rows={
                    noun: row for noun, row in selector.noun_rows.items() if noun not in excluded_nouns
                },
            ),
        )


def choose_adjectives(selector: Selector, pairs: Sequence[Pair]) -> dict[str, list[str]]:
    """Return each arm's choice for each pair."""
    sets = selection.load_synonym_sets()
    noun_queries, in_sentence = (
        [pair.to_query(sets[pair.adjective], in_sentence=has_sentence) for pair in pairs]
        for has_sentence in (False, True)
    )
    evidence = [list(map(get_backoff_counts, selector.collect_evidence(query))) for query in noun_queries]
    features = selector.extract_features(in_sentence)
    preferences: dict[str, list[list[Any]]] = {
        "most frequent adjective": [[total for _, _, total in row] for row in evidence],
        "clusters alone": [[(cluster, total) for _, cluster, total in row] for row in evidence],
        "pair counts, else most frequent": [[(noun, total) for noun, _, total in row] for row in evidence],
        "pair counts, else clusters (De Felice)": [list(row) for row in evidence],
        "ours, noun only": [row.tolist() for row in selector.predict_probabilities(noun_queries)],
        "RoBERTa alone, with the sentence": [table[:, -1].tolist() for table in features],
        "ours, with the sentence": [(table @ selector.sentence_weights).tolist() for table in features],
    }
    return {
        arm: [query.adjectives[row.index(max(row))] for query, row in zip(noun_queries, rows, strict=True)]
        for arm, rows in preferences.items()
    }
