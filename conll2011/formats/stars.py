"""CoNLL's columns of labelled spans, `(ORG*`, `*`, `*)`: named entities and predicate arguments."""

import re
from collections.abc import Iterable, Sequence

from conll2011.columns import BracketError
from conll2011.document import Entity
from conll2011.formats.brackets import BLANK

NO_SPAN = BLANK | {"*"}

_CELL_PATTERN = re.compile(r"((?:\([^()*]++)*)\*?(\)*)")


def read_spans(cells: Sequence[str], column_name: str) -> tuple[Entity, ...]:
    """Return the spans of one sentence in order of their opening brackets, or raise BracketError."""
    if NO_SPAN.issuperset(cells):
        return ()
    spans: list[Entity] = []
    open_indices: list[int] = []
    for token, cell in enumerate(cells):
        if cell in NO_SPAN:
            continue
        if not (match := _CELL_PATTERN.fullmatch(cell)):
            raise BracketError(
                f"{cell[:60]!r} in the {column_name} column is not like *, (LABEL* or *)", token
            )
        for label in match[1].split("(")[1:]:
            open_indices.append(len(spans))
            spans.append(Entity(token, token, label))
        for _ in match[2]:
            if not open_indices:
                raise BracketError(
                    f"')' in the {column_name} column closes a span that was never opened", token
                )
            index = open_indices.pop()
            spans[index] = Entity(spans[index].first, token, spans[index].label)
    if open_indices:
        first, _, label = spans[open_indices[0]]
        raise BracketError(f"'({label}' in the {column_name} column is not closed within its sentence", first)
    return tuple(spans)


def write_spans(spans: Iterable[Entity], length: int) -> list[str]:
    cells = ["*"] * length
    for first, last, label in sorted(spans, key=lambda span: (span.first, -span.last)):
        cells[first] = cells[first].replace("*", f"({label}*")
        cells[last] += ")"
    return [cell.replace("*", "") if cell[0] == "(" and cell[-1] == ")" else cell for cell in cells]
