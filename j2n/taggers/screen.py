"""The screen of the J2N paper's section 3.2, with possessors and without quantity words."""

from collections.abc import Iterator, Sequence

from conll2011.document import Layer, Sentence
from j2n import gold
from j2n.fingerprints import fingerprint_package
from j2n.tagger import Hit

_DETERMINER_TAGS = frozenset({"DT", "PRP$", "POS"})
_ADVERB_TAGS = frozenset({"RB", "RBR", "RBS"})
_NOMINAL_TAGS = frozenset({"NN", "NNS", "NNP", "NNPS", "JJ", "JJR", "JJS", "CD", "$"})
_CONNECTOR_TAGS = frozenset({",", "CC", "``", "-LRB-", "(", "VBG", "VBN"})
"""The tags that may occur between two modifiers of one noun."""


class ScreenTagger:
    """Finds adjectives after a determiner or possessor and any adverbs, with no noun to modify."""

    needs = frozenset({Layer.POS})

    @property
    def fingerprint(self) -> str:
        return f"screen {fingerprint_package()}"

    def __call__(self, sentences: Sequence[Sentence]) -> Iterator[Hit]:
        for index, sentence in enumerate(sentences):
            tags = sentence.tags or ()
            for token, tag in enumerate(tags):
                if (
                    tag in gold.ADJECTIVE_TAGS
                    and _has_determiner(tags, token)
                    and not _is_modifier(tags, token)
                    and not gold.is_excluded(sentence.words[token])
                ):
                    yield Hit(index, token)


def _has_determiner(tags: Sequence[str], token: int) -> bool:
    before = token - 1
    while before >= 0 and tags[before] in _ADVERB_TAGS:
        before -= 1
    return before >= 0 and tags[before] in _DETERMINER_TAGS


def _is_modifier(tags: Sequence[str], token: int) -> bool:
    after = token + 1
    while after < len(tags) and tags[after] in _CONNECTOR_TAGS:
        after += 1
    return after < len(tags) and (tags[after] in _NOMINAL_TAGS or tags[after] == "HYPH")
