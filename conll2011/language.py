"""Checks that the tags of a document are Penn Treebank tags, and that its text is English."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

from conll2011.document import Document
from conll2011.errors import UserError
from conll2011.function_words import ENGLISH_FUNCTION_WORDS, FOREIGN_FUNCTION_WORDS

PENN_TAGS = frozenset(
    """CC CD DT EX FW IN JJ JJR JJS LS MD NN NNS NNP NNPS PDT POS PRP PRP$ RB RBR RBS RP SYM TO UH
    VB VBD VBG VBN VBP VBZ WDT WP WP$ WRB . , : `` '' $ # -LRB- -RRB-
    ADD AFX GW HYPH NFP XX -LSB- -RSB- -LCB- -RCB- -NONE- ( ) " _SP""".split()  # noqa: SIM905
)
"""The Penn Treebank's tags, with the additions of OntoNotes, the English Web Treebank and spaCy."""

_MIN_WORDS_FOR_ENGLISH_SHARE = 100
_MIN_ENGLISH_SHARE = 0.04
"""No document of 100 words in GUM, EWT or LitBank has under 19% function words."""
_MIN_FOREIGN_SHARE = 0.1
_MIN_DISTINCT_FOREIGN_WORDS = 3
"""A name such as "de la Cruz" has two."""


def find_non_penn_tags(document: Document) -> list[str]:
    """Return the distinct tags of `document` that are not Penn tags, most frequent first."""
    counts: Counter[str] = Counter()
    for sentence in document.sentences:
        if sentence.tags and not PENN_TAGS.issuperset(sentence.tags):
            counts.update(tag for tag in sentence.tags if tag not in PENN_TAGS)
    return [tag for tag, _ in counts.most_common()]


def has_penn_tags(document: Document) -> bool:
    """Return whether every sentence of `document` has POS tags, and they are Penn Treebank tags."""
    is_tagged = all(sentence.tags is not None for sentence in document.sentences)
    return is_tagged and not find_non_penn_tags(document)


def check_english(documents: Sequence[Document]) -> None:
    """Raise UserError if the text of a document, or of all documents together, is not English."""
    corpus_counts: Counter[str] = Counter()
    for document in documents:
        counts = _count_words(document.words)
        if evidence := _find_foreign_evidence(counts):
            location = f"{document.origin}: " if document.origin else ""
            raise UserError(
                f"{location}the text of {document.id} is not English: {evidence}; expected English text"
            )
        corpus_counts.update(counts)
    # Documents of one sentence may each be too short to classify.
    if evidence := _find_foreign_evidence(corpus_counts) or _find_missing_english(corpus_counts):
        raise UserError(f"the text of the corpus is not English: {evidence}; expected English text")


def _count_words(tokens: Iterable[str]) -> Counter[str]:
    """Count the alphabetic tokens in lower case. Single capitals stay, as they are initials or "I"."""
    counts: Counter[str] = Counter()
    for token, count in Counter(tokens).items():
        if token[:1].isalpha():
            counts[token.lower() if len(token) > 1 else token] += count
    return counts


def _find_foreign_evidence(counts: Counter[str]) -> str | None:
    """Describe the evidence that the words belong to another language, or return None."""
    word_count = counts.total()
    english_count = _count_english_words(counts)
    non_latin_count = sum(count for word, count in counts.items() if not _is_latin_letter(word[0]))
    if non_latin_count > max(1, word_count / 2):
        return f"{non_latin_count:,} of {word_count:,} words are not in the Latin alphabet"

    matches = {language: words & counts.keys() for language, words in FOREIGN_FUNCTION_WORDS.items()}
    totals = {language: sum(counts[word] for word in words) for language, words in matches.items()}
    language = max(totals, key=totals.__getitem__)
    if (
        len(matches[language]) >= _MIN_DISTINCT_FOREIGN_WORDS
        and totals[language] >= _MIN_FOREIGN_SHARE * word_count
        and totals[language] > 2 * english_count
    ):
        return (
            f"{totals[language]:,} of {word_count:,} words are {language} function words, "
            f"and {english_count:,} are English ones"
        )
    return None


def _find_missing_english(counts: Counter[str]) -> str | None:
    """Detect a language for which there is no word list, by its lack of English function words."""
    word_count, english_count = counts.total(), _count_english_words(counts)
    if word_count >= _MIN_WORDS_FOR_ENGLISH_SHARE and english_count < _MIN_ENGLISH_SHARE * word_count:
        return f"only {english_count:,} of {word_count:,} words are English function words"
    return None


def _count_english_words(counts: Counter[str]) -> int:
    return sum(counts[word] for word in ENGLISH_FUNCTION_WORDS)


def _is_latin_letter(letter: str) -> bool:
    return letter.isascii() or "LATIN" in unicodedata.name(letter, "")
