"""Split prose into sentences. It streams, so memory use does not grow with the length of the text."""

import re
from collections.abc import Iterable, Iterator

from conll2011.document import Sentence
from j2n.grammar.words import parse_word_set
from j2n.text.sentences import LocatedSentence, iter_lines
from j2n.text.tokens import find_tokens

MAX_SENTENCE_LENGTH = 1000
"""A sentence is split at this many tokens, to bound memory use."""

_LIST_ITEM_PATTERN = re.compile(r"\s*+(?:[-*•]|#+|\d{1,2}[.)])\s")
_LONG_LOWERCASE_WORD_PATTERN = re.compile(r"\b[a-z]{5}")
_TERMINATORS = frozenset(".?!…")
_CLOSING_MARKS = frozenset({*"\"'”’»)]}", "''"})
_CONTINUATION_MARKS = frozenset(",;:")
_SENTENCE_STARTERS = parse_word_set(
    """The A An This That These Those He She It We They You His Her Its Our Their My There But And Yet
    However In If When Then What Why How Many Most Some"""
)
"""Words that, capitalized, start a sentence even without a preceding terminator."""


def split_prose(chunks: Iterable[str], name: str) -> Iterator[LocatedSentence]:
    """Yield the sentences of English text, whose lines may be paragraphs or hard-wrapped."""
    builder = _SentenceBuilder(name)
    previous_line = ""
    for line_number, (offset, line) in enumerate(iter_lines(chunks), 1):
        is_whole_sentence = builder.line == line_number - 1 and builder.starts_line
        if (
            line.isspace()
            or _LIST_ITEM_PATTERN.match(line)
            or (is_whole_sentence and _is_heading(previous_line, line))
        ):
            yield from builder.finish_sentence()
        end = None
        for token in find_tokens(line):
            word, start = token[0], token.start()
            starts_line = end is None
            is_joined = not starts_line and not line[end:start].strip("_*")
            if builder.is_boundary_before(word, is_joined, starts_line):
                yield from builder.finish_sentence()
            builder.add_token(word, offset + start, line_number, is_joined, starts_line)
            end = token.end()
        previous_line = line
    yield from builder.finish_sentence()


def _is_heading(line: str, next_line: str) -> bool:
    """Return True for a Markdown heading, or a line in upper or title case before a new sentence."""
    if line.lstrip().startswith("#"):
        return True
    last = line.split()[-1]
    return (
        last[0].isupper()
        and last[-1].isalpha()
        and not _LONG_LOWERCASE_WORD_PATTERN.search(line)
        and not next_line.lstrip()[0].islower()
        and not (line.isupper() and next_line.isupper())
    )


class _SentenceBuilder:
    """Accumulates the tokens of the current sentence."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.index = self.line = 0
        self.starts_line = False
        self.words: list[str] = []
        self.starts: list[int] = []
        self.joined: list[int] = []
        self.is_terminated = False
        """True after a terminator, and after any closing quotes or brackets that follow it."""

    def is_boundary_before(self, word: str, is_joined: bool, starts_line: bool) -> bool:
        if len(self.words) >= MAX_SENTENCE_LENGTH:
            return True
        if self.is_terminated:
            if word in _CONTINUATION_MARKS or (is_joined and not word.istitle()):
                return False
            # Lower case continues the sentence after "Why?" or an abbreviation, unless it began lowercase.
            return not word[0].islower() or self.words[0][0].islower()
        return (
            word in _SENTENCE_STARTERS and bool(self.words) and (starts_line or self.words[-1].endswith("."))
        )

    def add_token(self, word: str, start: int, line: int, is_joined: bool, starts_line: bool) -> None:
        if not self.words:
            self.line, self.starts_line = line, starts_line
        elif is_joined:
            self.joined.append(len(self.words) - 1)
        self.words.append(word)
        self.starts.append(start)
        self.is_terminated = word[0] in _TERMINATORS or (self.is_terminated and word in _CLOSING_MARKS)

    def finish_sentence(self) -> Iterator[LocatedSentence]:
        if self.words:
            sentence = Sentence(tuple(self.words))
            yield LocatedSentence(
                sentence, self.name, self.index, self.line, tuple(self.starts), frozenset(self.joined)
            )
            self.index += 1
        self.words, self.starts, self.joined = [], [], []
        self.is_terminated = self.starts_line = False
