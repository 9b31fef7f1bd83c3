"""Build the rows of a CoNLL-U sentence from its source rows and its current layers."""

from collections.abc import Mapping

from conll2011.document import Sentence
from conll2011.formats.conllu.syntax import (
    COLUMN_NAMES,
    DEPREL,
    DEPS,
    FORM,
    HEAD,
    ID,
    LEMMA,
    MISC,
    XPOS,
    count_comments,
)
from conll2011.formats.table import escape_cell
from conll2011.mentions import EmptyNode, Node

Row = list[str]


def build_rows(sentence: Sentence) -> list[Row]:
    """Return the source rows, or blank ones, with the words and layers that `sentence` has now."""
    lines = sentence.conllu_lines or ()
    rows = [
        [cell.strip(" ") for cell in line.split("\t")][: len(COLUMN_NAMES)] if "\t" in line else line.split()
        for line in lines[count_comments(lines) :]
    ]
    word_rows = [row for row in rows if row[ID].isdecimal()]
    if len(word_rows) != len(sentence):
        rows = word_rows = [_create_row(str(number)) for number in range(1, len(sentence) + 1)]
    columns = {FORM: sentence.words, LEMMA: sentence.lemmas, XPOS: sentence.tags}
    if sentence.dependencies:
        columns[HEAD] = tuple(str(head + 1) for head, _ in sentence.dependencies)
        columns[DEPREL] = tuple(relation for _, relation in sentence.dependencies)
    for column, cells in columns.items():
        for row, cell in zip(word_rows, cells or (), strict=False):
            if row[column] != cell:
                row[column] = escape_cell(cell) or "_"
    return rows


def _create_row(node_id: str) -> Row:
    return [node_id] + ["_"] * (len(COLUMN_NAMES) - 1)


def index_rows(rows: list[Row], sentence_index: int, offset: int) -> dict[Node, Row]:
    """Return the row of each word and empty node of the sentence whose first token is `offset`."""
    rows_by_node: dict[Node, Row] = {}
    for row in rows:
        if "-" not in row[ID]:
            word, dot, number = row[ID].partition(".")
            token = offset + int(word) - 1
            rows_by_node[EmptyNode(token, sentence_index, int(number)) if dot else token] = row
    return rows_by_node


def insert_empty_node(rows: list[Row], node: EmptyNode, offset: int, dependencies: str) -> Row:
    """Insert and return a row for an empty node that a mention has and the source rows lack."""
    new_row = _create_row(f"{node.previous_token + 1 - offset}.{node.number}")
    new_row[DEPS] = dependencies or "_"
    rows.append(new_row)
    rows.sort(key=_get_row_order)
    return new_row


def _get_row_order(row: Row) -> tuple[int, int]:
    if "-" in row[ID]:
        return int(row[ID].partition("-")[0]), -1
    word, _, number = row[ID].partition(".")
    return int(word), int(number or 0)


def update_misc(row: Row, changes: Mapping[str, str]) -> None:
    """Set the attributes in `changes`, and remove those whose value is empty. Others keep their position."""
    remaining = dict(changes)
    entries = []
    for entry in row[MISC].split("|"):
        name = entry.partition("=")[0]
        if name not in changes:
            entries.append(entry)
        elif value := remaining.pop(name, ""):
            entries.append(f"{name}={value}")
    entries += [f"{name}={value}" for name, value in remaining.items() if value]
    row[MISC] = "|".join(entry for entry in entries if entry not in ("", "_")) or "_"
