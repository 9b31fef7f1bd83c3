"""Load the two corpora that are shipped with the package."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from conll2011.corpus import Corpus, read_corpus
from j2n import challenge

SAMPLE_PATH = Path(__file__).parent / "sample.conll"


def load_sample() -> Corpus:
    note = (
        "This is the packaged sample: short texts written to show the tool, with model-labelled chains. "
        "It is a demonstration, not evidence."
    )
    return replace(read_corpus([SAMPLE_PATH]), notes=(note,))


def load_challenge(splits: Sequence[str]) -> Corpus:
    note = (
        f"This is the challenge set ({' and '.join(splits)}): passages written around nominal adjectives, "
        "with model-labelled chains. They are far denser there than in real text, and so is any effect. "
        "It is a demonstration, not evidence."
    )
    return replace(read_corpus([challenge.PATH / f"{split}.jsonl" for split in splits]), notes=(note,))
