"""Tables of foreign adjectives and their English candidates."""

import csv
import re
from pathlib import Path
from unicodedata import normalize

from conll2011.errors import InputError
from conll2011.support.files import StrPath, format_path, open_text

ITALIAN = Path(__file__).parent / "italian.txt"

WORD = re.compile(r"[^\W\d_]+(?:[-'’][^\W\d_]+)*")
_SEPARATORS = re.compile(r"[\s,;|]+")
_HEADER_WORDS = frozenset(
    """adjective adjectives candidate candidates english en equivalent equivalents gloss meaning meanings
    target translation translations""".split()  # noqa: SIM905
)
"""Words that name a column of candidates."""


def split_words(text: str) -> tuple[str, ...]:
    """Return the distinct lower-case words of a list such as `tall|high` or `tall, high`."""
    return tuple(dict.fromkeys(filter(None, _SEPARATORS.split(normalize("NFC", text).lower()))))


def read_translations(path: StrPath = ITALIAN) -> dict[str, tuple[str, ...]]:
    """Read lines such as `alto alta: high tall`, or spreadsheet rows with the forms in the first cell.

    A header, such as `Italian,English`, is skipped. `inglese: English` is an entry, because of its colon.
    """
    table: dict[str, tuple[str, ...]] = {}
    for number, line in enumerate(open_text(path), 1):
        entry = line.partition("#")[0].strip()
        if not split_words(entry.replace('"', " ")):
            continue
        # Without a colon, the first cell of a spreadsheet row ends at a tab, semicolon or comma.
        separator = next((character for character in ":\t;," if character in entry), ":")
        first_cell, *cells = (
            entry.split(":", 1) if separator == ":" else next(csv.reader([entry], delimiter=separator))
        )
        forms, candidates = (split_words(text.replace('"', " ")) for text in (first_cell, " ".join(cells)))
        if not table and _is_header(candidates, separator):
            continue
        if not forms or not candidates or not all(map(WORD.fullmatch, forms + candidates)):
            problem = (
                "expected an adjective, a colon and its candidates, as in `alto: high tall`, "
                f"got {entry!r:.60}; start a title or comment with #"
            )
            raise InputError(problem, format_path(path), number)
        for form in forms:
            table[form] = tuple(dict.fromkeys(table.get(form, ()) + candidates))
    return table


def _is_header(candidates: tuple[str, ...], separator: str) -> bool:
    words = set(re.findall(r"[^\W\d_]+", " ".join(candidates)))
    if separator == ":":
        words.discard("english")
    return not _HEADER_WORDS.isdisjoint(words)
