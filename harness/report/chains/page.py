"""Render the offline page that shows the chains in the text, with and without the rewrite."""

import hashlib
from base64 import b64encode
from importlib.resources import files
from itertools import count
from typing import NamedTuple

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from harness.experiment.resolving.results import ResolvedCorpus, ResolvedDocument
from harness.report.chains.markup import Segment, mark_sentences, match_chain_numbers
from harness.report.chains.text import format_summary
from harness.report.html.bundle import Script

_ENVIRONMENT = Environment(
    loader=ChoiceLoader([PackageLoader("harness.report.chains"), PackageLoader("harness.report.html")]),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


class _Row(NamedTuple):
    """One sentence, with its segments for each column."""

    cells: tuple[list[Segment], ...]

    @property
    def is_changed(self) -> bool:
        return self.cells[0] != self.cells[-1]


def render_page(corpus: ResolvedCorpus) -> str:
    sections = [(resolved, _build_rows(resolved)) for resolved in corpus.documents]
    source = (files("harness.report.chains") / "templates" / "selection.js").read_text(encoding="utf-8")
    return _ENVIRONMENT.get_template("chains.html").render(
        corpus=corpus,
        summary=format_summary(corpus),
        sections=sections,
        has_baseline=any(resolved.baseline_clusters is not None for resolved in corpus.documents),
        changed_count=sum(row.is_changed for _, rows in sections for row in rows),
        script=Script(Markup(source), b64encode(hashlib.sha256(source.encode()).digest()).decode()),
    )


def _build_rows(resolved: ResolvedDocument) -> list[_Row]:
    baseline = resolved.baseline_clusters
    numbers = match_chain_numbers(resolved.clusters, baseline or ())
    columns = [mark_sentences(resolved, resolved.clusters, numbers)]
    if baseline is not None:
        columns.insert(0, mark_sentences(resolved, baseline, count(1)))
    return [_Row(cells) for cells in zip(*columns, strict=True)]
