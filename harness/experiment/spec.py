"""Specify an experiment as plain data. experiment.toml has one key for each field of these classes."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from conll2011.errors import UserError
from conll2011.support.files import StrPath
from corenlp.steps import PARSERS
from harness.annotation.plan import DEFAULT_PARSER, POS_SOURCES, TREE_SOURCES, LayerSources
from harness.corpora.spec import CorpusSpec
from harness.resolvers.registry import DEFAULT_RESOLVER
from harness.resolvers.resolver import ResolverSpec
from harness.scoring.options import ScoringOptions
from harness.transforms.registry import TransformSpec
from j2n.registry import TaggerSpec
from j2n.rewriting import RewriteSpec

MENTION_SOURCES = ("predicted", "gold")


@dataclass(frozen=True)
class ArmSpec:
    """One pipeline: layer sources, transforms in order, a tagger with a rewrite, and a resolver."""

    name: str
    baseline: str | None = None
    """Name of the arm that this one is tested against; None selects the first arm."""
    pos: str | None = None
    trees: str | None = None
    parser: str = DEFAULT_PARSER
    control_nouns: bool = False
    """With `substitute`, use the text that has a noun instead of each inserted adjective."""
    transforms: Sequence[TransformSpec] = ()
    tagger: TaggerSpec | None = None
    tagger_name: str | None = None
    """Overrides the tagger's name in messages and in the signature."""
    rewrite: RewriteSpec | None = None
    placebo: bool = False
    """Move each of the tagger's hits to a random other adjective."""
    seed: int | None = None
    """Seed of the arm's random parts; None selects the seed of the scoring options."""
    mentions: str = "predicted"
    resolver: ResolverSpec = DEFAULT_RESOLVER
    properties: Mapping[str, object] = field(default_factory=dict)
    """CoreNLP properties of the resolver."""
    working_directory: StrPath | None = None
    """Directory in which a `command=` resolver runs."""
    response: StrPath | None = None
    """Stored predictions, which replace the resolver."""
    response_clusters_field: str | None = None
    response_offsets: str | None = None

    def __post_init__(self) -> None:
        is_single = isinstance(self.transforms, str) or callable(self.transforms)
        object.__setattr__(self, "transforms", (self.transforms,) if is_single else tuple(self.transforms))
        if not self.name.strip() or not self.name.isprintable():
            raise UserError(f"the name of an arm must be printable and not empty, got {self.name!r}")
        _check_choice("pos", self.pos, (None, *POS_SOURCES))
        _check_choice("trees", self.trees, (None, *TREE_SOURCES))
        _check_choice("parser", self.parser, PARSERS)
        _check_choice("mentions", self.mentions, MENTION_SOURCES)
        if (self.tagger is None) != (self.rewrite is None) or (self.placebo and self.tagger is None):
            raise UserError(
                f"the arm {self.name} needs both a tagger and a rewrite, or neither and no placebo"
            )
        has_pipeline = self.transforms or self.tagger or self.properties or self.resolver != DEFAULT_RESOLVER
        if self.response and has_pipeline:
            raise UserError(
                f"the arm {self.name} has a stored response, so it takes no "
                "transforms, tagger, resolver or properties"
            )

    @property
    def layer_sources(self) -> LayerSources:
        return LayerSources(self.pos, self.trees, self.parser)


@dataclass(frozen=True)
class ExperimentSpec:
    arms: Sequence[ArmSpec]
    corpus: CorpusSpec = field(default_factory=CorpusSpec)
    scoring: ScoringOptions = field(default_factory=ScoringOptions)
    substitute: bool = False
    """Replace noun phrases of the corpus by nominal adjectives before any arm runs."""
    seeds: int = 1
    """Number of consecutive seeds with which each arm that has a random part runs."""
    semantics: bool = False
    recorded: Mapping[str, str] = field(default_factory=dict)
    """Fingerprints of the run that wrote the specification. A replay reports each one that differs."""
    source_path: Path | None = field(default=None, compare=False)
    """File that the specification was read from."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "arms", tuple(self.arms))
        if not self.arms:
            raise UserError("arms is empty; expected at least one arm")
        if self.seeds < 1:
            raise UserError(f"seeds must be at least 1, got {self.seeds}")
        if self.arms[0].baseline is not None:
            raise UserError(
                f"the first arm is the default baseline and takes none, got {self.arms[0].baseline!r}"
            )
        names = [arm.name for arm in self.arms]
        for arm in self.arms:
            if names.count(arm.name) > 1:
                raise UserError(f"two arms are named {arm.name}; expected distinct names")
            if arm.baseline is not None and (arm.baseline not in names or arm.baseline == arm.name):
                other_names = ", ".join(name for name in names if name != arm.name)
                raise UserError(
                    f"the baseline of the arm {arm.name} must be one of {other_names}, got {arm.baseline!r}"
                )
            if arm.control_nouns and not self.substitute:
                raise UserError(f"the arm {arm.name} sets control_nouns, which needs substitute = true")


def _check_choice(name: str, value: object, choices: Collection[str | None]) -> None:
    if value not in choices:
        raise UserError(f"{name} must be one of {', '.join(filter(None, choices))}, got {value!r}")
