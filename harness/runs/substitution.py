"""Define the record of one noun phrase that `--substitute` replaced with a nominal adjective."""

from typing import NamedTuple

from conll2011.document import Span


class Substitution(NamedTuple):
    document: int
    """Index into `ComparisonData.key`."""
    sentence: int
    """Sentence index within the document."""
    span: Span
    """Document-wide token span of the new phrase, in the substituted text."""
    original_phrase: str
    original_sentence: str
    new_phrase: str
    adjective: str
    control_noun: str
    """Noun that replaces `adjective` in the control arm."""
    stratum: str
    is_coreferent: bool
    """True if the key links the phrase to another mention."""
    animacy_list: str
    """Name of the dcoref animacy list that contains `adjective`."""
