"""JJ2NN, the rule that the J2N paper's authors used in their coreference experiment."""

from collections.abc import Iterator, Sequence

from conll2011.document import Layer, Sentence
from j2n.fingerprints import fingerprint_package
from j2n.tagger import Hit

_ADJECTIVE_TAGS = frozenset({"JJ", "JJR", "JJS"})
_NOUN_TAGS = frozenset({"NN", "NNS", "NNP", "NNPS"})
_PARTICIPLE_TAGS = frozenset({"VBG", "VBD", "VBN"})
_CONTINUATION_TAGS = (
    _NOUN_TAGS
    | _ADJECTIVE_TAGS
    | {"RB", "RBR", "RBS", "CD", "CC", "$", "``", "''", "-LRB-", "-RRB-", "(", ")", "HYPH"}
)


class Jj2nnTagger:
    """Finds adjectives that follow a determiner or start a sentence, unless the phrase seems to continue."""

    needs = frozenset({Layer.POS})

    @property
    def fingerprint(self) -> str:
        return f"jj2nn {fingerprint_package()}"

    def __call__(self, sentences: Sequence[Sentence]) -> Iterator[Hit]:
        for index, sentence in enumerate(sentences):
            tags = sentence.tags or ()
            for token, tag in enumerate(tags):
                if (
                    tag in _ADJECTIVE_TAGS
                    and (token == 0 or tags[token - 1] == "DT")
                    and not _is_phrase_continued(sentence.words, tags, token + 1)
                ):
                    yield Hit(index, token)


def _is_phrase_continued(words: Sequence[str], tags: Sequence[str], start: int) -> bool:
    if start == len(words):
        return False
    next_tag, second_tag, *_ = *tags[start : start + 2], ""
    if next_tag == ",":
        return second_tag in _ADJECTIVE_TAGS
    if next_tag in _PARTICIPLE_TAGS:
        return second_tag in _NOUN_TAGS or second_tag in {"JJ", ","}
    return next_tag in _CONTINUATION_TAGS or words[start] in {"-", "half"}
