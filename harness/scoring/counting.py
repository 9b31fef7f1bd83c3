"""Count the metrics of each document under the scoring options."""

from collections.abc import Collection, Sequence

from conll2011.document import Document, Span
from conll2011.metrics import Alignment, Counts, count_alignment, remove_singletons
from harness.scoring.alignment import align_documents
from harness.scoring.arms import Responses
from harness.scoring.options import PRIMARY_METRIC, ScoringOptions

DocumentCounts = dict[str, Counts]


def count_documents(
    key: Sequence[Document], responses: Responses, options: ScoringOptions, metrics: Sequence[str]
) -> dict[str, list[DocumentCounts]]:
    """Return the counts by arm and document."""
    counts: dict[str, list[DocumentCounts]] = {arm: [] for arm in responses}
    for index, key_document in enumerate(key):
        # Most arms leave most documents unchanged.
        counted: list[tuple[Alignment, DocumentCounts]] = []
        for arm, documents in responses.items():
            alignment = align_documents(key_document, documents[index], options)
            result = next((result for earlier, result in counted if earlier == alignment), None)
            if result is None:
                result = count_alignment(alignment, metrics)
                counted.append((alignment, result))
            counts[arm].append(result)
    return counts


def count_ideal_response(
    key: Document, response: Document, targets: Collection[Span], options: ScoringOptions
) -> DocumentCounts:
    """Return the CoNLL counts of `response` after the smallest edit that makes every target link correct.

    Each key chain with a target is copied into the response, and its mentions and all targets leave their
    response chains. A mention that this leaves alone stays only if the key has it.
    """
    alignment = align_documents(key, response, options)
    key_chains, response_chains = alignment.key, alignment.response
    ideal_chains = [chain for chain in key_chains if any(span in targets for span in chain)]
    moved_spans = set(targets).union(*ideal_chains)
    key_spans: set[Span] = set().union(*key_chains)
    for chain in response_chains:
        remainder = tuple(span for span in chain if span not in moved_spans)
        if len(remainder) > 1 or remainder == chain or key_spans.intersection(remainder):
            ideal_chains.append(remainder)
    chains = remove_singletons(tuple(ideal_chains)) if options.drop_singletons else tuple(ideal_chains)
    return count_alignment(
        Alignment(key_chains, chains, corefud_rules=alignment.corefud_rules), [PRIMARY_METRIC]
    )
