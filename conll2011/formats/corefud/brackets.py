"""The syntax of an `Entity=` value, such as `e1)(e2[1/2]-person-1`."""

import re
from functools import lru_cache
from itertools import zip_longest

ID_FIELDS = ("eid", "GRP")
"""The names that `# global.Entity` can give to the chain's id."""

_BRACKET = re.compile(r"\(([^()]++)(\))?|([^()]++)\)|(.+)")
_PIECE = re.compile(r"(.+)\[([0-9]{1,4})/([0-9]{1,4})\]")
_OLD_GUM_BRACKET = re.compile(
    r"(?:abstract|animal|event|object|organization|person|place|plant|quantity|substance|time)-[0-9]+(?:-|$)"
)
_OLD_GUM_FIELDS = ("entity", "GRP", "identity")
_UNDECLARED_FIELDS = ("eid", "etype", "other")

Attributes = tuple[tuple[str, str], ...]

Piece = tuple[int, int]
"""The number of a piece of a discontinuous mention, counted from 1, and the mention's piece count."""

EntityBracket = tuple[str, bool, bool, Piece | None, int, Attributes]
"""The chain's id, whether a piece starts here, whether one ends here, the piece, the head and the fields.

The piece is None for a mention of one piece. The head is a position among the mention's nodes, counted from
1, or 0 if it is not given. A plain tuple is several times faster to create and unpack than a NamedTuple.
"""


@lru_cache(maxsize=1 << 14)
def parse_brackets(value: str, fields: tuple[str, ...]) -> tuple[EntityBracket, ...]:
    """Return the brackets in `value` from left to right, or raise ValueError.

    `fields` are those of `# global.Entity`. Without them the id is the first field, or in the older notation
    of GUM and AMALGUM the second: `(person-1` and `person-1)`.
    """
    brackets: list[EntityBracket] = []
    for opening, closed, closing, remainder in _BRACKET.findall(value):
        if closing.isalnum():
            # The most common bracket needs no fields.
            brackets.append((closing, False, True, None, 0, ()))
            continue
        text = opening or closing
        names = fields or (_OLD_GUM_FIELDS if _OLD_GUM_BRACKET.match(text) else _UNDECLARED_FIELDS)
        id_index = _find_id_index(names)
        values = text.split("-", len(names) - 1)
        if closing and "-" not in text:
            chain_id = text
        elif remainder or (closing and not id_index) or len(values) <= id_index:
            raise ValueError(f"Entity={value[:60]} is not made of brackets such as (e1, e1) and (e2)")
        else:
            chain_id = values[id_index].partition("-")[0]
        piece = None
        if "[" in chain_id and (match := _PIECE.fullmatch(chain_id)):
            chain_id, numbers = match[1], (int(match[2]), int(match[3]))
            piece = None if numbers == (1, 1) else numbers
        if closing:
            brackets.append((chain_id, False, True, piece, 0, ()))
            continue
        values[id_index] = ""
        head, before_id, after_id = _parse_fields(names, *values)
        attributes = (*before_id, (names[id_index], chain_id), *after_id)
        brackets.append((chain_id, True, bool(closed), piece, head, attributes))
    return tuple(brackets)


@lru_cache
def _find_id_index(names: tuple[str, ...]) -> int:
    return next(index for index, name in enumerate(names) if name in ID_FIELDS)


@lru_cache(maxsize=1 << 12)
def _parse_fields(names: tuple[str, ...], *values: str) -> tuple[int, Attributes, Attributes]:
    """Return the head and the fields before and after the id. Without the id, `values` repeat often."""
    attributes = tuple(zip_longest(names, values, fillvalue=""))
    head = _parse_head(attributes[names.index("head")][1]) if "head" in names else 0
    id_index = _find_id_index(names)
    return head, attributes[:id_index], attributes[id_index + 1 :]


def _parse_head(text: str) -> int:
    number = text.partition("-")[0]
    if number and not (number.isdecimal() and len(number) < 10):
        raise ValueError(f"the head of a mention is {number[:20]!r}; expected a position counted from 1")
    return int(number or 0)
