"""Write a whole comparison as plain text for a terminal."""

from typing import TextIO

from conll2011.support.tables import escape_to_single_line, format_table
from harness.analysis.comparison import AnalyzedComparison
from harness.report.sections.registry import build_sections
from harness.report.sections.section import Section
from harness.report.terminal import print_scores
from harness.report.wording import format_footer, get_name_heading


def write_summary(comparison: AnalyzedComparison, file: TextIO) -> None:
    heading = get_name_heading(comparison)
    print_scores(comparison.scoreboard, comparison.link_scoreboard, heading=heading, file=file)
    for section in build_sections(comparison, "table").values():
        write_section(section, file)
    if footer := format_footer(comparison):
        print("", *footer, sep="\n", file=file)


def write_section(section: Section, file: TextIO) -> None:
    table = format_table(section.header, section.rows, left=range(section.text_column_count))
    print("", escape_to_single_line(section.titled_caption), *table, sep="\n", file=file)
