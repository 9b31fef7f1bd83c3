"""The columns, comments and MISC attributes of CoNLL-U."""

from collections.abc import Sequence

COLUMN_NAMES = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
ID, FORM, LEMMA, UPOS, XPOS, FEATS, HEAD, DEPREL, DEPS, MISC = range(len(COLUMN_NAMES))


def count_comments(lines: Sequence[str]) -> int:
    """Return the number of comment lines at the start of a sentence's `lines`."""
    for index, line in enumerate(lines):
        if not line.startswith(("#", "\ufeff#")):
            return index
    return len(lines)


def parse_comment(line: str) -> tuple[str, str]:
    """Return the name and value of `# name = value`. Without `=`, the value is empty."""
    name, _, value = line.partition("#")[2].partition("=")
    return " ".join(name.split()), value.strip(" \t")


def get_attribute(misc: str, name: str) -> str:
    """Return the value of the attribute `name` in a MISC cell, or an empty string."""
    return f"|{misc}".partition(f"|{name}=")[2].partition("|")[0]
