"""Define the interface of a transform."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from conll2011.document import Layer
from harness.annotation.annotator import Texts
from harness.execution.jobs import JobRunner
from j2n.tagger import Hit

Hits = Mapping[str, Sequence[Hit]]
"""Hits by document id."""


@dataclass(frozen=True)
class TransformResult:
    texts: Texts
    retagged: Hits = field(default_factory=dict)
    """The nominal adjectives that were changed."""
    notes: Sequence[str] = ()


class Transform(Protocol):
    """An edit of every document's sentences that keeps the token counts. It never receives chains."""

    @property
    def name(self) -> str: ...

    @property
    def description(self) -> str:
        """A lower-case clause in plain words, such as "speakers are removed"."""

    @property
    def fingerprint(self) -> str: ...

    @property
    def needs(self) -> frozenset[Layer]:
        """Layers that every sentence must have."""

    @property
    def changes(self) -> frozenset[str]:
        """Fields of `Sentence` that the transform may change."""

    @property
    def is_random(self) -> bool:
        """True if the result depends on the seed."""

    def apply(self, texts: Texts, seed: int, job_runner: JobRunner) -> TransformResult: ...
