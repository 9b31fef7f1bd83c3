"""The tokenizer of a pretrained encoder, without the slow import of transformers."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, chain
from pathlib import Path

from tokenizers import Tokenizer

from conll2011.errors import InputError
from j2n.models.checkpoint import convert_loading_errors

SubwordIds = tuple[int, ...]

MAX_SUBWORDS_PER_WORD = 6
"""A word's vector is that of its first subword, so the tail of a URL only costs time."""


class SubwordTokenizer:
    def __init__(self, directory: Path) -> None:
        self._tokenizer = _load_tokenizer(directory)
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        # Corpus text such as "[SEP]" or "<mask>" must stay text.
        self._tokenizer.encode_special_tokens = True
        delimiters: list[int] = self._tokenizer.encode("").ids
        if len(delimiters) != 2:
            raise InputError("not an encoder like BERT: it lacks a start or end token", directory)
        self.start_id, self.end_id = delimiters
        self.tokenize_word = lru_cache(maxsize=1 << 16)(self._tokenize_word)

    def get_token_id(self, token: str) -> int:
        """Return the id of a vocabulary entry, such as `<mask>`."""
        token_id: int | None = self._tokenizer.token_to_id(token)
        if token_id is None:
            raise KeyError(token)
        return token_id

    def tokenize_text(self, text: str) -> SubwordIds:
        """Return the subwords of `text`, without the start and end tokens."""
        return tuple(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def tokenize_sentence(self, words: Sequence[str]) -> tuple[SubwordIds, list[int]]:
        """Return the subwords with the start and end tokens, and the index of each word's first one."""
        subwords = list(map(self.tokenize_word, words))
        starts = list(accumulate(map(len, subwords), initial=1))[:-1]
        return (self.start_id, *chain.from_iterable(subwords), self.end_id), starts

    def _tokenize_word(self, word: str) -> SubwordIds:
        # The space marks a word's start for RoBERTa. BERT drops invisible words, which still need a vector.
        subwords = self.tokenize_text(f" {word[:100]}") or self.tokenize_text("\N{SNOWMAN}")
        return subwords[:MAX_SUBWORDS_PER_WORD]


def _load_tokenizer(directory: Path) -> Tokenizer:
    path = directory / "tokenizer.json"
    if not path.is_file():
        from transformers import AutoTokenizer

        with convert_loading_errors(directory):
            tokenizer: Tokenizer = AutoTokenizer.from_pretrained(directory).backend_tokenizer
        return tokenizer
    try:
        return Tokenizer.from_file(str(path))
    except Exception as error:
        # The library raises no more specific type.
        raise InputError(f"cannot load the tokenizer: {error}", path) from error
