"""The one CoNLL-U writer. It writes valid CorefUD, and keeps every source column and comment."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from typing import TextIO
from urllib.parse import quote

from conll2011.document import Chain, Document, Sentence, get_sentence_offsets
from conll2011.formats.conllu.rows import (
    Row,
    build_rows,
    index_rows,
    insert_empty_node,
    update_misc,
)
from conll2011.formats.conllu.syntax import ID, MISC, count_comments, get_attribute, parse_comment
from conll2011.formats.corefud.writer import EntityEncoder, rename_links
from conll2011.formats.document_names import split_document_key
from conll2011.formats.table import describe_escaped_words, escape_cell, escape_cells
from conll2011.heads import HeadSource, get_head_source
from conll2011.mentions import Mention, Node, get_annotated_head, get_pieces

_NEWDOC_NAMES = ("newdoc", "newdoc id")
_LINK_ATTRIBUTES = ("Bridge", "SplitAnte", "Split")
# udapi reads a slash in a sentence id as the start of a zone name.
_INVALID_IN_SENTENCE_ID = re.compile(r"[\s/]+")
_INVALID_IN_MISC = re.compile(r"[\s|\0]")


def write(documents: Iterable[Document], file: TextIO) -> None:
    documents = list(documents)
    # Readers of CorefUD apply one `# global.Entity` to the whole file, so all documents get heads or none.
    writer = ConlluWriter(file, with_heads=_can_write_heads(documents))
    for document in documents:
        writer.write_document(document)


class ConlluWriter:
    """Writes whole documents with their chains, or sentences one at a time with their source's chains."""

    def __init__(self, file: TextIO, *, with_heads: bool = True) -> None:
        self._file, self._with_heads = file, with_heads
        self._entity_encoder = EntityEncoder()
        self._document_id = ""
        self._sentence_count = 0
        self._header: dict[str, str] = {}
        """The comments, by name, that the document's first sentence gets."""

    def start_document(self, document_id: str) -> None:
        """Make the next sentence the first of a new document."""
        self._document_id, self._sentence_count = document_id, 0
        self._header = {"newdoc id": document_id}

    def write_sentence(
        self,
        sentence: Sentence,
        *,
        text: str | None = None,
        misc: Mapping[int, Mapping[str, str]] | None = None,
        comments: Mapping[str, str] | None = None,
    ) -> None:
        """Write `sentence`, with the `misc` attributes by word index and the `comments` by name.

        `text` is used if the source has no `# text`. Whitespace and `|` in `misc` are percent-encoded.
        """
        rows = build_rows(sentence)
        word_rows = [row for row in rows if row[ID].isdecimal()]
        for index, attributes in (misc or {}).items():
            update_misc(word_rows[index], {name: _quote_misc(value) for name, value in attributes.items()})
        self._write_rows(sentence, rows, text, comments or {})

    def write_document(self, document: Document) -> None:
        """Write `document`, replacing the coreference of its source by `document.chains`."""
        self.start_document(document.id)
        rows = list(map(build_rows, document.sentences))
        fields = self._set_entities(document, rows)
        if document.chains or document.declares_heads:
            self._header["global.Entity"] = "-".join(fields)
        if document.genre and not any(sentence.conllu_lines for sentence in document.sentences):
            self._header["meta::genre"] = " ".join(document.genre.split())
        if not document.length:
            self._file.write("\n".join(map(_format_comment, self._header.items())) + "\n\n")
        for sentence, sentence_rows in zip(document.sentences, rows, strict=True):
            self._write_rows(sentence, sentence_rows, None, {}, replaces_entities=True)

    def _set_entities(self, document: Document, rows: Sequence[list[Row]]) -> tuple[str, ...]:
        """Put the chains into the MISC cells of `rows`, and return the fields of their brackets."""
        offsets = get_sentence_offsets(document.sentences)
        rows_by_node: dict[Node, Row] = {}
        for index, sentence_rows in enumerate(rows):
            rows_by_node |= index_rows(sentence_rows, index, offsets[index])
        for span in (span for chain in document.chains for span in chain if isinstance(span, Mention)):
            for node in span.empty_nodes:
                if node not in rows_by_node:
                    dependencies = "|".join(
                        map(":".join, span.head_dependencies if node == span.head else ())
                    )
                    rows_by_node[node] = insert_empty_node(
                        rows[node.sentence], node, offsets[node.sentence], dependencies
                    )
        empty_nodes = [node for node in rows_by_node if not isinstance(node, int)]
        entities = self._entity_encoder.encode_document(document, empty_nodes, with_heads=self._with_heads)
        for row_node, row in rows_by_node.items():
            value = entities.values.get(row_node, "")
            if value or row[MISC] != "_":
                changes = {"Entity": value, "coref_chains": ""}
                for name in _LINK_ATTRIBUTES:
                    if links := get_attribute(row[MISC], name):
                        changes[name] = rename_links(links, entities.ids)
                update_misc(row, changes)
        return entities.fields

    def _write_rows(
        self,
        sentence: Sentence,
        rows: list[Row],
        text: str | None,
        comments: Mapping[str, str],
        *,
        replaces_entities: bool = False,
    ) -> None:
        self._sentence_count += 1
        if not rows:
            return
        source_lines = sentence.conllu_lines or ()
        source = source_lines[: count_comments(source_lines)]
        source_values = dict(map(parse_comment, source))
        header, self._header = self._header, {}
        if header and (newdoc := _get_source_newdoc(source_values, self._document_id)):
            header = newdoc | {name: value for name, value in header.items() if name != "newdoc id"}
        replaced = {*_NEWDOC_NAMES, *comments, *(["global.Entity"] if replaces_entities else [])}
        defaults = {
            "sent_id": f"{_INVALID_IN_SENTENCE_ID.sub('_', self._document_id)}-{self._sentence_count}",
            "text": " ".join(escape_cells(sentence.words)) if text is None else text,
        }
        if sentence.speakers and sentence.speakers[0] != "-":
            defaults["speaker"] = sentence.speakers[0]
        added = {name: value for name, value in defaults.items() if name not in source_values} | dict(
            comments
        )
        lines = [
            *map(_format_comment, header.items()),
            *(line.lstrip("\ufeff") for line in source if parse_comment(line)[0] not in replaced),
            *map(_format_comment, added.items()),
            *map("\t".join, rows),
        ]
        self._file.write("\n".join(lines) + "\n\n")


def _get_source_newdoc(source_values: Mapping[str, str], document_id: str) -> dict[str, str]:
    """Return the source's `# newdoc` if it names this document; the CorefUD scorer compares its spelling."""
    return {
        name: value
        for name, value in source_values.items()
        if name in _NEWDOC_NAMES
        and (not value or split_document_key(value) == split_document_key(document_id))
    }


def _format_comment(comment: tuple[str, str]) -> str:
    name, value = comment
    return f"# {name} = {escape_cell(value)}" if value else f"# {name}"


def _quote_misc(value: str) -> str:
    return _INVALID_IN_MISC.sub(lambda match: quote(match[0]), value)


def _can_write_heads(documents: Sequence[Document]) -> bool:
    """Return whether any document has annotated heads, or chains and trees to derive them from."""
    return any(
        document.declares_heads
        or any(get_annotated_head(span) is not None for chain in document.chains for span in chain)
        or (document.chains and get_head_source([document]) in (HeadSource.DEPENDENCIES, HeadSource.TREES))
        for document in documents
    )


def describe_limits(documents: Sequence[Document]) -> list[str]:
    """Return notes on the heads that `write` derives, and on mentions that CorefUD does not allow."""
    notes = describe_escaped_words(documents)
    headless = [d for d in documents if any(get_annotated_head(s) is None for c in d.chains for s in c)]
    if headless and _can_write_heads(documents):
        notes.append(f"took the heads of mentions from {get_head_source(headless)}")
    elif headless:
        notes.append("wrote no heads of mentions, because the input has neither heads nor trees")
    cross_sentence_count = crossing_count = 0
    for document in documents:
        offsets = get_sentence_offsets(document.sentences)
        spans = [span for chain in document.chains for span in chain]
        cross_sentence_count += sum(bisect_right(offsets, a) != bisect_right(offsets, b) for a, b in spans)
        crossing_count += sum(map(_has_crossing_mentions, document.chains))
    if cross_sentence_count:
        notes.append(
            f"{cross_sentence_count:,} mention(s) cross a sentence boundary; the CorefUD scorer refuses those"
        )
    if crossing_count:
        notes.append(
            f"{crossing_count:,} chain(s) have mentions that cross, which brackets turn into nested ones"
        )
    if speaker_count := sum(len(set(s.speakers or ())) > 1 for d in documents for s in d.sentences):
        notes.append(f"{speaker_count:,} sentence(s) have several speakers; only the first was written")
    return notes


def _has_crossing_mentions(chain: Chain) -> bool:
    open_ends: list[int] = []
    for first, last in sorted((p for span in chain for p in get_pieces(span)), key=lambda p: (p[0], -p[1])):
        while open_ends and open_ends[-1] <= first:
            open_ends.pop()
        if open_ends and open_ends[-1] < last:
            return True
        open_ends.append(last)
    return False
