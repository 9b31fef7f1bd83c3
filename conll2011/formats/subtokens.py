"""Join the subtokens of BERT-based systems, whose `sentences` are segments with [CLS] and [SEP]."""

from itertools import groupby, pairwise

from conll2011.document import Clustering
from conll2011.formats.json_tokens import Tokens
from conll2011.formats.records import Record, get_integers

_SPECIAL_SUBTOKENS = frozenset({"[CLS]", "[SEP]", "<s>", "</s>"})


def join_subtokens(record: Record, subtokens: Tokens, chains: Clustering) -> tuple[Tokens, Clustering]:
    """Return the words that `subtoken_map` forms, and `chains` with word indices."""
    count = len(subtokens.words)
    word_indices = get_integers(record, "subtoken_map", count, "subtokens")
    if word_indices[0] or any(after - before not in (0, 1) for before, after in pairwise(word_indices)):
        raise ValueError("'subtoken_map' must count words from 0 without gaps")
    if record.get("sentence_map"):
        sentence_indices = get_integers(record, "sentence_map", count, "subtokens")
    else:
        lengths = subtokens.sentence_lengths
        sentence_indices = [index for index, length in enumerate(lengths) for _ in range(length)]

    words = [""] * (word_indices[-1] + 1)
    first_subtokens = [0] * len(words)
    for index, (subtoken, word_index) in enumerate(zip(subtokens.words, word_indices, strict=True)):
        is_word_start = not words[word_index]
        if is_word_start:
            first_subtokens[word_index] = index
        if subtoken not in _SPECIAL_SUBTOKENS:
            words[word_index] += subtoken.lstrip("▁Ġ") if is_word_start else subtoken.removeprefix("##")

    sentence_lengths = [len(list(run)) for _, run in groupby(first_subtokens, sentence_indices.__getitem__)]
    speakers = [subtokens.speakers[index] for index in first_subtokens] if subtokens.speakers else []
    word_chains = tuple(
        tuple(sorted((word_indices[first], word_indices[last]) for first, last in chain)) for chain in chains
    )
    return Tokens(words, sentence_lengths, speakers), word_chains
