"""The score table of a semantic study."""

from collections.abc import Hashable, Iterable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from j2n.models.archive import Floats
from j2n.studies import measures, tables


def sum_by_unit(units: Sequence[Hashable], counts: ArrayLike) -> Floats:
    """Sum rows of `counts` within each resampling unit, such as a document."""
    rows = {unit: row for row, unit in enumerate(dict.fromkeys(units))}
    table = np.asarray(counts, np.float64)
    totals = np.zeros((len(rows), table.shape[1]))
    np.add.at(totals, [rows[unit] for unit in units], table)
    return totals


def build_report(
    name: str, title: str, study_measures: Iterable[measures.Measure], note: str, *, unit: str, seed: int
) -> tables.StudyReport:
    """Score `study_measures`, resampling by `unit`, as a report with one table."""
    rows = [
        {column: value for column, value in row.items() if column not in ("published", "changed")}
        for row in measures.build_score_rows(measures.compute_scores(study_measures, seed), "published")
    ]
    notes = [*note.splitlines(), *measures.iter_resampling_notes(unit, seed)]
    return tables.StudyReport([tables.Table(name, title, rows, notes, digits=1)])
