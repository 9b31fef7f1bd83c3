"""A corpus file that is being read, and the log that collects its problems and notes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from pathlib import Path

from conll2011.document import Clustering, Document, Sentence
from conll2011.errors import InputError, SourceLocation, UserError
from conll2011.formats.document_names import get_genre
from conll2011.formats.offsets import OFFSET_CONVENTIONS
from conll2011.language import find_non_penn_tags
from conll2011.support.files import STDIN, StrPath, format_path, read_lines


class ReadLog:
    """Problems and notes from reading. With `keep_going`, problems are collected and not raised."""

    def __init__(self, *, keep_going: bool = False) -> None:
        self.keep_going = keep_going
        self.problems: list[InputError] = []
        self.clusters_fields: list[str] = []
        self._counts: dict[str, int] = {}
        self._examples: dict[str, str] = {}

    def report_problem(self, error: InputError) -> None:
        if not self.keep_going:
            raise error from None
        self.problems.append(error)

    def add_note(self, template: str, count: int = 1, *, example: str = "") -> None:
        """Record a note once, however often it occurs. Saved runs keep notes, so give no directory names.

        In `template`, `{count}` stands for the sum of the counts, and `{example}` for the first example.
        """
        if count:
            self._counts[template] = self._counts.get(template, 0) + count
            self._examples.setdefault(template, example)

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(
            template.replace("{count}", f"{count:,}").replace("{example}", self._examples[template])
            for template, count in self._counts.items()
        )


@dataclass(frozen=True, slots=True)
class ParseOptions:
    """The arguments of `read_corpus` that decide how one file is parsed."""

    chains_only: bool = False
    gold_clusters: bool = False
    clusters_field: str | None = None
    offsets: str | None = None
    any_tag_set: bool = False
    ignore_clusters: bool = False

    def __post_init__(self) -> None:
        if self.offsets is not None and self.offsets not in OFFSET_CONVENTIONS:
            raise UserError(f"offsets must be one of {', '.join(OFFSET_CONVENTIONS)}, got {self.offsets!r}")


class SourceFile:
    """One file, read once from start to end, so that it may be a pipe."""

    def __init__(
        self, path: StrPath, options: ParseOptions | None = None, *, log: ReadLog | None = None
    ) -> None:
        self.path = format_path(path)
        self.stem = "stdin" if path == STDIN else Path(path).stem
        self.options = options or ParseOptions()
        self.chains_only = self.options.chains_only
        self.log = log or ReadLog()
        self.clusters_field: str | None = None
        """The field from which a JSON reader took the chains."""
        self._chunks = read_lines(path)
        self._unnamed_count = 0

    @cached_property
    def _first_chunk(self) -> list[str]:
        return next(self._chunks, [""])

    @cached_property
    def head(self) -> str:
        """The start of the file, from which its format is detected."""
        return "\n".join(self._first_chunk)

    def read_chunks(self) -> Iterator[str]:
        """Yield the whole file, in chunks of whole lines."""
        return map("\n".join, chain([self._first_chunk], self._chunks))

    def read_text(self) -> str:
        return "".join(self.read_chunks())

    def read_blocks(self) -> Iterator[tuple[range, list[str]]]:
        """Yield the line numbers and the lines of each run of non-blank lines."""
        first_line_number = 1
        block: list[str] = []
        final_blank_line = ["", ""]
        for chunk in chain([self._first_chunk], self._chunks, [final_blank_line]):
            start, end = 0, len(chunk) if chunk[-1] else len(chunk) - 1
            # `index` finds the blank lines, so that no Python code runs for the others.
            lines = [*chunk, ""]
            if any(map(str.isspace, lines)):
                lines = [line if line.strip(" \t") else "" for line in lines]
            while (blank_index := lines.index("", start)) < end:
                block = block + lines[start:blank_index] if block else lines[start:blank_index]
                if block:
                    blank_line_number = first_line_number + blank_index
                    yield range(blank_line_number - len(block), blank_line_number), block
                    block = []
                start = blank_index + 1
            block += lines[start:end]
            first_line_number += end

    def problem(self, message: str, line: int | None = None) -> None:
        """Raise InputError or, if the log keeps going, record it so that the reader continues."""
        self.log.report_problem(InputError(message, self.path, line))

    def create_document(
        self, name: str, part: int, line: int, sentences: Sequence[Sentence], chains: Clustering = ()
    ) -> Document:
        """Return the document that starts at `line`. An empty `name` is derived from the file name."""
        if not name:
            self._unnamed_count += 1
            name = self.stem if self._unnamed_count == 1 else f"{self.stem}#{self._unnamed_count}"
        origin = SourceLocation(self.path, line)
        if self.chains_only:
            return Document(name, sentences, chains, part, get_genre(name), origin)
        document = Document(name, _fill_blank_layers(sentences), chains, part, get_genre(name), origin)
        return document if self.options.any_tag_set else self._drop_non_penn_tags(document)

    def _drop_non_penn_tags(self, document: Document) -> Document:
        if not (tags := find_non_penn_tags(document)):
            return document
        self.log.add_note(
            "ignored the POS tags of {count} document(s): they are not Penn Treebank tags ({example})",
            example=", ".join(repr(tag[:20]) for tag in tags[:3]),
        )
        return replace(document, sentences=tuple(replace(s, tags=None) for s in document.sentences))


def _fill_blank_layers(sentences: Sequence[Sentence]) -> Sequence[Sentence]:
    """Give blank speakers, lemmas and propositions to sentences that lack them, if others have them."""
    if any(s.speakers for s in sentences):
        sentences = tuple(s if s.speakers else replace(s, speakers=("-",) * len(s)) for s in sentences)
    if any(s.lemmas for s in sentences):
        sentences = tuple(s if s.lemmas else replace(s, lemmas=("_",) * len(s)) for s in sentences)
    if any(s.propositions for s in sentences):
        blank = (("-", "-", "-"),)
        sentences = tuple(s if s.propositions else replace(s, propositions=blank * len(s)) for s in sentences)
    return sentences
