"""The coreference column, to and from chains.

`(1` opens a mention of chain 1, `1)` closes one, and `(1)` is a mention of one token. The rules are the
reference scorer's, so that the same file gives the same score:

1. A cell is read in three passes, whatever its written order: all `(n)`, all `(n`, all `n)`.
2. A close takes the latest open of its chain, so two mentions of one chain can nest but never cross.
3. Chains are ordered by first appearance under rule 1, and repeated spans are kept. Both decide how
   repeats are scored.
4. The `|` between brackets is optional, because OntoGUM has none.
5. Labels are compared as text: `01` is not `1`. They need not be digits, although the reference scorer
   silently drops those that are not.
6. A bare chain number on the inner tokens of a mention is ignored.
7. As in CRAFT's scorer, all spans labelled `1a` are the pieces of one discontinuous mention of chain 1.
8. Our own label `~1~` marks a mention of chain 1 that cuts a token. It equals no other mention.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from string import ascii_lowercase

from conll2011.columns import BracketError
from conll2011.document import Clustering, Span
from conll2011.mentions import Mention, create_mention, get_pieces

Bracket = tuple[str, bool, bool]
"""A chain's label, whether a mention starts here, and whether one ends here. A bare number does neither."""

BLANK = frozenset({"-", "_", ""})
"""The spellings of an empty cell."""

_BRACKET_PATTERN = re.compile(r"(\([^()|*\s]+\)?|[^()|*\s]+\)|\d+[a-z]*(?=[(|]|\Z))|\||(.+)", re.DOTALL)
"""Captures a bracket, or the invalid remainder of a cell."""
_CRAFT_LABEL_PATTERN = re.compile(r"(?P<chain>\d+)(?P<mention>[A-Za-z]*)")
_CUT_LABEL_PATTERN = re.compile(r"~(?P<chain>\d+)~")


@lru_cache(maxsize=1 << 16)
def parse_cell(cell: str) -> tuple[Bracket, ...]:
    """Return the brackets of a coreference cell in the order of rule 1, or raise ValueError."""
    if cell in BLANK:
        return ()
    matches = _BRACKET_PATTERN.findall(cell)
    brackets = [(text.strip("()"), text[0] == "(", text[-1] == ")") for text, _ in matches if text]
    if not brackets or matches[-1][1]:
        raise ValueError(
            f"{cell[:60]!r} in the last column is not a coreference cell such as -, (1) or (2|3)"
        )
    if len(brackets) > 1:
        brackets.sort(key=_get_pass_index)
    return tuple(brackets)


def _get_pass_index(bracket: Bracket) -> int:
    _, opens, closes = bracket
    if opens:
        return 0 if closes else 1
    return 3 if closes else 2


def is_coreference_cell(text: str) -> bool:
    """Return whether `text` is blank or has brackets. A bare number alone could as well be a word."""
    try:
        brackets = parse_cell(text)
    except ValueError:
        return False
    return not brackets or any(opens or closes for _, opens, closes in brackets)


def read_chains(cells: Sequence[str]) -> Clustering:
    """Return the chains in a document's column, which has one cell for each token."""
    spans: defaultdict[str, list[Span]] = defaultdict(list)
    open_starts: defaultdict[str, list[int]] = defaultdict(list)
    for token, cell in enumerate(cells):
        # Most cells are "-", and comparing a string is faster than a set lookup.
        if cell == "-" or cell in BLANK:
            continue
        try:
            brackets = parse_cell(cell)
        except ValueError as error:
            raise BracketError(str(error), token) from None
        for label, opens, closes in brackets:
            if opens:
                chain = spans[label]  # Also fixes the chain's position in the result.
                if closes:
                    chain.append((token, token))
                else:
                    open_starts[label].append(token)
            elif not (starts := open_starts[label]):
                if closes:
                    raise BracketError(f"'{label})' closes a mention that was never opened", token)
                raise BracketError(
                    f"{label[:60]!r} in the last column is not a coreference cell: it has no bracket, "
                    "and no mention of that chain is open",
                    token,
                )
            elif closes:
                spans[label].append((starts.pop(), token))
    if unclosed := [(starts[0], label) for label, starts in open_starts.items() if starts]:
        token, label = min(unclosed)
        raise BracketError(f"'({label}' opens a mention that is never closed", token)
    return tuple(map(tuple, map(sorted, _merge_craft_pieces(spans).values())))


def _merge_craft_pieces(spans: dict[str, list[Span]]) -> dict[str, list[Span]]:
    """Apply rules 7 and 8, unless a label that is no number shows that the file names its chains freely."""
    if "".join(spans).isdecimal():
        return spans
    chains: dict[str, list[Span]] = {}
    for label, label_spans in spans.items():
        if match := _CUT_LABEL_PATTERN.fullmatch(label):
            cut_mentions = [
                create_mention([span], variant=(label, index)) for index, span in enumerate(label_spans)
            ]
            chains.setdefault(match["chain"], []).extend(cut_mentions)
            continue
        if not (match := _CRAFT_LABEL_PATTERN.fullmatch(label)):
            return spans
        mentions = [create_mention(label_spans)] if match["mention"] else label_spans
        chains.setdefault(match["chain"], []).extend(mentions)
    return chains


def write_chains(chains: Clustering, length: int) -> list[str]:
    """Return the coreference column of a document of `length` tokens. Chains are numbered from 0.

    A discontinuous mention is written by rule 7. Empty nodes are omitted.
    """
    opens: list[tuple[int, str]] = []
    singles: list[tuple[int, str]] = []
    closes: list[tuple[int, str]] = []
    for number, chain in enumerate(chains):
        discontinuous_count = 0
        for mention in chain:
            pieces, label = get_pieces(mention), str(number)
            if len(pieces) > 1:
                label += _format_letters(discontinuous_count)
                discontinuous_count += 1
            elif isinstance(mention, Mention) and mention.variant is not None:
                label = f"~{label}~"
            for first, last in pieces:
                if not 0 <= first <= last < length:
                    raise ValueError(f"mention {first}-{last} lies outside a document of {length} tokens")
                if first == last:
                    singles.append((first, f"({label})"))
                else:
                    opens.append((first, f"({label}"))
                    closes.append((last, f"{label})"))
    # In this order, tools that read a cell from left to right find the same mentions.
    brackets_by_token: dict[int, list[str]] = {}
    for token, bracket in opens + singles + closes:
        brackets_by_token.setdefault(token, []).append(bracket)
    cells = ["-"] * length
    for token, brackets in brackets_by_token.items():
        cells[token] = "|".join(brackets)
    return cells


def _format_letters(index: int) -> str:
    """Return `a` to `z` for 0 to 25, then `aa`, `ab` and so on."""
    quotient, remainder = divmod(index, len(ascii_lowercase))
    return (_format_letters(quotient - 1) if quotient else "") + ascii_lowercase[remainder]


def normalize_crossing_mentions(chains: Clustering) -> Clustering:
    """Return the chains as a CoNLL file would hold them: crossing mentions of one chain become nested."""
    length = max((last + 1 for chain in chains for _, last in chain), default=0)
    return read_chains(write_chains(chains, length))


def has_crossing_mentions(chains: Clustering) -> bool:
    """Return whether two contiguous mentions of one chain share a token, and neither contains the other."""
    for chain in chains:
        contiguous = [mention for mention in chain if len(get_pieces(mention)) == 1]
        enclosing_ends: list[int] = []
        for first, last in sorted(contiguous, key=lambda span: (span[0], -span[1])):
            while enclosing_ends and enclosing_ends[-1] < first:
                enclosing_ends.pop()
            if enclosing_ends and enclosing_ends[-1] < last:
                return True
            enclosing_ends.append(last)
    return False
