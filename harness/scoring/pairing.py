"""Put a response's documents into the order and the tokens of the key, or refuse the response.

The reference scorer pairs documents by their exact header and checks nothing else, so it gives a plausible
but wrong score to a response that is incomplete or shifted by a token.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from conll2011.corpus.listing import find_splits
from conll2011.document import Document
from conll2011.errors import UserError
from conll2011.formats.retokenization import align_to_key, normalize_word
from conll2011.formats.scorch import attach_sentences
from harness.scoring.document_matching import DocumentMatcher, have_different_words
from harness.scoring.examples import format_document_examples, format_examples, format_location

_MIN_REFUSED_CUT_COUNT = 10
"""If this many mentions and over half of all cut a token, the offsets do not refer to this text."""


class PairedResponse(NamedTuple):
    documents: list[Document]
    """For each document of the key, that document with the response's chains and origin."""
    warnings: list[str]


def assign_to_responses(
    option: str, values: str | Sequence[str | None] | None, names: Collection[str]
) -> dict[str, str | None]:
    """Return the value of `option` by response name, given one value for all or one for each."""
    value_list = [values] if values is None or isinstance(values, str) else list(values)
    if len(value_list) == 1:
        return dict.fromkeys(names, value_list[0])
    if len(value_list) != len(names):
        raise UserError(
            f"{option} has {len(value_list)} values; expected one, or one for each of the "
            f"{len(names)} response(s)"
        )
    return dict(zip(names, value_list, strict=True))


def pair_documents(
    key: Sequence[Document], response: Sequence[Document], name: str, *, retokenize: bool = False
) -> PairedResponse:
    """Pair `response` with `key`, or raise UserError if its score would be meaningless.

    With `retokenize`, a document that splits the key's text into other tokens is aligned by characters.
    """
    matcher = DocumentMatcher(key, response)
    if not matcher.response_indices:
        raise UserError(
            f"{name} has none of the key's documents, by name or by text. The key has:"
            f"{format_document_examples(key)}\nand the response:{format_document_examples(response)}"
        )
    paired = {
        index: attach_sentences(response[response_index], key[index].sentences)
        for index, response_index in sorted(matcher.response_indices.items())
    }
    warnings = list(_check_coverage(key, response, matcher, name))
    if retokenize:
        warnings += _retokenize_documents(key, paired, name)
    _check_lengths([(key[index], document) for index, document in paired.items()])
    warnings += _check_words(key, paired, name)
    documents = [
        replace(document, chains=paired[index].chains, origin=paired[index].origin)
        if index in paired
        else replace(document, chains=())
        for index, document in enumerate(key)
    ]
    return PairedResponse(documents, warnings)


def copy_missing_words(key: Sequence[Document], response: Sequence[Document]) -> tuple[Document, ...]:
    """Return `key` with the words of `response` where it has none, as in scorch's JSON."""
    indices = DocumentMatcher(key, response).response_indices
    return tuple(
        attach_sentences(document, response[indices[index]].sentences) if index in indices else document
        for index, document in enumerate(key)
    )


def _check_coverage(
    key: Sequence[Document], response: Sequence[Document], matcher: DocumentMatcher, name: str
) -> Iterator[str]:
    indices = matcher.response_indices
    if pairs := [f"{response[indices[index]].id} with {key[index].id}" for index in matcher.unnamed_indices]:
        examples = format_examples(pairs)
        yield f"paired {len(pairs)} document(s) of {name} although their names differ:{examples}"
    if missing := [document for index, document in enumerate(key) if index not in indices]:
        _check_splits([key[index] for index in indices], missing, name)
        yield (
            f"{name} lacks {len(missing)} of the key's {len(key)} documents, which score as empty:"
            f"{format_document_examples(missing)}"
        )
    used_indices = set(indices.values())
    if extra := [document for index, document in enumerate(response) if index not in used_indices]:
        yield (
            f"{name} has {len(extra)} document(s) that the key lacks, which are not scored:"
            f"{format_document_examples(extra)}"
        )


def _check_splits(paired: Sequence[Document], missing: Sequence[Document], name: str) -> None:
    """Refuse a response that is complete for some splits of the key, and has nothing of the others."""
    paired_splits, missing_splits = (
        find_splits(document.origin.path if document.origin else "" for document in documents)
        for documents in (paired, missing)
    )
    if None not in paired_splits | missing_splits and paired_splits.isdisjoint(missing_splits):
        options = " ".join(sorted(f"--split {split}" for split in paired_splits))
        raise UserError(
            f"{name} has no document of the key's {' or '.join(sorted(map(str, missing_splits)))} split, "
            f"whose {len(missing):,} document(s) would score as empty; give {options}"
        )


def _retokenize_documents(key: Sequence[Document], paired: dict[int, Document], name: str) -> list[str]:
    """Replace each document of `paired` that has other tokens than the key, and return the warnings."""
    cut_counts = {}
    for index, document in paired.items():
        if have_different_words(key[index], document) and (alignment := align_to_key(key[index], document)):
            paired[index] = alignment.document
            if alignment.cut_mention_count:
                cut_counts[index] = alignment.cut_mention_count
    if not cut_counts:
        return []
    examples = [f"{format_location(paired[index])}: {count}" for index, count in cut_counts.items()]
    cut_count = sum(cut_counts.values())
    mention_count = sum(len(chain) for document in paired.values() for chain in document.chains)
    if cut_count >= _MIN_REFUSED_CUT_COUNT and 2 * cut_count > mention_count:
        raise UserError(
            f"{cut_count:,} of the {mention_count:,} mentions of {name} cut a token of the key; expected "
            f"character offsets into 'text', or token offsets into a list of words:"
            f"{format_examples(examples)}"
        )
    return [
        f"{cut_count:,} mention(s) of {name} cut a token of the key, and count as wrong:"
        f"{format_examples(examples)}"
    ]


def _check_lengths(pairs: Iterable[tuple[Document, Document]]) -> None:
    unequal_pairs = [(key, response) for key, response in pairs if key.length != response.length]
    if not unequal_pairs:
        return
    key, response = unequal_pairs[0]
    problem = (
        f"{response.origin}: document {response.id} has {response.length:,} tokens, and {key.length:,} in "
        f"the key ({key.origin}), so their mentions cannot be compared"
    )
    if difference := _describe_first_difference(key, response):
        problem += f"; {difference}"
    if len(unequal_pairs) > 1:
        problem += f"; the length of {len(unequal_pairs) - 1} more document(s) differs too"
    raise UserError(problem)


def _check_words(key: Sequence[Document], paired: Mapping[int, Document], name: str) -> Iterator[str]:
    differences = [
        f"{format_location(document)}: {difference}"
        for index, document in paired.items()
        if (difference := _describe_first_difference(key[index], document))
    ]
    if differences:
        yield (
            f"the words of {len(differences)} document(s) in {name} are not all the key's. "
            f"Mentions are still compared by position:{format_examples(differences)}"
        )


def _describe_first_difference(key: Document, response: Document) -> str | None:
    if have_different_words(key, response):
        for number, (key_word, word) in enumerate(zip(key.words, response.words, strict=False), 1):
            if key_word != word and normalize_word(key_word) != normalize_word(word):
                return f"token {number} is {key_word!r} in the key and {word!r} in the response"
    return None
