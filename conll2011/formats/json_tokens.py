"""The words of a JSON record, with their sentence boundaries, speakers and tags."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate, chain, groupby, pairwise
from typing import NamedTuple

from conll2011.document import Clustering, Sentence
from conll2011.formats.records import Record, get_integers, get_string_rows, get_strings
from conll2011.formats.source import SourceFile

_SENTENCE_FINAL_WORDS = frozenset({".", "?", "!", "/.", "/?"})
_TOKEN_PATTERN = re.compile(r"-[LR][RSC]B-|``|''|(?<!\S)/[.?-](?!\S)|\w+|\S")
"""Words and single symbols. The Penn Treebank's and OntoNotes' escapes stay whole."""


class Tokens(NamedTuple):
    """Parallel lists over a whole document. `speakers` and `tags` are empty if absent."""

    words: list[str]
    sentence_lengths: list[int]
    speakers: Sequence[str] = ()
    tags: Sequence[str] = ()

    def build_sentences(self) -> tuple[Sentence, ...]:
        spellings = {name: "_".join(name.split()) or "-" for name in set(self.speakers)}
        has_speakers = not set(spellings.values()) <= {"-", "_"}
        speakers = tuple(map(spellings.__getitem__, self.speakers)) if has_speakers else ()
        words, tags = tuple(self.words), tuple(self.tags)
        return tuple(
            Sentence(words[start:end], tags[start:end] or None, speakers=speakers[start:end] or None)
            for start, end in pairwise(accumulate(filter(None, self.sentence_lengths), initial=0))
        )


def read_tokens(record: Record, words_field: str, source: SourceFile) -> Tokens:
    """Read a record whose `words_field` is a list of words, or of sentences."""
    if words_field == "sentences":
        rows = get_string_rows(record, words_field) or []
        words, sentence_lengths = list(chain(*rows)), list(map(len, rows))
    else:
        words = get_strings(record, words_field)
        sentence_lengths = _find_sentence_lengths(record, words_field, words, source)
    if source.chains_only:
        return Tokens(words, sentence_lengths)
    speakers_field = "speaker" if words_field == "cased_words" else "speakers"
    speakers, tags = _get_speakers(record, speakers_field), get_strings(record, "pos")
    for field, values in ((speakers_field, speakers), ("pos", tags)):
        if values and len(values) != len(words):
            raise ValueError(f"{field!r} must have one entry for each word of {words_field!r}")
    return Tokens(words, sentence_lengths, speakers, tags)


def _get_speakers(record: Record, field: str) -> list[str]:
    """Return one name for each token. A speaker may be a number, or null if it is unknown."""
    values = record.get(field)
    if isinstance(values, list):
        items = chain.from_iterable(value if isinstance(value, list) else [value] for value in values)
        values = ["-" if item is None else str(item) if type(item) is int else item for item in items]
    return get_strings({field: values}, field)


def _find_sentence_lengths(
    record: Record, words_field: str, words: list[str], source: SourceFile
) -> list[int]:
    if record.get("sent_id"):
        sentence_ids = get_integers(record, "sent_id", len(words), "words")
        return [len(list(run)) for _, run in groupby(sentence_ids)]
    for rows in (record[words_field], record.get("sentences")):
        if isinstance(rows, list) and all(isinstance(row, list) for row in rows):
            lengths = list(map(len, rows))
            if sum(lengths) == len(words):
                return lengths
    return _split_at_punctuation(words, source)


def _split_at_punctuation(words: list[str], source: SourceFile) -> list[int]:
    if not source.chains_only:
        source.log.add_note("{count} document(s) give no sentence boundaries, so sentences end at . ? and !")
    ends = [
        index
        for index, (word, next_word) in enumerate(pairwise(words), 1)
        if word in _SENTENCE_FINAL_WORDS and next_word not in _SENTENCE_FINAL_WORDS
    ]
    return [end - start for start, end in pairwise([0, *ends, len(words)])]


def tokenize_text(text: str, character_chains: Clustering, source: SourceFile) -> tuple[Tokens, Clustering]:
    """Split `text` so that every mention covers whole tokens, and return the chains with token indices."""
    mention_boundaries = sorted(
        {offset for first, last in chain(*character_chains) for offset in (first, last + 1)}
    )
    starts: list[int] = []
    words: list[str] = []
    for match in _TOKEN_PATTERN.finditer(text):
        low, high = (
            bisect_right(mention_boundaries, match.start()),
            bisect_left(mention_boundaries, match.end()),
        )
        for start, end in pairwise([match.start(), *mention_boundaries[low:high], match.end()]):
            starts.append(start)
            words.append(text[start:end])

    chains = []
    for character_spans in character_chains:
        spans = []
        for first, last in character_spans:
            first_token, last_token = bisect_left(starts, first), bisect_right(starts, last) - 1
            if first_token > last_token:
                raise ValueError(f"the mention at character {first} of 'text' is only white space")
            spans.append((first_token, last_token))
        chains.append(tuple(spans))
    if not source.chains_only:
        source.log.add_note("split the 'text' of {count} document(s) at spaces, punctuation and mentions")
    return Tokens(words, _split_at_punctuation(words, source)), tuple(chains)
