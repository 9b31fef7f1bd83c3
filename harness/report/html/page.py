"""Render report.html, and its short form for notebooks."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import partial

from harness.analysis.breakdowns import GENRE, Breakdown, compute_breakdowns
from harness.analysis.comparison import AnalyzedComparison
from harness.analysis.errors.classes import CLASS_DESCRIPTIONS
from harness.analysis.outcomes import compute_outcomes
from harness.report.html.addresses import format_address
from harness.report.html.arm_summaries import build_arm_summaries
from harness.report.html.bundle import bundle_script
from harness.report.html.page_data import encode_page_data
from harness.report.html.plot import render_plot
from harness.report.html.tables import build_html_tables
from harness.report.html.templating import render_template
from harness.report.html.views.registry import build_views
from harness.report.score_table import build_score_summary
from harness.report.wording import (
    QUOTATION_NOTICE,
    SCORE_NAMES,
    format_headline,
    format_interval,
    get_name_heading,
)


def render_page(comparison: AnalyzedComparison, *, corpus_text: bool = True) -> str:
    """Return the report as one file that loads nothing else.

    Without `corpus_text`, token indices replace the words. Notes and failure reasons are omitted too: they
    are free text, from plugins and CoreNLP among others, and can quote the corpus in any form.
    """
    outcomes = compute_outcomes(comparison)
    addresses = [format_address(comparison, "changes", outcome.arm) for outcome in outcomes]
    views = build_views(comparison)
    signature_details = {name: value for name, value in comparison.signature.items() if name != "line"}
    return render_template(
        "report.html",
        comparison=comparison,
        corpus_text=corpus_text,
        headline=format_headline(comparison),
        name_heading=get_name_heading(comparison),
        score_names=SCORE_NAMES,
        summaries=build_arm_summaries(comparison),
        tables=build_html_tables(comparison),
        plots=[render_plot(outcomes, addresses, is_narrow) for is_narrow in (False, True) if outcomes],
        breakdowns=_group_breakdowns(comparison),
        genre_facet=GENRE,
        error_descriptions={name.label: text for name, text in CLASS_DESCRIPTIONS.items()},
        views=views,
        data_blocks=encode_page_data(comparison, views, corpus_text),
        signature_details=list(_flatten_json(signature_details)),
        script=bundle_script("report.js"),
        format_address=partial(format_address, comparison),
        format_interval=format_interval,
        list_unchanged_labels=_list_unchanged_labels,
    )


def render_notebook(comparison: AnalyzedComparison) -> str:
    """Return the verdict, table and plot, without passages: notebooks are often shared."""
    table = build_score_summary(comparison)
    return render_template(
        "notebook.html",
        comparison=comparison,
        quotation_notice=QUOTATION_NOTICE,
        headline=format_headline(comparison),
        table=table,
        plot=render_plot(table.outcomes),
    )


def _group_breakdowns(comparison: AnalyzedComparison) -> dict[str, dict[str, dict[str, Breakdown]]]:
    """Return the breakdowns by facet, label and arm."""
    groups: dict[str, dict[str, dict[str, Breakdown]]] = defaultdict(lambda: defaultdict(dict))
    for row in compute_breakdowns(comparison):
        groups[row.facet][row.label][row.arm] = row
    return groups


def _list_unchanged_labels(rows_by_label: Mapping[str, Mapping[str, Breakdown]]) -> list[str]:
    """Return the labels under which no arm changed a chain."""
    return [
        label for label, rows in rows_by_label.items() if not any(row.chains_changed for row in rows.values())
    ]


def _flatten_json(value: object, path: tuple[str, ...] = ()) -> Iterator[tuple[str, object]]:
    """Yield each leaf of nested data with its path."""
    if isinstance(value, Mapping):
        for name, child in value.items():
            yield from _flatten_json(child, (*path, str(name)))
    elif isinstance(value, list | tuple):
        if any(isinstance(child, Mapping | list | tuple) for child in value):
            yield from _flatten_json(dict(enumerate(value, 1)), path)
        else:
            yield " › ".join(path), ", ".join(map(str, value))
    else:
        yield " › ".join(path), value
