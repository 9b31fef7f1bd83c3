"""The result types and the two inference steps that both role labellers share."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from j2n.models.archive import Floats
from j2n.semantics.roles.decoding import decode_arguments
from j2n.semantics.roles.features import find_candidate_arguments, find_candidate_predicates
from j2n.semantics.roles.frames import Frames
from j2n.semantics.roles.syntax import Tree

NO_ROLE = ""
"""The first of a labeller's labels."""


class Predicate(NamedTuple):
    sentence: int
    token: int
    sense: str | None
    """None for a noun that has no roleset."""


class Proposition(NamedTuple):
    sense: str | None
    arguments: dict[int, str]
    """The label of each argument, keyed by the index of its head word."""


class Scorer(Protocol):
    """A labeller bound to one batch of sentences."""

    def score_senses(self, options: Sequence[Sequence[Predicate]]) -> Sequence[Floats]:
        """Score each sense of each noun. A positive score marks a predicate with that sense."""

    def score_arguments(
        self, predicates: Sequence[Predicate], candidates: Sequence[list[int]]
    ) -> Sequence[Floats]:
        """Return scores of shape [candidates, labels] for each predicate."""


class Labeller(Protocol):
    @property
    def labels(self) -> Sequence[str]: ...

    @property
    def frames(self) -> Frames: ...

    def create_scorer(self, trees: Sequence[Tree]) -> Scorer: ...


def label_roles(
    labeller: Labeller, trees: Sequence[Tree], gold_predicates: Sequence[Sequence[int]] | None = None
) -> list[dict[int, Proposition]]:
    """Label each sentence's noun predicates. With `gold_predicates`, predict only senses and arguments."""
    frames, scorer = labeller.frames, labeller.create_scorer(trees)
    tokens = (
        [find_candidate_predicates(tree, frames) for tree in trees]
        if gold_predicates is None
        else gold_predicates
    )
    options = [
        list_senses(trees, index, token, frames)
        for index, sentence_tokens in enumerate(tokens)
        for token in sentence_tokens
    ]
    predicates = [
        senses[int(scores.argmax())]
        for senses, scores in zip(options, scorer.score_senses(options), strict=True)
        if gold_predicates is not None or scores.max() > 0
    ]
    propositions: list[dict[int, Proposition]] = [{} for _ in trees]
    candidates = [find_candidate_arguments(trees[index], token) for index, token, _ in predicates]
    tables = scorer.score_arguments(predicates, candidates)
    for (index, token, sense), words, scores in zip(predicates, candidates, tables, strict=True):
        arguments = decode_arguments(trees[index], token, words, scores, labeller.labels)
        propositions[index][token] = Proposition(sense, arguments)
    return propositions


def list_senses(trees: Sequence[Tree], sentence: int, token: int, frames: Frames) -> list[Predicate]:
    senses: Sequence[str | None] = list(frames.senses.get(trees[sentence].lemmas[token], ()))
    return [Predicate(sentence, token, sense) for sense in senses or [None]]
