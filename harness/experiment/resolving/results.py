"""The results of `harness.resolve_text` and `harness.resolve_files`."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from conll2011.document import Clustering, Document
from harness.experiment.resolving.sources import SourceDocument


class TextMention(NamedTuple):
    """A mention with its character offsets: `document.text[start:end] == text`."""

    text: str
    start: int
    end: int


@dataclass(frozen=True)
class ResolvedDocument:
    source: SourceDocument = field(repr=False)
    document: Document
    """The sentences as the resolver received them, with its chains in text order."""
    retagged_tokens: tuple[int, ...] = ()
    """The document-wide index of each token that the rewrite changed."""
    baseline_clusters: Clustering | None = None
    """The chains without the rewrite, if they were requested as well."""

    @property
    def text(self) -> str:
        return self.source.text

    @property
    def sentences(self) -> list[tuple[str, ...]]:
        return [sentence.words for sentence in self.document.sentences]

    @property
    def clusters(self) -> Clustering:
        """The chains as document-wide token spans, both ends included."""
        return self.document.chains

    @cached_property
    def token_offsets(self) -> list[tuple[int, int]]:
        """The character offsets of each token in `text`, with the end excluded."""
        return [
            located.get_span(token)
            for located in self.source.located_sentences
            for token in range(len(located.sentence))
        ]

    @property
    def mentions(self) -> list[list[TextMention]]:
        """The mentions of each chain, parallel to `clusters`."""
        return [[self._locate_mention(*span) for span in chain] for chain in self.clusters]

    def _locate_mention(self, first: int, last: int) -> TextMention:
        start, end = self.token_offsets[first][0], self.token_offsets[last][1]
        return TextMention(self.text[start:end], start, end)


@dataclass(frozen=True)
class ResolvedCorpus:
    documents: tuple[ResolvedDocument, ...]
    resolver_name: str
    rewrite_name: str | None
    """`TAGGER+REWRITE`, or None without a rewrite."""
    notes: tuple[str, ...]
    """How the input was read and annotated, and which documents were skipped."""
