"""Provide `harness.Comparison`, the documented interface to a result's tables, reports and files."""

from io import StringIO
from typing import TYPE_CHECKING, Self

from conll2011.support.files import StrPath
from harness.analysis.comparison import AnalyzedComparison
from harness.report.formats import write_report
from harness.report.tables.changes import build_change_table
from harness.report.tables.decisions import build_decision_table, build_sieve_table
from harness.report.tables.errors import (
    build_error_breakdown_table,
    build_error_class_table,
    build_error_table,
)
from harness.report.tables.inputs import build_edit_table, build_retag_table
from harness.report.tables.scores import (
    build_breakdown_table,
    build_document_table,
    build_link_table,
    build_score_table,
    build_verdict_table,
)
from harness.runs.serialization import load_run

if TYPE_CHECKING:
    from pandas import DataFrame


class Comparison(AnalyzedComparison):
    """Several arms on one corpus, with their scores, tables and reports."""

    @property
    def seed(self) -> int:
        return self.options.seed

    @property
    def metrics(self) -> tuple[str, ...]:
        return self.options.metrics

    @property
    def drop_singletons(self) -> bool:
        return bool(self.resolved_options.drop_singletons)

    @property
    def scores(self) -> "DataFrame":
        """One row for each arm and metric, as in scores.csv."""
        return build_score_table(self).to_frame()

    @property
    def links(self) -> "DataFrame":
        """One row for each arm and class of link, as in links.csv."""
        return build_link_table(self).to_frame()

    @property
    def verdicts(self) -> "DataFrame":
        """Each arm's findings with their bounds, as in verdicts.csv."""
        return build_verdict_table(self).to_frame()

    @property
    def documents(self) -> "DataFrame":
        """Counts of each document, arm and metric, as in documents.csv."""
        return build_document_table(self).to_frame()

    @property
    def retags(self) -> "DataFrame":
        """Each retagged word in its context, as in retags.csv."""
        return build_retag_table(self).to_frame()

    @property
    def edits(self) -> "DataFrame":
        """Each difference between an arm's resolver input and its baseline's, as in edits.csv."""
        return build_edit_table(self).to_frame()

    @property
    def changes(self) -> "DataFrame":
        """Each link that an arm repaired, broke or moved, as in changes.csv."""
        return build_change_table(self).to_frame()

    @property
    def breakdowns(self) -> "DataFrame":
        """Exploratory deltas by genre, reading and facet, as in breakdowns.csv."""
        return build_breakdown_table(self).to_frame()

    @property
    def errors(self) -> "DataFrame":
        """Each error of each arm in its context, as in errors.csv."""
        return build_error_table(self).to_frame()

    @property
    def error_classes(self) -> "DataFrame":
        """Each arm's errors and F1 gain by class, as in error_classes.csv."""
        return build_error_class_table(self).to_frame()

    @property
    def error_breakdowns(self) -> "DataFrame":
        """Error counts by mention type, distance and genre, as in error_breakdowns.csv."""
        return build_error_breakdown_table(self).to_frame()

    @property
    def sieves(self) -> "DataFrame":
        """Each sieve's links and precision, as in sieves.csv."""
        return build_sieve_table(self).to_frame()

    @property
    def decisions(self) -> "DataFrame":
        """The resolver's decision on each key link of a target, as in decisions.csv."""
        return build_decision_table(self).to_frame()

    def save(self, folder: StrPath, *, corpus_text: bool = True) -> None:
        """Write the report and all other files of a run to the directory `folder`, as `--out` does.

        With `corpus_text=False`, write only the report, without words, and the files that hold no text.
        """
        from harness.report.run_directory import write_run, write_run_without_corpus_text  # Defers Jinja2.

        write_files = write_run if corpus_text else write_run_without_corpus_text
        write_files(self, folder)

    @classmethod
    def load(cls, folder: StrPath) -> Self:
        """Open a run that `save` or `--out` wrote, given its directory or its run.json.gz."""
        return cls.from_data(load_run(folder))

    def render(self, format: str = "table") -> str:
        """Return the text that `--format` prints: table, csv, json, markdown or latex."""
        text = StringIO()
        write_report(self, format, text)
        return text.getvalue()

    def __str__(self) -> str:
        return self.render().rstrip("\n")

    def _repr_html_(self) -> str:
        from harness.report.html.page import render_notebook  # Defers Jinja2.

        return render_notebook(self)
