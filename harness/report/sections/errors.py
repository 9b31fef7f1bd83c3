"""Rank the error classes, compare the arms by them, and break them down."""

from collections import defaultdict

from conll2011.heads import HeadSource, get_head_source
from harness.analysis.comparison import AnalyzedComparison
from harness.analysis.errors.classes import ErrorClass
from harness.analysis.errors.summary import compute_error_breakdowns, summarize_errors
from harness.report.sections.section import Section
from harness.report.wording import format_delta, get_name_heading

_CLASS_LABELS = [error_class.label for error_class in ErrorClass]


def build_error_section(comparison: AnalyzedComparison) -> Section:
    name = comparison.baseline.name
    rows = [
        [row.error_class.label, f"{row.errors:,}", format_delta(row.f1_gain)]
        for row in summarize_errors(comparison)[name]
    ]
    has_annotated_heads = all(document.declares_heads for document in comparison.key)
    head_source = HeadSource.ANNOTATION if has_annotated_heads else get_head_source(comparison.key)
    caption = (
        "Classes of Kummerfeld and Klein (2013), ranked by the CoNLL F1 that correcting one class alone "
        f"would gain; the gains do not add up. Span errors use heads from {head_source}."
    )
    return Section(f"Errors of {name}", ["class", "errors", "F1 gain"], rows, caption)


def build_error_change_section(comparison: AnalyzedComparison) -> Section:
    rows = []
    for arm in comparison.arms[1:]:
        deltas = {row.error_class: row.delta_errors for row in summarize_errors(comparison)[arm.name]}
        rows.append([arm.name, *(f"{deltas[name]:+,}" if deltas[name] else "0" for name in ErrorClass)])
    header = [get_name_heading(comparison), *_CLASS_LABELS]
    return Section("Change in errors", header, rows, "Errors of each class, minus those of the baseline.")


def build_error_breakdown_section(comparison: AnalyzedComparison) -> Section:
    name = comparison.baseline.name
    cells = defaultdict(list)
    for row in compute_error_breakdowns(comparison):
        if row.arm == name:
            cells[row.facet.replace("_", " "), row.label].append(f"{row.errors:,}")
    return Section(
        f"Breakdown of the errors of {name}",
        ["facet", "label", *_CLASS_LABELS],
        [[*labels, *counts] for labels, counts in cells.items()],
        "The type is that of an error's first wrongly linked mention, and the distance is to its antecedent.",
        text_column_count=2,
    )
