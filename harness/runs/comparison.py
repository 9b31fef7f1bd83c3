"""Define the result of an experiment as plain data, the only input of analysis and reports."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, NamedTuple, Self

from conll2011.document import Document
from corenlp.trace import ResolverTrace
from harness.runs.substitution import Substitution
from harness.scoring.options import ScoringOptions
from harness.scoring.targets import Targets
from j2n.tagger import Hit

Position = tuple[int, int, int]
"""Document, sentence and token index of a word, each counted from 0."""

Facets = Mapping[str, Mapping[Position, str]]
"""Labels of retagged words, by facet name and position."""


class Retag(NamedTuple):
    """A word whose tag or animacy an arm changed. The arm's and its baseline's documents contain the tags."""

    document: int
    """Index into `ComparisonData.key`."""
    hit: Hit

    @property
    def position(self) -> Position:
        return self.document, self.hit.sentence, self.hit.token


@dataclass(frozen=True)
class Arm:
    """One configuration of the pipeline, or one system's response."""

    name: str
    documents: tuple[Document, ...] = field(repr=False)
    """Documents in key order, with the resolver's input layers and its chains."""
    retags: tuple[Retag, ...] = field(default=(), repr=False)
    baseline: str | None = None
    """Name of the arm that this one is tested against; None selects the first arm."""
    description: str = ""
    """One line of plain words for readers of a report."""
    settings: Mapping[str, Any] = field(default_factory=dict)
    """JSON data that defines the arm, such as its resolver and transforms."""
    gold_mentions: bool = False
    """True if the resolver received the key's mention spans."""
    seed_group: str | None = None
    """Name shared by arms that differ only in their seed."""
    traces: tuple[ResolverTrace | None, ...] = field(default=(), repr=False)
    """Resolver trace of each document, or empty if the resolver records none."""


@dataclass(frozen=True, repr=False)
class ComparisonData:
    """Several arms on one corpus. The first arm is the default baseline."""

    key: tuple[Document, ...]
    arms: tuple[Arm, ...]
    signature: Mapping[str, Any] = field(default_factory=dict)
    """JSON data that identifies the result; `line` is the form to quote."""
    notes: tuple[str, ...] = ()
    """Notes and warnings that qualify the scores."""
    skipped: Mapping[str, str] = field(default_factory=dict)
    """Failure reason of each document that was dropped from every arm, by document id."""
    facets: Facets = field(default_factory=dict)
    options: ScoringOptions = field(default_factory=ScoringOptions)
    substitutions: tuple[Substitution, ...] = ()
    targets: Targets | None = None
    """Spans of the link class `target`; None derives them from `substitutions` or the retags."""
    experiment_toml: str = ""
    """Specification that replays the run; empty if the responses were only scored."""
    input_paths: tuple[Path, ...] = field(default=(), compare=False)
    """Absolute paths of the inputs, which saving must not replace. They are never serialised."""

    def __post_init__(self) -> None:
        names = [arm.name for arm in self.arms]
        if not names or len(set(names)) < len(names):
            raise ValueError(f"arms must be one or more arms with distinct names, got {names}")
        if self.baseline.baseline is not None:
            raise ValueError(f"baseline of the first arm must be None, got {self.baseline.baseline!r}")
        for arm in self.arms:
            if arm.baseline is not None and (arm.baseline not in names or arm.baseline == arm.name):
                raise ValueError(f"baseline of arm {arm.name!r} must name another arm, got {arm.baseline!r}")
            self._check_document_count(f"documents of arm {arm.name!r}", len(arm.documents))
            if arm.traces:
                self._check_document_count(f"traces of arm {arm.name!r}", len(arm.traces))
        if self.targets is not None:
            self._check_document_count("targets", len(self.targets))

    def _check_document_count(self, field_name: str, count: int) -> None:
        if count != len(self.key):
            raise ValueError(f"{field_name} must have {len(self.key)} items, as the key does, got {count}")

    @classmethod
    def from_data(cls, data: "ComparisonData") -> Self:
        """Return an instance of this class with the fields of `data`."""
        return cls(**{item.name: getattr(data, item.name) for item in fields(ComparisonData)})

    @property
    def baseline(self) -> Arm:
        return self.arms[0]

    @property
    def is_tagged(self) -> bool:
        """True if the arms contain resolver inputs, False if they are responses that were only scored."""
        return any(sentence.tags for document in self.baseline.documents for sentence in document.sentences)

    @property
    def has_several_baselines(self) -> bool:
        return any(self.get_baseline(arm) is not self.baseline for arm in self.arms)

    def get_arm(self, name: str) -> Arm:
        return {arm.name: arm for arm in self.arms}[name]

    def get_baseline(self, arm: Arm) -> Arm:
        """Return the arm that `arm` is tested against. For the first arm, return that arm itself."""
        return self.baseline if arm.baseline is None else self.get_arm(arm.baseline)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {[arm.name for arm in self.arms]} on {len(self.key)} document(s)>"
