"""Write a comparison as Markdown tables, for a README or an issue."""

import re
from collections.abc import Iterator
from typing import TextIO

from conll2011.support.tables import escape_to_single_line
from harness.analysis.comparison import AnalyzedComparison
from harness.report.score_table import build_score_summary
from harness.report.sections.registry import build_sections
from harness.report.sections.section import Section
from harness.report.wording import format_footer, format_headline

_SPECIAL_CHARACTER = re.compile(r"[\\`*_\[\]<>|~&#$]|^[-+]|(?<=www)\.|:(?=//)|(?<=\w)@")
"""Matches markup, the start of a list, and text that GitHub converts to a link."""

_MIN_COLUMN_WIDTH = 3


def write_markdown(comparison: AnalyzedComparison, file: TextIO) -> None:
    blocks = [
        format_markdown_section(build_score_summary(comparison).to_section()),
        escape_markdown(format_headline(comparison)),
        *map(format_markdown_section, build_sections(comparison, "markdown").values()),
        *map(escape_markdown, format_footer(comparison)),
    ]
    print("\n\n".join(blocks), file=file)


def format_markdown_section(section: Section) -> str:
    return "\n".join([*_format_table(section), "", escape_markdown(section.titled_caption)])


def escape_markdown(text: str) -> str:
    return _SPECIAL_CHARACTER.sub(r"\\\g<0>", escape_to_single_line(text))


def _format_table(section: Section) -> Iterator[str]:
    text_count = section.text_column_count
    rows = [list(map(escape_markdown, section.header))]
    for row in section.rows:
        # Numbers are more readable in the source with only their significance mark escaped.
        rows.append(
            [*map(escape_markdown, row[:text_count]), *(c.replace("*", r"\*") for c in row[text_count:])]
        )
    widths = [max(_MIN_COLUMN_WIDTH, *map(len, column)) for column in zip(*rows, strict=True)]
    justifiers = [str.ljust if index < text_count else str.rjust for index in range(len(widths))]
    columns = list(zip(justifiers, widths, strict=True))
    rows.insert(1, [justify(":", width, "-") for justify, width in columns])
    for row in rows:
        cells = (justify(cell, width) for cell, (justify, width) in zip(row, columns, strict=True))
        yield f"| {' | '.join(cells)} |"
