"""Faults that show only on some of the Python versions that we support."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_no_pattern_repeats_a_group_possessively():
    """Python 3.11.2, which Debian 12 ships, lets such a group swallow the character that ended it."""
    files = [
        file
        for package in ("conll2011", "corenlp", "harness", "j2n")
        for file in (ROOT / package).rglob("*.py")
    ]
    assert files
    assert [file for file in files if re.search(r"(?<!\\)\)[*+?]\+", file.read_text(encoding="utf-8"))] == []
