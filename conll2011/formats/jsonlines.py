"""The JSON lines of neural coreference systems: one object for each document.

Writer       Words          Chains                       Offsets
e2e-coref    sentences      predicted_clusters           tokens, end included
Maverick     tokens         clusters_token_offsets       tokens, end included
wl-coref     cased_words    span_clusters                tokens, end excluded
fastcoref    tokens         clusters                     tokens, end included
fastcoref    text           clusters                     characters (tokens if a list), end excluded
AllenNLP     document       clusters                     tokens, end included
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import TextIO

from conll2011.document import Document, Span
from conll2011.formats.cluster_fields import (
    DEFAULT_FIELD,
    choose_cluster_field,
    flatten_record,
    format_fields,
    list_cluster_fields,
    normalize_field_name,
)
from conll2011.formats.document_names import is_ontonotes, split_document_key
from conll2011.formats.json_tokens import read_tokens, tokenize_text
from conll2011.formats.offsets import check_character_offsets, convert_offsets, describe_shifted_offsets
from conll2011.formats.records import Record, convert_records, decode_records, validate_text
from conll2011.formats.source import SourceFile
from conll2011.formats.subtokens import join_subtokens
from conll2011.mentions import describe_flattening, flatten_chains

HOLDS = frozenset({"words", "chains", "speakers", "tags"})

_NAME_FIELDS = ("doc_key", "doc_id", "document_id")
_WORDS_FIELDS = ("sentences", "cased_words", "tokens", "words", "text", "document")
"""In order of preference."""
_WORDS_FIELD_BY_CLUSTERS_FIELD = {"spanclusters": "cased_words", "clusterstokenoffsets": "tokens"}


def read(source: SourceFile) -> Iterator[Document]:
    records = [(line, flatten_record(record)) for line, record in decode_records(source)]
    if not records or (field := _select_clusters_field(records, source)) is None:
        return
    source.clusters_field = field
    documents = list(
        convert_records(records, source, lambda record, line: _parse_record(record, field, line, source))
    )
    if source.options.offsets is None and (message := describe_shifted_offsets(documents)):
        source.problem(message, records[0][0])
    yield from documents


def _select_clusters_field(records: Sequence[tuple[int, Record]], source: SourceFile) -> str | None:
    """Return the one field from which all records are read, or None after reporting a problem."""
    if source.options.ignore_clusters:
        return DEFAULT_FIELD
    candidates = list_cluster_fields(record for _, record in records)
    try:
        field = choose_cluster_field(
            candidates, requested=source.options.clusters_field, prefer_gold=source.options.gold_clusters
        )
    except ValueError as error:
        source.problem(str(error), records[0][0])
        return None
    other_fields = [candidate for candidate in candidates if candidate != field]
    if other_fields or field != DEFAULT_FIELD:
        rejected = f", not {format_fields(other_fields)}," if other_fields else ""
        source.log.add_note(f"read {field!r}{rejected} from {{count}} file(s)")
    return field


def _parse_record(record: Record, clusters_field: str, line: int, source: SourceFile) -> Document:
    record = {field.lower(): value for field, value in record.items()} | record
    name, part = _get_name_and_part(record)
    words_field = _find_words_field(record, clusters_field)
    offsets = source.options.offsets or _get_default_offsets(words_field, clusters_field)
    clusters = _get_clusters(record, clusters_field, source, allow_null=words_field == "text")
    if words_field == "text" and isinstance(text := record["text"], str):
        character_chains = convert_offsets(clusters, offsets, len(text), "characters")
        if source.options.offsets is None:
            check_character_offsets(text, clusters, offsets)
        tokens, chains = tokenize_text(validate_text(text, "text"), character_chains, source)
    else:
        tokens = read_tokens(record, words_field, source)
        chains = convert_offsets(clusters, offsets, len(tokens.words), "tokens")
    if words_field == "sentences" and record.get("subtoken_map"):
        tokens, chains = join_subtokens(record, tokens, chains)
        source.log.add_note("joined subtokens into words by 'subtoken_map' in {count} document(s)")
    elif tokens.words[:1] == ["[CLS]"]:
        raise ValueError(
            f"{words_field!r} holds subtokens, and there is no 'subtoken_map' to turn them into words"
        )
    return source.create_document(name, part, line, tokens.build_sentences(), chains)


def _get_name_and_part(record: Record) -> tuple[str, int]:
    field = next((field for field in _NAME_FIELDS if field in record), "doc_key")
    key = record.get(field, "")
    if not isinstance(key, str | int):
        raise ValueError(f"{field!r} must be a string, got {json.dumps(key)[:60]}")
    name, part = split_document_key(validate_text(str(key), field))
    if field == "document_id" and (part_id := record.get("part_id")):
        if not str(part_id).isdecimal():
            raise ValueError(f"'part_id' must be one non-negative integer, got {json.dumps(part_id)[:60]}")
        part = int(part_id)
    return name, part


def _find_words_field(record: Record, clusters_field: str) -> str:
    """Return the field that the offsets refer to. A system may copy other fields from its input."""
    paired_field = _WORDS_FIELD_BY_CLUSTERS_FIELD.get(normalize_field_name(clusters_field), "")
    if clusters_field == DEFAULT_FIELD and "clusters_strings" in record:
        paired_field = "text"
    for field in (paired_field, *_WORDS_FIELDS):
        if record.get(field) is not None:
            return field
    raise ValueError("'sentences' is missing, and so are " + format_fields(_WORDS_FIELDS[1:]))


def _get_default_offsets(words_field: str, clusters_field: str) -> str:
    is_wl_coref = words_field == "cased_words" or normalize_field_name(clusters_field) == "spanclusters"
    return "exclusive" if is_wl_coref or words_field == "text" else "inclusive"


def _get_clusters(record: Record, field: str, source: SourceFile, *, allow_null: bool) -> list[list[Span]]:
    clusters = [] if source.options.ignore_clusters else record.get(field)
    if clusters is None:
        raise ValueError(
            f"{field!r} is missing; every record of a file needs it, "
            f'and a document without mentions has "{field}": []'
        )
    if not isinstance(clusters, list) or not all(isinstance(cluster, list) for cluster in clusters):
        raise ValueError(f"{field!r} must be a list of clusters, each a list of [first, last] pairs")
    if allow_null:
        # fastcoref writes null for a mention that starts or ends on a special token of its encoder.
        null_count = sum(cluster.count(None) for cluster in clusters)
        source.log.add_note("skipped {count} mention(s) that are null in the file", null_count)
        clusters = [[pair for pair in cluster if pair is not None] for cluster in clusters]
    for pair in chain(*clusters):
        if not (type(pair) is list and len(pair) == 2 and type(pair[0]) is type(pair[1]) is int):
            raise ValueError(f"{json.dumps(pair)[:60]} in {field!r} is not a [first, last] pair")
    return clusters


def write(documents: Iterable[Document], file: TextIO) -> None:
    for document in documents:
        sentences = document.sentences
        record: dict[str, object] = {
            "doc_key": f"{document.name}_{document.part}" if is_ontonotes(document.name) else document.id,
            "sentences": [sentence.words for sentence in sentences],
            # Neural systems require this field even if no speaker is known.
            "speakers": [sentence.speakers or ("-",) * len(sentence) for sentence in sentences],
            "clusters": flatten_chains(document.chains),
        }
        if sentences and all(sentence.tags for sentence in sentences):
            record["pos"] = [sentence.tags for sentence in sentences]
        # ASCII only, because many readers of this format split lines at U+2028.
        file.write(json.dumps(record) + "\n")


def describe_limits(documents: Sequence[Document]) -> list[str]:
    return describe_flattening(document.chains for document in documents)
