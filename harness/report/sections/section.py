"""Define a report section as plain text, which each output format lays out in its own way."""

from collections.abc import Sequence
from typing import NamedTuple


class Section(NamedTuple):
    """A titled table without corpus text. A section without rows is omitted."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    caption: str = ""
    text_column_count: int = 1
    """Number of leading columns with text; the remaining columns are numeric."""

    @property
    def titled_caption(self) -> str:
        return f"{self.title}. {self.caption}".strip() if self.title else self.caption
