"""Shared by the JSON formats: decoding each object with its line number, and validating text fields."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import Any

from conll2011.document import Document
from conll2011.formats.source import SourceFile

Record = dict[str, Any]

_SEPARATOR_PATTERN = re.compile(r"[\s,\[\]\ufeff]*")
_RECORD_START_PATTERN = re.compile(r"(?<=\n)(?=\{)")


def decode_records(source: SourceFile) -> Iterator[tuple[int, Record]]:
    """Yield each object and its line number, whether they are one to a line, indented or in an array."""
    return _decode_text(source.read_text(), 1, source)


def _decode_text(text: str, line: int, source: SourceFile) -> Iterator[tuple[int, Record]]:
    decoder = json.JSONDecoder()
    start = end = 0
    while (separator := _SEPARATOR_PATTERN.match(text, end)) and separator.end() < len(text):
        line += text.count("\n", start, separator.end())
        start = separator.end()
        try:
            record, end = decoder.raw_decode(text, start)
            if not isinstance(record, dict):
                raise ValueError("expected an object in braces")
        except (ValueError, RecursionError) as error:
            reason = error.msg if isinstance(error, json.JSONDecodeError) else error
            source.problem(f"the JSON that starts on this line is not valid: {reason}", line)
            yield from _decode_after_error(text[start:], line, source)
            return
        yield line, record


def _decode_after_error(text: str, line: int, source: SourceFile) -> Iterator[tuple[int, Record]]:
    """Decode the later records separately, since each JSONDecodeError scans its text from the start."""
    invalid_text, *later_texts = _RECORD_START_PATTERN.split(text)
    line += invalid_text.count("\n")
    for later_text in later_texts:
        yield from _decode_text(later_text, line, source)
        line += later_text.count("\n")


def convert_records(
    records: Iterable[tuple[int, Record]], source: SourceFile, convert: Callable[[Record, int], Document]
) -> Iterator[Document]:
    """Yield `convert(record, line)` for each record, and report a ValueError as a problem at that line."""
    for line, record in records:
        try:
            document = convert(record, line)
        except ValueError as error:
            source.problem(str(error), line)
        else:
            yield document


def validate_text(text: str, field: str) -> str:
    try:
        text.encode()
    except UnicodeEncodeError:
        raise ValueError(f"{field!r} holds half of a surrogate pair, which is not text") from None
    return text


def get_string_rows(record: Record, field: str) -> list[list[str]] | None:
    """Return a field that has one list of strings for each sentence, or None if it is absent."""
    rows = record.get(field)
    if rows is None:
        return None
    if not (_is_list_of(rows, list) and set(map(type, chain(*rows))) <= {str}):
        raise ValueError(f"{field!r} must be a list of sentences, each a list of strings")
    validate_text("".join(chain(*rows)), field)
    return list(rows)


def get_strings(record: Record, field: str) -> list[str]:
    """Return a field that has one string for each token, flattened if it is grouped by sentence."""
    values = record.get(field)
    if values is None:
        return []
    if _is_list_of(values, list):
        values = list(chain(*values))
    if not _is_list_of(values, str):
        raise ValueError(
            f"{field!r} must be a list of strings, or a list of sentences, each a list of strings"
        )
    validate_text("".join(values), field)
    return list(values)


def get_integers(record: Record, field: str, count: int, unit: str) -> list[int]:
    values = record[field]
    if not _is_list_of(values, int) or len(values) != count:
        raise ValueError(f"{field!r} must have one number for each of the {count} {unit}")
    return list(values)


def _is_list_of(values: object, item_type: type) -> bool:
    return isinstance(values, list) and set(map(type, values)) <= {item_type}
