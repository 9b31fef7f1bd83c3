"""Write a comparison as LaTeX tables, for a paper."""

import re
from collections.abc import Sequence
from typing import TextIO

from conll2011.support.tables import escape_to_single_line
from harness.analysis.comparison import AnalyzedComparison
from harness.report.score_table import build_score_summary
from harness.report.sections.registry import build_sections
from harness.report.sections.section import Section
from harness.report.wording import format_footer, split_mark

_MAX_ROW_WIDTH = 104
"""Approximate number of small characters that fit across a page in the ACL style."""

_ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "`": r"\textasciigrave{}",
        # At the start of a row, these would be parsed as options of the preceding `\\`.
        "[": "{[}",
        "]": "{]}",
        "*": "{*}",
        "−": "$-$",
        "±": r"$\pm$",
        "Δ": r"$\Delta$",
        "³": r"\textsuperscript{3}",
        "†": r"\textsuperscript{\dag}",
        "‡": r"\textsuperscript{\ddag}",
        "§": r"\textsuperscript{\S}",
    }
)


def write_latex(comparison: AnalyzedComparison, file: TextIO) -> None:
    sections = [build_score_summary(comparison).to_section(), *build_sections(comparison, "latex").values()]
    packages = "booktabs,graphicx" if any(map(_is_too_wide, sections)) else "booktabs"
    print(rf"% Needs \usepackage{{{packages}}}.", file=file)
    for line in format_footer(comparison):
        print(f"% {line}", file=file)
    print("\n\n".join(map(format_latex_section, sections)), file=file)


def format_latex_section(section: Section) -> str:
    text_count = section.text_column_count
    tabular = [
        rf"\begin{{tabular}}{{{'l' * text_count}{'r' * (len(section.header) - text_count)}}}",
        r"\toprule",
        _format_row(section.header, len(section.header)),
        r"\midrule",
        *(_format_row(row, text_count) for row in section.rows),
        r"\bottomrule",
        r"\end{tabular}",
    ]
    lines = [
        r"\begin{table*}",
        r"\centering\small\setlength{\tabcolsep}{4pt}",
        *([r"\resizebox{\linewidth}{!}{%", *tabular, "}"] if _is_too_wide(section) else tabular),
        rf"\caption{{{escape_latex(section.titled_caption)}}}",
        r"\end{table*}",
    ]
    return "\n".join(lines)


def escape_latex(text: str) -> str:
    return re.sub("-(?=-)", "-{}", escape_to_single_line(text).translate(_ESCAPES))


def _is_too_wide(section: Section) -> bool:
    columns = zip(section.header, *section.rows, strict=True)
    return sum(max(map(len, column)) + 2 for column in columns) > _MAX_ROW_WIDTH


def _format_row(cells: Sequence[str], text_count: int) -> str:
    return (
        " & ".join([*map(escape_latex, cells[:text_count]), *map(_format_number, cells[text_count:])])
        + r" \\"
    )


def _format_number(cell: str) -> str:
    number, mark = map(escape_latex, split_mark(cell))
    return rf"{number}\rlap{{{mark}}}" if mark else number
