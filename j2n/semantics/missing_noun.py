"""Prediction of the noun that a nominal adjective omits: "the wealthy [people]"."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from conll2011.document import Sentence
from j2n.grammar.words import normalize_words
from j2n.semantics.detokenizer import detokenize
from j2n.semantics.ellipsis import find_antecedent_positions, find_stated_noun
from j2n.semantics.modifiers import guess_tags
from j2n.semantics.morphology import get_word_classes, inflect, lemmatize
from j2n.tagger import Hit, Number, Reading

_DEFAULT_NOUN_PLURALS = {"person": "people", "thing": "things"}
_MAX_PRECEDING_NOUNS, _MAX_FOLLOWING_NOUNS = 16, 3
# Added to RoBERTa's log probabilities. Tuned on the training split of the natural set.
_THING_SCORE, _PERSON_SCORE = -2.0, -3.0
_ANTECEDENT_SCORE, _FOLLOWING_SCORE, _DISTANCE_SCORE = 2.0, -4.0, -0.08
_CONTEXT_WORDS = 160
"""Words kept on each side of a gap: several times what the masked model reads."""


class Nominal(NamedTuple):
    sentence: Sentence
    hit: Hit
    previous: Sentence | None = None


class _Context(NamedTuple):
    words: list[str]
    """The previous sentence and this one, in lower case."""
    nouns: list[int]
    """The sorted indices of the common nouns in `words`."""
    start: int
    """The index of this sentence's first word."""


def predict_missing_nouns(nominals: Sequence[Nominal]) -> list[str]:
    """Return the default noun or, for an elided reading, the stated or most likely noun of the context."""
    nouns = [get_default_noun(nominal.hit.reading, nominal.hit.number) for nominal in nominals]
    candidates: dict[int, dict[str, float]] = {}
    contexts: dict[tuple[int, int], _Context] = {}
    for index, (sentence, hit, previous) in enumerate(nominals):
        if hit.reading is not Reading.ELIDED:
            continue
        # Keyed by identity, since hashing a sentence is linear in its length.
        key = id(sentence), id(previous)
        context = contexts[key] = contexts.get(key) or _build_context(sentence, previous)
        if lemma := find_stated_noun(context.words, context.start + hit.token):
            nouns[index] = _list_forms(lemma, hit.number)[0]
        else:
            candidates[index] = _score_candidates(context, hit)
    if candidates:
        from j2n.semantics.encoders import Gap, load_masked_model

        gaps = [Gap(*_split_context(nominals[index])) for index in candidates]
        scores = load_masked_model().compute_log_probabilities(gaps, list(map(list, candidates.values())))
        for (index, priors), word_scores in zip(candidates.items(), scores, strict=True):
            nouns[index] = list(priors)[int((word_scores + list(priors.values())).argmax())]
    return nouns


def get_default_noun(reading: Reading | None, number: Number | None) -> str:
    """Return the noun that the reading and number imply without context."""
    if reading is Reading.PEOPLE:
        return _list_forms("person", number or Number.PLURAL)[0]
    return _list_forms("thing", number or Number.SINGULAR)[0]


def _build_context(sentence: Sentence, previous: Sentence | None) -> _Context:
    sentences = [previous, sentence] if previous else [sentence]
    words = normalize_words(word for part in sentences for word in part.words)
    tags = [tag for part in sentences for tag in part.tags or guess_tags(part.words)]
    nouns = [
        index
        for index, tag in enumerate(tags)
        if tag in ("NN", "NNS") and "NOUN" in get_word_classes(words[index])
    ]
    return _Context(words, nouns, len(words) - len(sentence))


def _score_candidates(context: _Context, hit: Hit) -> dict[str, float]:
    """Return a prior log-score for each form of the nearest nouns, and of "thing" and "person"."""
    token = context.start + hit.token
    middle = bisect_left(context.nouns, token)
    window = context.nouns[max(middle - _MAX_PRECEDING_NOUNS, 0) : middle + _MAX_FOLLOWING_NOUNS]
    antecedents = find_antecedent_positions(context.words, token, window)
    lemma_scores = [("thing", _THING_SCORE), ("person", _PERSON_SCORE)]
    for noun in (noun for noun in window if noun != token):
        score = _ANTECEDENT_SCORE * (noun in antecedents) + _FOLLOWING_SCORE * (noun > token)
        lemma_scores.append(
            (lemmatize(context.words[noun], "NOUN"), score + _DISTANCE_SCORE * abs(noun - token))
        )
    # Sorted, so that a repeated noun keeps its highest score.
    lemma_scores.sort(key=lambda pair: pair[1])
    return {form: score for lemma, score in lemma_scores for form in _list_forms(lemma, hit.number)}


def _list_forms(lemma: str, number: Number | None) -> list[str]:
    plural = _DEFAULT_NOUN_PLURALS.get(lemma) or inflect(lemma, "NNS")
    return {Number.SINGULAR: [lemma], Number.PLURAL: [plural], None: [lemma, plural]}[number]


def _split_context(nominal: Nominal) -> tuple[str, str]:
    """Return the text before and after the missing noun."""
    sentence, hit, previous = nominal
    gap = hit.token + 1
    previous_words = previous.words[-_CONTEXT_WORDS:] if previous and gap < _CONTEXT_WORDS else ()
    before = detokenize([*previous_words, *sentence.words[max(gap - _CONTEXT_WORDS, 0) : gap]])
    after = detokenize(["_", *sentence.words[gap : gap + _CONTEXT_WORDS]]).removeprefix("_")
    return before, after
