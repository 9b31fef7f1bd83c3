"""Target mentions: the spans whose links a comparison is about."""

import csv
import io
from collections.abc import Iterator, Mapping, Sequence
from unicodedata import normalize

from conll2011.document import Document, Span
from conll2011.errors import InputError
from conll2011.formats.source import SourceFile
from conll2011.support.files import StrPath, escape_csv_formula
from conll2011.support.tables import escape_to_single_line

DocumentTargets = Mapping[Span, tuple[str, ...]]
"""The target spans of one document, each with its labels, such as a stratum."""

Targets = Sequence[DocumentTargets]
"""In the order of the key."""

_REQUIRED_COLUMNS = ("document", "first", "last")
_DELIMITERS = ",;\t"


def build_labels(stratum: str, animacy_list: str = "") -> tuple[str, ...]:
    """Return the labels of a substituted phrase. Each label gets a link class `target:LABEL`."""
    return tuple(filter(None, (stratum, animacy_list and f"animacy={animacy_list}")))


def read_targets(path: StrPath, key: Sequence[Document]) -> tuple[Targets, int]:
    """Read a table such as `substitutions.csv`. Also return the number of rows for documents not in `key`."""
    source = SourceFile(path)
    indices = {document.id: index for index, document in enumerate(key)}
    # The CSV writer escapes an id that a spreadsheet would read as a formula.
    indices = {
        escape_csv_formula(escape_to_single_line(id)): index for id, index in indices.items()
    } | indices
    normalized_indices = {normalize("NFC", id): index for id, index in indices.items()}
    targets: list[dict[Span, tuple[str, ...]]] = [{} for _ in key]
    words: dict[int, tuple[str, ...]] = {}
    unknown_count = 0
    for line, row in _read_rows(source):
        index = indices.get(row["document"], normalized_indices.get(normalize("NFC", row["document"])))
        if index is None:
            unknown_count += 1
            continue
        if index not in words:
            words[index] = key[index].words
        try:
            span = _parse_span(row, words[index])
        except ValueError as error:
            raise InputError(str(error), source.path, line) from None
        labels = build_labels(row.get("stratum", ""), row.get("animacy_list", ""))
        targets[index][span] = tuple(dict.fromkeys(targets[index].get(span, ()) + labels))
    if not any(targets):
        problem = f"none of its {unknown_count} row(s) names a document of the key, such as {key[0].id!r}"
        raise InputError(problem, source.path)
    return targets, unknown_count


def _read_rows(source: SourceFile) -> Iterator[tuple[int, dict[str, str]]]:
    """Yield the line number and the cells, by lower-case column name, of each non-empty row."""
    text = source.read_text()
    for delimiter in _DELIMITERS:
        reader = csv.reader(io.StringIO(text), delimiter=delimiter)
        rows = ([cell.strip() for cell in row] for row in reader)
        try:
            # Rows above the header, such as a title, are skipped.
            headers = ([cell.lower() for cell in row] for row in rows)
            header = next((names for names in headers if set(names).issuperset(_REQUIRED_COLUMNS)), None)
            if header is None:
                continue
            if repeated := [name for name in header if name and header.count(name) > 1]:
                raise csv.Error(f"the column {repeated[0]!r} is named twice")
            for row in filter(any, rows):
                if any(row[len(header) :]):
                    raise csv.Error(f"the row has {len(row)} cells; expected {len(header)}, as in the header")
                yield reader.line_num, dict.fromkeys(header, "") | dict(zip(header, row, strict=False))
        except csv.Error as error:
            raise InputError(str(error), source.path, reader.line_num) from None
        return
    raise InputError(f"found no header with the columns {', '.join(_REQUIRED_COLUMNS)}", source.path)


def _parse_span(row: Mapping[str, str], words: Sequence[str]) -> Span:
    # Spreadsheets and pandas may save 3 as 3.0.
    cells = [row[name].removesuffix(".0") for name in ("first", "last")]
    if not all(map(str.isdecimal, cells)) or not int(cells[0]) <= int(cells[1]) < len(words):
        raise ValueError(
            f"first is {row['first']!r} and last is {row['last']!r}; expected token indices from 0 with "
            f"first <= last < {len(words)}, the length of document {row['document']}"
        )
    first, last = map(int, cells)
    phrase = " ".join(words[first : last + 1])
    # The mention may have postmodifiers after the substituted words.
    if row.get("new_phrase", "") not in phrase:
        raise ValueError(
            f"new_phrase is {row['new_phrase']!r}, but tokens {first}-{last} of the key are {phrase!r}; "
            "expected the substituted corpus, key.conll of the same run, as the key"
        )
    return first, last
