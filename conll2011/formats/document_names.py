"""Genre and part number, as the name of a document encodes them."""

import re

_ONTONOTES_NAME = r"(bc|bn|mz|nw|pt|tc|wb)/[^/]+/\d\d/[^/]+_\d{4}"
_GENRE_PATTERN = re.compile(
    rf"{_ONTONOTES_NAME}$|(?:GUM|GENTLE|AMALGUM)_([a-z]+)_|(answers|email|newsgroup|reviews|weblog)-"
)
_ONTONOTES_KEY_PATTERN = re.compile(rf"(?P<name>{_ONTONOTES_NAME})_(?P<part>\d{{1,9}})")
_DOCUMENT_ID_PATTERN = re.compile(r"(?P<name>.+):(?P<part>[1-9]\d{0,8})")


def get_genre(name: str) -> str:
    """Return the genre in an OntoNotes, GUM or EWT name, or an empty string."""
    match = _GENRE_PATTERN.match(name)
    return "".join(filter(None, match.groups())) if match else ""


def split_document_key(key: str) -> tuple[str, int]:
    """Return the name and part of a `Document.id`, or of an OntoNotes key such as `bc/cnn/00/cnn_0000_3`.

    Other suffixes such as `_3` stay in the name: `story_1` and `story_2` need not be parts of one text.
    """
    match = _ONTONOTES_KEY_PATTERN.fullmatch(key) or _DOCUMENT_ID_PATTERN.fullmatch(key)
    return (match["name"], int(match["part"])) if match else (key, 0)


def is_ontonotes(name: str) -> bool:
    return re.fullmatch(_ONTONOTES_NAME, name) is not None
