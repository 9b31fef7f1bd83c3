"""The registry of output formats. A new format is one function and one line in `FORMATS`."""

from collections.abc import Callable
from typing import NamedTuple

from harness.experiment.resolving.results import ResolvedCorpus
from harness.report.chains.corpus_formats import render_conll, render_conllu, render_jsonlines
from harness.report.chains.text import render_text


class OutputFormat(NamedTuple):
    render: Callable[[ResolvedCorpus], tuple[str, list[str]]]
    """Returns the content, and notes on what the format could not hold."""
    suffixes: tuple[str, ...] = ()
    shows_baseline: bool = False
    """True if the format also needs the chains without the rewrite."""


def _render_html(corpus: ResolvedCorpus) -> tuple[str, list[str]]:
    from harness.report.chains.page import render_page  # Defers Jinja2.

    return render_page(corpus), []


FORMATS = {
    "text": OutputFormat(render_text),
    "jsonlines": OutputFormat(render_jsonlines, (".jsonl", ".jsonlines")),
    "conll": OutputFormat(render_conll, (".conll",)),
    "conllu": OutputFormat(render_conllu, (".conllu",)),
    "html": OutputFormat(_render_html, (".html", ".htm"), shows_baseline=True),
}


def get_format_for_path(path: str) -> str:
    """Return the name of the format that the suffix of `path` selects, in any letter case, or `text`."""
    return next((name for name, entry in FORMATS.items() if path.lower().endswith(entry.suffixes)), "text")
