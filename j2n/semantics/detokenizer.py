"""Conversion of tokens to running text."""

import re
from collections.abc import Iterable

_EXTRA_SPACE_PATTERN = re.compile(
    r" (?=[,.;:?!%)\]]|['’](?:s|re|ve|ll|d|m)?(?: |$)|n['’]t\b)|(?<=[(\[$]) | (?=- )|(?<= -) "
)


def detokenize(words: Iterable[str]) -> str:
    """Join tokens with the spacing of ordinary prose, on which the encoders were trained."""
    return _EXTRA_SPACE_PATTERN.sub("", " ".join(words).replace("`` ", '"').replace(" ''", '"'))
