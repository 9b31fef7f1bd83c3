"""Define a view: a filterable list of cards, each with the items of one arm in one document."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from conll2011.document import Span

Text = Sequence[str | Span]
"""A sentence in parts. The strings contain no corpus words: the page quotes each span from the document."""

Detail = tuple[str, Text]
"""A further line of an item, with its heading, which may be empty."""

Label = tuple[str, str]
"""A facet and one of its labels, such as `("reading", "people")`."""

_MAX_LISTED_SPANS = 3


class Item(NamedTuple):
    """One change, error, target or edit. Only `excerpts` may contain corpus words."""

    mention: Span
    outcomes: tuple[str, ...]
    """Keys of `View.outcomes`."""
    remark: Text
    """Predicate of a sentence whose subject is the mention."""
    labels: tuple[Label, ...] = ()
    causes: Sequence[int] = ()
    """Retagged tokens that probably caused the item, most probable first."""
    details: Sequence[Detail] = ()
    excerpts: Sequence[tuple[str, str]] = ()
    """Corpus text that the document does not contain, each with its heading."""

    @property
    def spans(self) -> list[Span]:
        return [self.mention, *(part for part in self.remark if not isinstance(part, str))]


class Card(NamedTuple):
    arm: int
    document: int
    items: Sequence[Item]
    """In the order in which the card quotes them. Cards that share this object are stored once."""
    effect: float | None = None
    """Effect of this document on the corpus's CoNLL F1."""


class View(NamedTuple):
    name: str
    title: str
    noun: str
    """Singular name of an item."""
    caption: str
    outcomes: Mapping[str, str]
    """Display name of each outcome."""
    arms: Sequence[int]
    """Indices of the arms that can have cards. A view without arms is omitted."""
    cards: Sequence[Card]
    empty_message: str = ""
    shows_baseline: bool = True
    """True if a passage has a column for the arm's baseline."""


def list_spans(spans: Sequence[Span], origin: Span) -> Iterator[str | Span]:
    """Yield the parts of an enumeration of `spans`, limited to those nearest to `origin`."""
    nearest = sorted(spans, key=lambda span: abs(span[0] - origin[0]))[:_MAX_LISTED_SPANS]
    for index, span in enumerate(sorted(nearest)):
        if index:
            yield ", "
        yield span
    if omitted_count := len(spans) - len(nearest):
        yield f" and {omitted_count:,} more"
