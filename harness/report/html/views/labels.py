"""Label retagged words as the breakdowns do."""

from harness.analysis.breakdowns import READING, UNLABELLED
from harness.report.html.views.view import Label
from harness.runs.comparison import ComparisonData, Retag


def get_retag_labels(comparison: ComparisonData, retag: Retag) -> list[Label]:
    labels = {READING: retag.hit.reading} | {
        facet: facet_labels.get(retag.position) for facet, facet_labels in comparison.facets.items()
    }
    return [(facet, str(label or UNLABELLED)) for facet, label in labels.items()]
