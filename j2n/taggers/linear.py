"""The default tagger: logistic regression over the words and POS tags around each adjective."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from conll2011.document import Layer, Sentence
from conll2011.support.fingerprints import fingerprint_files
from j2n import gold
from j2n.fingerprints import fingerprint_package
from j2n.grammar.lexicon import GUESSED_SUFFIX, get_entry
from j2n.grammar.phrase import CONJUNCTIONS, POSSESSIVES, find_determiner, is_adverb
from j2n.grammar.words import NormalizedWords, get_padded_item
from j2n.models import MODEL_FILE_NAME, SHIPPED_MODELS_DIRECTORY, open_model
from j2n.models.logistic import Weights
from j2n.models.training_record import TrainingRecord
from j2n.reading import classify_word
from j2n.tagger import Hit
from j2n.taggers.features import extract_window_features

_CONFUSABLE_TAGS = frozenset({"NN", "NNS", "NNP", "NNPS", "VBN", "VBD", "VBG", "VB", "RB"})
"""The tags that POS taggers assign to nominal adjectives by mistake."""
_PEOPLE_KINDS = frozenset({"people", "participle", "people-superlative"})


class LinearTagger:
    needs = frozenset({Layer.POS})

    def __init__(self, directory: Path = SHIPPED_MODELS_DIRECTORY / "linear") -> None:
        with open_model(directory, "linear") as fields:
            self._weights = Weights(fields["weights"])
            self._threshold = float(fields.get("threshold", 0.5))
            self.training_record = TrainingRecord.from_model_fields(fields)
        self._model_fingerprint = fingerprint_files(directory / MODEL_FILE_NAME)

    @property
    def fingerprint(self) -> str:
        return f"linear {self._model_fingerprint} {fingerprint_package()}"

    def __call__(self, sentences: Sequence[Sentence]) -> Iterator[Hit]:
        for index, sentence in enumerate(sentences):
            if sentence.tags is None:
                raise ValueError(f"the linear tagger needs POS tags, and sentence {index} has none")
            words = NormalizedWords(sentence.words, sentence.tags)
            for token, features in find_candidates(words):
                if (confidence := self._weights.compute_probability(features)) > self._threshold:
                    yield Hit(index, token, *classify_word(words, token), confidence)


def find_candidates(words: NormalizedWords) -> Iterator[tuple[int, list[str]]]:
    """Yield the index and features of each tagged word that could be a nominal adjective."""
    for token, tag in enumerate(words.tags):
        if tag in gold.ADJECTIVE_TAGS or (tag in _CONFUSABLE_TAGS and _is_mistagged(words, token)):
            determiner = find_determiner(words, token)
            if determiner is not None and not gold.is_excluded(words[token]):
                yield token, extract_window_features(words, token, determiner)


def _is_mistagged(words: Sequence[str], token: int) -> bool:
    """Return True for an adjective that describes people, in a position where it could denote them."""
    before = get_padded_item(words, token - 1)
    if not (before in ("the", ",") or before in POSSESSIVES or before in CONJUNCTIONS or is_adverb(before)):
        return False
    classes, kind = get_entry(words[token])
    if kind in _PEOPLE_KINDS:
        return classes.startswith(("a", "p")) or kind == "participle"
    return (
        kind == "people" + GUESSED_SUFFIX
        and before == "the"
        and classes in ("a", "ap", "p")
        and not words[token].endswith("ing")
    )
