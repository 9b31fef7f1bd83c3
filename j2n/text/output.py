"""The output formats of the commands that mark words. Each command defines its own fields."""

import csv
import json
import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import NamedTuple, TextIO

from conll2011.formats.conllu import ConlluWriter
from conll2011.support.files import escape_csv_formula
from conll2011.support.tables import CellValue, escape_to_single_line
from j2n.text.sentences import LocatedSentence

_POSITION_FIELDS = ("document", "sentence", "token", "word", "start", "end")
_CONTEXT_TOKENS = 40


class MarkedSentence(NamedTuple):
    """A sentence, and the fields of each word that a command marks, by token index."""

    located: LocatedSentence
    marks: Mapping[int, Mapping[str, CellValue]]


def _iter_records(marked: MarkedSentence) -> Iterator[dict[str, CellValue]]:
    """Yield the position, the fields and the `context` of each marked word."""
    located, marks = marked
    spaced_words = located.get_spaced_words() if marks else []
    for token, fields in marks.items():
        position = (
            located.document,
            located.index,
            token,
            located.sentence.words[token],
            *located.get_span(token),
        )
        context_words = spaced_words[max(token - _CONTEXT_TOKENS, 0) : token + _CONTEXT_TOKENS + 1]
        context = "".join(chain(*context_words)).rstrip()
        yield {**dict(zip(_POSITION_FIELDS, position, strict=True)), **fields, "context": context}


def _write_text(sentences: Iterable[MarkedSentence], fields: Sequence[str], file: TextIO) -> None:
    use_color = file.isatty() and not os.environ.get("NO_COLOR")
    highlight = "\x1b[1;33m[{}]\x1b[0m" if use_color else "[{}]"
    for located, marks in sentences:
        if not marks:
            continue
        line = "".join(
            (highlight if token in marks else "{}").format(escape_to_single_line(word)) + space
            for token, (word, space) in enumerate(located.get_spaced_words())
        )
        file.write(f"{escape_to_single_line(located.document)}:{located.line}: {line}\n")
        for token, values in marks.items():
            description = ", ".join(
                f"{field} {values[field]}" for field in fields if values[field] is not None
            )
            file.write(escape_to_single_line(f"    {located.sentence.words[token]}: {description}") + "\n")


def _write_jsonl(sentences: Iterable[MarkedSentence], fields: Sequence[str], file: TextIO) -> None:
    for marked in sentences:
        file.writelines(json.dumps(record) + "\n" for record in _iter_records(marked))


def _write_csv(sentences: Iterable[MarkedSentence], fields: Sequence[str], file: TextIO) -> None:
    remaining = iter(sentences)
    first_sentence = list(islice(remaining, 1))  # Unreadable input must fail before the header is written.
    writer = csv.DictWriter(file, [*_POSITION_FIELDS, *fields, "context"], lineterminator="\n")
    writer.writeheader()
    for marked in chain(first_sentence, remaining):
        writer.writerows(
            {
                key: escape_csv_formula(escape_to_single_line(value)) if isinstance(value, str) else value
                for key, value in record.items()
            }
            for record in _iter_records(marked)
        )


def _write_conllu(sentences: Iterable[MarkedSentence], fields: Sequence[str], file: TextIO) -> None:
    writer = ConlluWriter(file)
    attribute_names = {field: field.title().replace("_", "") for field in fields}
    previous = None
    for located, marks in sentences:
        if previous is None or previous.document != located.document or previous.index >= located.index:
            writer.start_document(located.document)
        misc: dict[int, dict[str, str]] = defaultdict(dict)
        if located.sentence.conllu_lines:
            # The source may contain the marks of an earlier run. An empty value removes the attribute.
            for token in range(len(located.sentence)):
                misc[token] = dict.fromkeys(attribute_names.values(), "")
        for token, values in marks.items():
            misc[token] |= {
                attribute_names[field]: str(value) for field, value in values.items() if value is not None
            }
        for token in located.joined:
            misc[token]["SpaceAfter"] = "No"
        writer.write_sentence(located.sentence, text="".join(chain(*located.get_spaced_words())), misc=misc)
        previous = located


WRITERS: dict[str, Callable[[Iterable[MarkedSentence], Sequence[str], TextIO], None]] = {
    "text": _write_text,
    "jsonl": _write_jsonl,
    "csv": _write_csv,
    "conllu": _write_conllu,
}
