"""Constituency trees: Penn Treebank brackets, and CoNLL's parse bits such as `(TOP(S(NP*`."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

from conll2011.columns import BracketError
from conll2011.document import Sentence

_ESCAPES = {"(": "-LRB-", ")": "-RRB-", "[": "-LSB-", "]": "-RSB-", "{": "-LCB-", "}": "-RCB-"}
_ESCAPE = str.maketrans(_ESCAPES)
_UNESCAPES = {name: bracket for bracket, name in _ESCAPES.items()}
_ESCAPED = re.compile("|".join(_UNESCAPES))

_BIT = re.compile(r"(?:\([^()*\s]+)*\*\)*")
_LABEL = re.compile(r"\(([^()*]+)")
_NODE = re.compile(r"\(\s*+([^()\s]++)\s++([^()]++)\)|\(\s*+([^()\s]*+)|(\))|\S+", re.ASCII)
_FUNCTION_TAGS = re.compile(r"(?<=.)[-=].*")


def escape_brackets(word: str) -> str:
    """Escape brackets as the Penn Treebank does, inside words too: `:)` becomes `:-RRB-`."""
    return word.translate(_ESCAPE)


def unescape_brackets(word: str) -> str:
    return _ESCAPED.sub(lambda match: _UNESCAPES[match[0]], word)


def format_tree(sentence: Sentence) -> str:
    """Return the sentence's tree on one line. Spaces in words become no-break spaces, as in CoreNLP."""
    if sentence.parse is None or sentence.tags is None:
        raise ValueError("sentence.parse or sentence.tags is None; a tree needs both")
    return "".join(
        bit.replace("(", " (").replace(
            "*", f" ({escape_brackets(tag)} {escape_brackets(word).replace(' ', chr(0xA0))})"
        )
        for bit, tag, word in zip(sentence.parse, sentence.tags, sentence.words, strict=True)
    ).lstrip()


def read_tree(text: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Return the parse bits and the words of one Penn tree, or raise ValueError.

    The root is named TOP. Function tags, traces and phrases that contain only traces are dropped.
    """
    bits: list[str] = []
    words: list[str] = []
    pending_openings: list[str] = []
    level = 0
    for match in _NODE.finditer(text):
        tag, word, label, close = match.groups()
        if not level and (bits or label is None):
            raise ValueError(f"{match[0][:40]!r} is outside the tree")
        if tag is not None:
            if tag != "-NONE-":
                bits.append("".join(pending_openings) + "*")
                words.append(word.strip(" \t\n"))
                pending_openings.clear()
        elif label is not None:
            level += 1
            pending_openings.append(
                "(TOP" if level == 1 and label in ("", "ROOT") else _format_opening(label)
            )
        elif close:
            level -= 1
            if pending_openings:
                pending_openings.pop()
            else:
                bits[-1] += ")"
        else:
            raise ValueError(f"{match[0][:40]!r} in the tree has no tag")
    if level or not bits:
        raise ValueError("the tree is not closed" if level else "the tree has no words")
    if not bits[0].startswith(("(TOP(", "(TOP*")):
        bits[0] = "(TOP" + bits[0]
        bits[-1] += ")"
    return tuple(bits), tuple(words)


@lru_cache(maxsize=1 << 10)
def _format_opening(label: str) -> str:
    return "(" + (_FUNCTION_TAGS.sub("", label).replace("*", "") or "X")


def read_parse_bits(text: str) -> tuple[str, ...]:
    """Return the parse bits of one Penn tree, as `read_tree` gives them."""
    return read_tree(text)[0]


def flatten_labels(parse: tuple[str, ...]) -> tuple[str, ...]:
    """Replace every phrase label but TOP and S with X, as the J2N paper's experiment did."""
    return tuple(map(_flatten_bit, parse))


@lru_cache(maxsize=1 << 14)
def _flatten_bit(bit: str) -> str:
    return _LABEL.sub(lambda match: match[0] if match[1] in ("TOP", "S") else "(X", bit)


def get_depth(parse: tuple[str, ...]) -> int:
    """Return the greatest number of phrases above any word, TOP included."""
    levels = accumulate(map(_get_depth_change, parse))
    return max((level + bit.count(")") for level, bit in zip(levels, parse, strict=True)), default=0)


@lru_cache(maxsize=1 << 14)
def _get_depth_change(bit: str) -> int:
    if not _BIT.fullmatch(bit):
        raise ValueError(bit)
    return bit.count("(") - bit.count(")")


def check_parse(parse: Sequence[str]) -> None:
    """Raise BracketError unless the bits make one tree over all the words."""
    try:
        levels = list(accumulate(map(_get_depth_change, parse)))
    except ValueError as error:
        bit = error.args[0]
        raise BracketError(f"{bit[:60]!r} is not a parse bit such as (NP* or *)", parse.index(bit)) from None
    end = levels.pop()
    if levels and min(levels) <= 0:
        token = next(token for token, level in enumerate(levels) if level <= 0)
        raise BracketError("the tree does not match its words: it ends before the sentence does", token)
    if end:
        problem = f"leaves {end} bracket(s) open" if end > 0 else f"closes {-end} bracket(s) too many"
        raise BracketError(f"the tree does not match its words: it {problem}", len(levels))
