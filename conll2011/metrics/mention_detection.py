"""Mention detection: the distinct mentions that key and response share, whatever their chains."""

from conll2011.metrics.counts import Counts
from conll2011.metrics.overlap import Overlap


def count_mentions(table: Overlap) -> Counts:
    key, response = set().union(*table.alignment.key), set().union(*table.alignment.response)
    shared_count = len(key & response)
    return Counts(shared_count, len(key), shared_count, len(response))
