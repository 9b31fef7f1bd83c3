"""Find the document of a response that corresponds to each document of the key."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from operator import ne

from conll2011.corpus import is_masked
from conll2011.document import Document
from conll2011.formats.retokenization import compute_text_fingerprint, normalize_word

_MAX_DIFFERENT_WORD_SHARE = 0.02
"""Converters respell a few words. Minimal pairs such as WinoBias's differ in more."""


class DocumentMatcher:
    """Pairs documents by name, and the remaining ones by text."""

    def __init__(self, key: Sequence[Document], response: Sequence[Document]) -> None:
        self._key, self._response = key, response
        self.response_indices: dict[int, int] = {}
        """For each paired index into the key, the index into the response."""
        # A name can be a line number or derive from the file name, so equal text outranks an equal name.
        self._match_by(lambda document: [document.id], _have_same_words)
        self._match_by(_list_id_spellings, _have_same_words)
        self._match_by(_list_text_signatures)
        self._match_by(_list_text_fingerprints)
        self._match_by(lambda document: [document.id])
        self._match_by(_list_id_spellings)
        self._match_by(_list_text_fingerprints, allow_repeats=True)
        self._match_by(lambda document: [document.length] if has_words(document) else [], _are_nearly_equal)
        if (
            not self.response_indices
            and len(key) == len(response) == 1
            and _may_be_one_text(key[0], response[0])
        ):
            self.response_indices[0] = 0
        self.unnamed_indices = [
            index
            for index, response_index in self.response_indices.items()
            if key[index].id != response[response_index].id
            and _list_id_spellings(key[index]).isdisjoint(_list_id_spellings(response[response_index]))
        ]
        """The indices into the key that were not paired by name."""

    def _match_by(
        self,
        list_signatures: Callable[[Document], Iterable[Hashable]],
        is_compatible: Callable[[Document, Document], bool] = lambda key, response: True,
        *,
        allow_repeats: bool = False,
    ) -> None:
        """Pair the unpaired documents that share a signature which no other unpaired document has.

        With `allow_repeats`, a signature that both sides repeat equally often pairs its documents in order.
        """
        paired = self.response_indices
        if len(paired) == min(len(self._key), len(self._response)):
            return
        used_indices = set(paired.values())
        candidates: defaultdict[Hashable, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        for side, (documents, excluded) in enumerate([(self._key, paired), (self._response, used_indices)]):
            for index, document in enumerate(documents):
                for signature in () if index in excluded else list_signatures(document):
                    candidates[signature][side].append(index)
        for key_indices, response_indices in candidates.values():
            if len(key_indices) != len(response_indices) or (len(key_indices) > 1 and not allow_repeats):
                continue
            for key_index, response_index in zip(key_indices, response_indices, strict=True):
                is_free = key_index not in paired and response_index not in used_indices
                if is_free and is_compatible(self._key[key_index], self._response[response_index]):
                    paired[key_index] = response_index
                    used_indices.add(response_index)


def has_words(document: Document) -> bool:
    return bool(document.sentences) and not is_masked(document)


def _list_id_spellings(document: Document) -> set[str]:
    """Return the ways in which formats without parts put the part into the name."""
    name, part = document.name, document.part
    return {document.id, f"{name}_{part}", f"{name}_{part:03d}", f"{name}-{part}", f"{name}-{part:03d}"}


def have_different_words(key: Document, response: Document) -> bool:
    """Return whether both documents have words, and they are not identical."""
    # The first comparison is fast, and builds no sentences.
    return (
        key.sentences != response.sentences
        and has_words(key)
        and has_words(response)
        and key.words != response.words
    )


def _have_same_words(key: Document, response: Document) -> bool:
    return not have_different_words(key, response)


def _list_text_signatures(document: Document) -> list[str]:
    return [" ".join(map(normalize_word, document.words))] if has_words(document) else []


def _list_text_fingerprints(document: Document) -> list[str]:
    return [compute_text_fingerprint(document)] if has_words(document) else []


def _are_nearly_equal(key: Document, response: Document) -> bool:
    return sum(map(ne, key.words, response.words)) <= _MAX_DIFFERENT_WORD_SHARE * key.length


def _may_be_one_text(key: Document, response: Document) -> bool:
    """Return whether most words agree, or are not given. The token counts are compared later."""
    if not (has_words(key) and has_words(response)):
        return True
    key_words, response_words = set(key.words), set(response.words)
    return 2 * len(key_words & response_words) >= max(len(key_words), len(response_words))
