"""Classify English mentions as pronouns, names or common nouns from the key's words alone.

No tag, tree or response is used, so a span has one type in every arm and in every corpus format.
"""

from enum import StrEnum

from conll2011.document import Document, Span, get_sentence_offsets
from conll2011.mentions import is_zero


class MentionType(StrEnum):
    PRONOUN = "pronoun"
    NAME = "name"
    COMMON_NOUN = "common-noun"


PRONOUNS = frozenset(
    """i me my mine myself we us our ours ourselves 's you your yours yourself yourselves ya y'all
    thou thee thy thine thyself ye he him his himself she her hers herself it its itself
    they them their theirs themselves themself 'em em oneself this that these those
    who whom whose which""".split()  # noqa: SIM905
)

_POSTMODIFIER_STARTS = frozenset(
    """, ( -lrb- : ; -- — of in on at for from with without to by about between among under over near like
    who whom whose which that where when""".split()  # noqa: SIM905
)


class MentionClassifier:
    """Classifies the spans of one document."""

    def __init__(self, document: Document) -> None:
        self._words = document.words
        self._lower_case_words = {word for word in self._words if word.islower()}
        # The first word of each sentence, after any opening punctuation.
        self._initial_indices = {
            offset + next((index for index, word in enumerate(sentence.words) if word[:1].isalpha()), 0)
            for offset, sentence in zip(
                get_sentence_offsets(document.sentences), document.sentences, strict=False
            )
        }

    def classify_mention(self, span: Span) -> MentionType:
        if is_zero(span):
            return MentionType.PRONOUN
        first, last = span
        word = self._words[first]
        is_acronym = len(word) > 1 and word.isupper()
        if first == last and word.lower().replace("’", "'") in PRONOUNS and not is_acronym:
            return MentionType.PRONOUN
        head_index = self._find_head_index(first, last)
        head = self._words[head_index]
        # At the start of a sentence, a capital is evidence only if the word is never in lower case.
        is_ambiguous = head_index in self._initial_indices and head.lower() in self._lower_case_words
        return MentionType.NAME if head[:1].isupper() and not is_ambiguous else MentionType.COMMON_NOUN

    def _find_head_index(self, first: int, last: int) -> int:
        """Return the index of the last word before any postmodifier."""
        head_index = first
        for index in range(first + 1, last + 1):
            word = self._words[index]
            if word.lower() in _POSTMODIFIER_STARTS:
                break
            if word[:1].isalpha():
                head_index = index
        return head_index
