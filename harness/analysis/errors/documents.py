"""Analyse each document of each arm, once for each distinct response."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from conll2011.document import Clustering
from conll2011.metrics import Alignment, count_alignment, remove_singletons
from harness.analysis.comparison import AnalyzedComparison, cache_analysis
from harness.analysis.errors.classes import CorefError, ErrorClass
from harness.analysis.errors.classification import classify_errors
from harness.analysis.errors.corrections import apply_corrections
from harness.analysis.errors.key_text import KeyText
from harness.runs.document_records import are_identical
from harness.scoring.alignment import remove_repeated_spans
from harness.scoring.counting import DocumentCounts
from harness.scoring.links import has_english_words
from harness.scoring.options import PRIMARY_METRIC


@dataclass(frozen=True, eq=False)
class DocumentErrors:
    """The errors of one response to one document. Arms with equal chains share one instance."""

    key: Clustering
    response: Clustering
    """The aligned chains, without repeated spans."""
    errors: list[CorefError]
    drop_singletons: bool

    @cached_property
    def metric_counts(self) -> DocumentCounts:
        return self._count_metrics(self.response)

    @cached_property
    def corrected_counts(self) -> dict[ErrorClass, DocumentCounts]:
        """For each class, the counts of the CoNLL metrics after correcting that class alone."""
        counts = dict.fromkeys(ErrorClass, self.metric_counts)
        for error_class in self.class_counts:
            errors = [error for error in self.errors if error.error_class is error_class]
            counts[error_class] = self._count_metrics(apply_corrections(self.key, self.response, errors))
        return counts

    @cached_property
    def class_counts(self) -> Counter[ErrorClass]:
        return Counter(error.error_class for error in self.errors)

    def _count_metrics(self, chains: Clustering) -> DocumentCounts:
        chains = remove_singletons(chains) if self.drop_singletons else chains
        return count_alignment(Alignment(self.key, chains), [PRIMARY_METRIC])


@cache_analysis
def find_errors(comparison: AnalyzedComparison) -> dict[str, list[DocumentErrors]]:
    """Return the errors by arm name and document index."""
    is_english = has_english_words(comparison.key)
    drop_singletons = bool(comparison.resolved_options.drop_singletons)
    results: dict[str, list[DocumentErrors]] = {arm.name: [] for arm in comparison.arms}
    for index, document in enumerate(comparison.key):
        text = KeyText(document, is_english)
        analyzed: list[tuple[Clustering, DocumentErrors]] = []
        for arm in comparison.arms:
            chains = arm.documents[index].chains
            result = next((result for other, result in analyzed if are_identical(other, chains)), None)
            if result is None:
                result = classify_alignment(comparison.get_alignment(arm, index), text, drop_singletons)
                analyzed.append((chains, result))
            results[arm.name].append(result)
    return results


def classify_alignment(alignment: Alignment, text: KeyText, drop_singletons: bool) -> DocumentErrors:
    # As in MUC, a repeated span belongs to its last chain in the key, and to its first in the response.
    key = remove_repeated_spans(alignment.key[::-1])[::-1]
    response = remove_repeated_spans(alignment.response)
    if drop_singletons:
        key, response = remove_singletons(key), remove_singletons(response)
    return DocumentErrors(key, response, classify_errors(key, response, text), drop_singletons)
