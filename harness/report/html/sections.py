"""Build the sections that only the page has, because they are too long for a terminal or a paper."""

from conll2011.significance.inference import MIN_CHANGED_FOR_TEST
from harness.analysis.comparison import AnalyzedComparison
from harness.analysis.errors.summary import summarize_errors
from harness.report.sections.section import Section
from harness.report.wording import format_delta, format_interval, get_metric_name, get_name_heading
from harness.scoring.verdicts import format_p_value


def build_metric_section(comparison: AnalyzedComparison) -> Section:
    header = [get_name_heading(comparison), "metric", "precision", "recall", "F1"]
    caption = ""
    if comparison.scoreboard.tests:
        header += ["Δ F1", "95% interval", "uncorrected p", "documents changed"]
        caption = (
            "Verdicts rest on CoNLL F1; the tests of other metrics are exploratory. "
            f"A test needs {MIN_CHANGED_FOR_TEST} changed documents."
        )
    rows = []
    for row in comparison.scoreboard.rows:
        cells = [row.arm, get_metric_name(row.metric)]
        cells += (f"{score:.3f}" for score in (row.precision, row.recall, row.f1))
        if row.p_value is not None and row.ci_low is not None and row.ci_high is not None:
            p_value = format_p_value(row.p_value) if row.documents_changed >= MIN_CHANGED_FOR_TEST else "n/a"
            interval = format_interval(row.ci_low, row.ci_high)
            cells += [format_delta(row.delta_f1), interval, p_value, str(row.documents_changed)]
        rows.append(cells + [""] * (len(header) - len(cells)))
    return Section("Precision, recall and tests of each metric", header, rows, caption, text_column_count=2)


def build_error_ranking_section(comparison: AnalyzedComparison) -> Section:
    """Rank the error classes of each arm but the first, which the section `errors` covers."""
    heading = get_name_heading(comparison)
    rows = [
        [
            *(row.arm, row.error_class.label, f"{row.errors:,}"),
            *(format_delta(row.f1_gain), format_delta(row.delta_f1_gain or 0)),
        ]
        for arm in comparison.arms[1:]
        for row in summarize_errors(comparison)[arm.name]
    ]
    header = [heading, "class", "errors", "F1 gain", "Δ gain"]
    caption = f"Ranked by F1 gain within each {heading}. Δ is against its baseline."
    return Section(f"Errors of each other {heading}", header, rows, caption, text_column_count=2)
