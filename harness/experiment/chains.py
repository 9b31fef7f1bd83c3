"""Convert chains to the form that a CoNLL file stores."""

from conll2011.document import Clustering
from conll2011.formats.brackets import has_crossing_mentions, normalize_crossing_mentions
from conll2011.mentions import has_irregular_mentions


def normalize_chains(chains: Clustering) -> Clustering:
    """Return the chains in file order, with crossing mentions of one chain turned into a nested pair."""
    if has_irregular_mentions(chains):
        return chains  # Brackets cannot express discontinuous or zero mentions at all.
    # An annotated mention equals its plain span, so the lookup restores its head.
    originals = {span: span for chain in chains for span in chain}
    return tuple(
        tuple(originals.get(span, span) for span in chain) for chain in normalize_crossing_mentions(chains)
    )


def order_chains(chains: Clustering) -> Clustering:
    """Return the chains in file order, or unchanged if a CoNLL file would alter their spans."""
    return chains if has_crossing_mentions(chains) else normalize_chains(chains)
