"""Hartung and Frank's vector space, whose dimensions are attribute nouns."""

from collections.abc import Mapping, Sequence

import numpy as np

from j2n.models.archive import Floats

WEIGHTINGS = ("counts", "condp", "pmi", "npmi", "mi")


class AttributeSpace:
    def __init__(self, attributes: Sequence[str], counts: Mapping[str, Mapping[str, int]]) -> None:
        """Store `counts`, the co-occurrence counts of each adjective or noun with each attribute."""
        self.attributes, self._counts = attributes, counts
        self._columns = {attribute: column for column, attribute in enumerate(attributes)}
        self._totals = sum(map(self._get_count_row, counts), np.zeros(len(attributes)))

    def __contains__(self, word: str) -> bool:
        return word in self._counts

    def compose_phrase(self, adjective: str, noun: str | None, weighting: str) -> Floats:
        """Return the sum of both vectors. Its largest dimension is the selected attribute."""
        return self.compute_vector(adjective, weighting) + self.compute_vector(noun or "", weighting)

    def compute_vector(self, word: str, weighting: str) -> Floats:
        """Return the weighted counts of `word`, with 0 for attributes that never co-occur."""
        row = self._get_count_row(word)
        if weighting == "counts" or not row.any():
            return row
        is_nonzero = row > 0
        joint, conditional = row[is_nonzero] / self._totals.sum(), row[is_nonzero] / row.sum()
        pmi = np.log2(conditional / (self._totals[is_nonzero] / self._totals.sum()))
        npmi = pmi / np.maximum(-np.log2(joint), 1e-9)
        row[is_nonzero] = {"condp": conditional, "pmi": pmi, "npmi": npmi, "mi": joint * pmi}[weighting]
        return row

    def _get_count_row(self, word: str) -> Floats:
        row = np.zeros(len(self.attributes))
        for attribute, count in self._counts.get(word, {}).items():
            row[self._columns[attribute]] = count
        return row
