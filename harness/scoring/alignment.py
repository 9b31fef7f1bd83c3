"""Apply the scoring options to the chains of one document."""

from conll2011.document import Clustering, Document
from conll2011.metrics import Alignment, Match, ZeroMatch, align_mentions
from harness.scoring.options import ScoringOptions


def align_documents(key: Document, response: Document, options: ScoringOptions) -> Alignment:
    """Align the mentions of `response` with those of `key`. `options` must be resolved."""
    return align_mentions(
        key,
        response,
        match=options.match or Match.EXACT,
        zero_match=options.zero_match or ZeroMatch.DEPENDENT,
        drop_singletons=bool(options.drop_singletons),
    )


def align_chains(key: Document, response: Document, options: ScoringOptions) -> tuple[Clustering, Clustering]:
    """Return the key's and the response's chains as the metrics count them. `options` must be resolved."""
    alignment = align_documents(key, response, options)
    return alignment.key, alignment.response


def remove_repeated_spans(chains: Clustering) -> Clustering:
    """Return the non-empty chains with only the first copy of each span."""
    chain_indices = {span: index for index in reversed(range(len(chains))) for span in chains[index]}
    deduplicated = (
        tuple(span for span in dict.fromkeys(chain) if chain_indices[span] == index)
        for index, chain in enumerate(chains)
    )
    return tuple(filter(None, deduplicated))
