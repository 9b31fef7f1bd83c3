"""The control `corrupt-tags[=SHARE]`."""

import random
from collections.abc import Sequence
from dataclasses import replace

from conll2011.document import Sentence

_WORD_TAGS = """CC CD DT EX FW IN JJ JJR JJS LS MD NN NNS NNP NNPS PDT POS PRP PRP$ RB RBR RBS RP SYM TO UH
    VB VBD VBG VBN VBP VBZ WDT WP WP$ WRB""".split()  # noqa: SIM905


class CorruptTags:
    """Replaces each tag, with probability `share`, by another Penn word tag drawn uniformly."""

    changes = ("tags",)

    def __init__(self, share: str = "0.1") -> None:
        self._share = float(share)
        if not 0 <= self._share <= 1:
            raise ValueError(f"share must be in [0, 1], got {share}")
        self.description = f"a random {self._share * 100:g}% of the POS tags are replaced by wrong ones"

    def __call__(self, sentences: Sequence[Sentence], seed: int) -> list[Sentence]:
        generator = random.Random(seed)
        return [
            replace(sentence, tags=tuple(self._corrupt_tag(tag, generator) for tag in sentence.tags or ()))
            for sentence in sentences
        ]

    def _corrupt_tag(self, tag: str, generator: random.Random) -> str:
        if generator.random() >= self._share:
            return tag
        return generator.choice([other for other in _WORD_TAGS if other != tag])
