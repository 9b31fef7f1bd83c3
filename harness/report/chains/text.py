"""Show chains as plain text."""

from collections.abc import Iterator
from itertools import count

from conll2011.support.tables import format_count
from conll2011.support.text import escape_control_characters
from harness.experiment.resolving.results import ResolvedCorpus, ResolvedDocument
from harness.report.chains.markup import Segment, mark_sentences


def render_text(corpus: ResolvedCorpus) -> tuple[str, list[str]]:
    blocks = (
        "\n".join(_format_document(resolved)) + "\n" for resolved in corpus.documents if resolved.sentences
    )
    return escape_control_characters("\n".join(blocks)), []


def format_summary(corpus: ResolvedCorpus) -> str:
    """Return one sentence with the counts of chains, documents and rewritten words."""
    chains = format_count(sum(len(resolved.clusters) for resolved in corpus.documents), "chain")
    summary = f"{corpus.resolver_name} found {chains} in {format_count(len(corpus.documents), 'document')}"
    if corpus.rewrite_name:
        words = format_count(sum(len(resolved.retagged_tokens) for resolved in corpus.documents), "word")
        summary += f", after {corpus.rewrite_name} changed {words}"
    return f"{summary}."


def _format_document(resolved: ResolvedDocument) -> Iterator[str]:
    yield f"# {resolved.document.id}"
    for segments in mark_sentences(resolved, resolved.clusters, count(1)):
        yield "".join(map(_format_segment, segments))
    if resolved.clusters:
        yield ""
    for number, chain in enumerate(resolved.mentions, 1):
        yield f"{number}: " + " | ".join(" ".join(mention.text.split()) for mention in chain)


def _format_segment(segment: Segment) -> str:
    return {"open": "[", "close": f"]#{segment.number}"}.get(segment.kind, segment.text)
