"""Read CoNLL-U documents."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from conll2011.columns import BracketError
from conll2011.document import Clustering, Document, PackedSentences, Sentence
from conll2011.formats.conllu.sentences import PackedDependencySentences, SentenceRows
from conll2011.formats.conllu.syntax import (
    COLUMN_NAMES,
    DEPS,
    MISC,
    count_comments,
    get_attribute,
    parse_comment,
)
from conll2011.formats.corefud.reader import NodeCell, decode_entities
from conll2011.formats.corefud.stanza import decode_stanza_chains
from conll2011.formats.document_names import split_document_key
from conll2011.formats.source import SourceFile
from conll2011.mentions import EmptyNode, Node

_SENTENCE_COMMENT_PREFIXES = ("# text =", "# sent_id =")
"""Every sentence has these comments, which are not metadata and need no parsing."""


def read(source: SourceFile) -> Iterator[Document]:
    """Yield a document for each `# newdoc`. A `# global.Entity` applies until the next one."""
    builder: _DocumentBuilder | None = None
    entity_fields: tuple[str, ...] = ()
    has_stanza_chains = "coref_chains=" in source.head
    pending_comments: list[str] = []
    for line_numbers, block in source.read_blocks():
        line = line_numbers[0]
        comment_count = count_comments(block)
        comments = block[:comment_count]
        metadata = {}
        for comment in comments:
            if not comment.startswith(_SENTENCE_COMMENT_PREFIXES):
                name, value = parse_comment(comment)
                metadata[name] = value
        if metadata and (problem := _find_header_problem(metadata)):
            source.problem(problem, line)
            return
        if "global.Entity" in metadata:
            entity_fields = tuple(metadata["global.Entity"].split("-"))
        key = metadata.get("newdoc id", metadata.get("newdoc"))
        # stanza writes no `# newdoc`, and numbers sentences and chains from 0 in each document.
        if key is None and builder and not builder.key and builder.stanza_cells:
            key = "" if ("sent_id", "0") in map(parse_comment, comments) else None
        if key is not None:
            if builder:
                has_stanza_chains |= bool(builder.stanza_cells)
                yield builder.build_document(has_stanza_chains)
            builder, pending_comments = _DocumentBuilder(source, key, line), []
        if rows := block[comment_count:]:
            builder = builder or _DocumentBuilder(source, "", line)
            builder.entity_fields = entity_fields
            builder.add_sentence(rows, line + comment_count, metadata, pending_comments + block)
            pending_comments = []
        else:
            pending_comments += block
    if builder:
        yield builder.build_document(has_stanza_chains)


def _find_header_problem(metadata: dict[str, str]) -> str | None:
    if "global.columns" in metadata and tuple(metadata["global.columns"].upper().split()) != COLUMN_NAMES:
        return "this is CoNLL-U Plus with columns of its own; expected the ten standard ones"
    if "global.Entity" in metadata and {"eid", "GRP"}.isdisjoint(metadata["global.Entity"].split("-")):
        return f"'# global.Entity' is {metadata['global.Entity'][:60]!r}; expected a field eid or GRP"
    return None


class _DocumentBuilder:
    """Collects sentences and coreference cells up to the next `# newdoc`."""

    def __init__(self, source: SourceFile, key: str, line: int) -> None:
        self.source, self.key, self.line = source, key, line
        self.genre = ""
        self.entity_fields: tuple[str, ...] = ()
        self.sentences: list[Sentence] = []
        self.packed_words: list[str] = []
        self.packed_rows: list[str] = []
        self.sentence_count = self.token_count = 0
        self.entity_cells: list[NodeCell] = []
        self.stanza_cells: list[NodeCell] = []
        self.empty_nodes: dict[EmptyNode, str] = {}
        """The DEPS cell of each empty node, in document order."""
        self.is_valid = True

    def add_sentence(self, rows: list[str], line: int, metadata: dict[str, str], lines: list[str]) -> None:
        """Add the sentence whose `rows` start at `line`. `lines` has its comments too."""
        self.genre = metadata.get("meta::genre", self.genre)
        try:
            sentence_rows = SentenceRows(rows)
            self._collect_cells(sentence_rows, line)
            if self.source.chains_only:
                self.packed_words.append(sentence_rows.pack_words())
                if "head" in self.entity_fields:
                    self.packed_rows.append(sentence_rows.table.text)
            else:
                self.sentences.append(sentence_rows.decode_sentence(metadata.get("speaker", ""), lines))
        except BracketError as error:
            self.is_valid = False
            self.source.problem(str(error), line + error.token)
            return
        self.sentence_count += 1
        self.token_count += sentence_rows.word_count

    def _collect_cells(self, rows: SentenceRows, line: int) -> None:
        nodes = self._list_nodes(rows)
        for row, misc in enumerate(rows.table.get_column(MISC)):
            if misc == "_":
                continue
            for name, value in _parse_coreference_attributes(misc):
                if name == "ClusterId":
                    raise BracketError(
                        "ClusterId= is the notation of CorefUD 0.x; expected Entity=. "
                        "Convert the file with: udapy -s read.OldCorefUD",
                        row,
                    )
                if (node := nodes[row]) is None:
                    raise BracketError(f"{name}= is on a multiword token; expected it on a word", row)
                cells = self.entity_cells if name == "Entity" else self.stanza_cells
                cells.append((node, value, line + row))

    def _list_nodes(self, rows: SentenceRows) -> range | list[Node | None]:
        """Return the node of each row, or None for a multiword token, and record the empty nodes."""
        if rows.is_word is None:
            return range(self.token_count, self.token_count + len(rows.ids))
        nodes: list[Node | None] = []
        token = self.token_count - 1
        for node_id, dependencies in zip(rows.ids, rows.table.get_column(DEPS), strict=True):
            if "-" in node_id:
                nodes.append(None)
            elif "." in node_id:
                node = EmptyNode(token, self.sentence_count, int(node_id.partition(".")[2]))
                self.empty_nodes[node] = dependencies
                nodes.append(node)
            else:
                token += 1
                nodes.append(token)
        return nodes

    def build_document(self, has_stanza_chains: bool) -> Document:
        chains: Clustering = ()
        try:
            if self.is_valid:
                chains = self._decode_chains(has_stanza_chains or bool(self.stanza_cells))
        except BracketError as error:
            self.source.problem(str(error), error.token)
        name, part = split_document_key(self.key)
        document = self.source.create_document(name, part, self.line, self._get_sentences(), chains)
        return replace(
            document, genre=self.genre or document.genre, declares_heads="head" in self.entity_fields
        )

    def _get_sentences(self) -> Sequence[Sentence]:
        if not self.source.chains_only:
            return tuple(self.sentences)
        if len(self.packed_rows) == len(self.packed_words):
            # A response without heads takes them from the dependencies of a CorefUD key.
            return PackedDependencySentences(self.packed_words, self.token_count, self.packed_rows)
        return PackedSentences(self.packed_words, self.token_count)

    def _decode_chains(self, has_stanza_chains: bool) -> Clustering:
        # stanza copies its input's MISC, so beside its chains `Entity=` is the gold annotation.
        if has_stanza_chains and self.entity_cells:
            has_stanza_chains = not self.source.options.gold_clusters
            self.source.log.add_note(
                "{count} document(s) have both Entity= and coref_chains=; "
                f"read {'coref_chains=' if has_stanza_chains else 'Entity='}"
            )
        if has_stanza_chains:
            return decode_stanza_chains(self.stanza_cells, self.empty_nodes)
        return decode_entities(self.entity_cells, self.entity_fields, self.empty_nodes)


@lru_cache(maxsize=1 << 14)
def _parse_coreference_attributes(misc: str) -> tuple[tuple[str, str], ...]:
    """Return the name and value of each coreference attribute in a MISC cell."""
    attributes: tuple[tuple[str, str], ...] = ()
    if "ClusterId" in misc and ("|ClusterId=" in f"|{misc}" or "|ClusterId[" in f"|{misc}"):
        return (("ClusterId", ""),)
    for name in "Entity", "coref_chains":
        if name in misc and (value := get_attribute(misc, name)):
            attributes += ((name, value),)
    return attributes
