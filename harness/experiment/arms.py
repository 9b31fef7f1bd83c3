"""Load the components that the arms name. Invalid ones are refused before the JVM starts."""

import os
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from conll2011.document import Document, Layer
from conll2011.errors import UserError
from conll2011.layers import LAYER_NAMES
from conll2011.support.fingerprints import fingerprint_value
from conll2011.support.seed import DEFAULT_SEED
from harness.annotation.annotator import Texts
from harness.annotation.plan import ANNOTATED_LAYERS, LayerPlan, plan_layers
from harness.corpora.validation import create_document_error
from harness.experiment.design import LABELS_TAGGER
from harness.experiment.spec import ArmSpec
from harness.resolvers.registry import load_resolver
from harness.resolvers.resolver import Resolver, ResolverSettings
from harness.resolvers.stored_response import StoredResponse
from harness.substitution import SubstitutedCorpus
from harness.transforms.registry import load_transform
from harness.transforms.retag import FixedHitSource, HitSource, RetagTransform, TaggerHitSource
from harness.transforms.transform import Transform
from j2n import registry
from j2n.rewriting import get_rewrite_name, load_rewrite

T = TypeVar("T")


@dataclass(frozen=True)
class LoadedArm:
    spec: ArmSpec
    layer_plan: LayerPlan
    transforms: tuple[Transform, ...]
    resolver: Resolver
    seed: int
    seed_group: str | None = None
    replacement_texts: Texts | None = None
    """Sentences that replace the corpus's, with the same token counts."""

    @property
    def name(self) -> str:
        return self.spec.name

    @property
    def is_random(self) -> bool:
        return any(transform.is_random for transform in self.transforms)

    @property
    def retag_transforms(self) -> list[RetagTransform]:
        return [transform for transform in self.transforms if isinstance(transform, RetagTransform)]


def load_arms(
    specs: Sequence[ArmSpec],
    documents: Sequence[Document],
    seed: int = DEFAULT_SEED,
    substitution: SubstitutedCorpus | None = None,
) -> list[LoadedArm]:
    """Return the arms with their components. Arms that name the same component share one instance."""
    loader = _ComponentLoader(documents, substitution)
    components = [(loader.load_transforms(spec), loader.load_resolver(spec)) for spec in specs]
    # Every arm gets every layer that any arm needs, so that arms differ only in what they specify.
    required_layers: set[Layer] = set()
    for transforms, resolver in components:
        required_layers.update(resolver.needs, *(transform.needs for transform in transforms))
    sources = dict.fromkeys(spec.layer_sources for spec in specs)
    plans = {source: plan_layers(documents, source, required_layers) for source in sources}
    arms = []
    for spec, (transforms, resolver) in zip(specs, components, strict=True):
        control_texts = substitution.control_sentences if substitution and spec.control_nouns else None
        arm_seed = seed if spec.seed is None else spec.seed
        arms.append(
            LoadedArm(spec, plans[spec.layer_sources], transforms, resolver, arm_seed, None, control_texts)
        )
        _validate_arm(arms[-1], documents)
    return arms


def expand_seeds(arms: Sequence[LoadedArm], seed_count: int) -> list[LoadedArm]:
    """Replace each random arm by `seed_count` arms with consecutive seeds, named `NAME+seed=N`."""
    if seed_count == 1:
        return list(arms)
    random_names = [arm.name for arm in arms if arm.is_random]
    if not random_names:
        raise UserError(
            f"seeds is {seed_count}, but no arm is random; add --tagger placebo or a random transform"
        )
    baseline_names = {arms[0].name, *(arm.spec.baseline for arm in arms)}
    if random_baselines := [name for name in random_names if name in baseline_names]:
        raise UserError(
            f"the baseline {random_baselines[0]} has a random part, so seeds must be 1, got {seed_count}"
        )
    expanded = []
    for arm in arms:
        if not arm.is_random:
            expanded.append(arm)
            continue
        for seed in range(arm.seed, arm.seed + seed_count):
            spec = replace(arm.spec, name=f"{arm.name}+seed={seed}")
            expanded.append(replace(arm, spec=spec, seed=seed, seed_group=arm.name))
    return expanded


def _validate_arm(arm: LoadedArm, documents: Sequence[Document]) -> None:
    if arm.spec.mentions == "gold" and not arm.resolver.accepts_mentions:
        raise UserError(
            f"the arm {arm.name} uses gold mentions, but the resolver {arm.resolver.name} "
            "has no parameter `mentions`"
        )
    needs = {f"the resolver {arm.resolver.name}": arm.resolver.needs}
    for transform in arm.transforms:
        if isinstance(transform, RetagTransform):
            needs[f"the tagger {transform.source.name}"] = transform.needs
        else:
            needs[f"the transform {transform.name}"] = transform.needs
    for component, layers in needs.items():
        for layer in sorted(layers.difference(ANNOTATED_LAYERS)):
            if document := next((document for document in documents if not document.has(layer)), None):
                raise create_document_error(document, f"has no {LAYER_NAMES[layer]}, which {component} needs")


class _ComponentLoader:
    def __init__(self, documents: Sequence[Document], substitution: SubstitutedCorpus | None) -> None:
        self._documents, self._substitution = documents, substitution
        self._instances: dict[Hashable, Any] = {}

    def load_transforms(self, arm: ArmSpec) -> tuple[Transform, ...]:
        transforms = [self._load_once(load_transform, spec) for spec in arm.transforms]
        if arm.tagger is not None and arm.rewrite is not None:
            rewrite = self._load_once(load_rewrite, arm.rewrite)
            source = self._load_once(self._load_hit_source, arm.tagger, arm.tagger_name)
            transforms.append(RetagTransform(source, get_rewrite_name(arm.rewrite), rewrite, arm.placebo))
        return tuple(transforms)

    def load_resolver(self, arm: ArmSpec) -> Resolver:
        if arm.response is not None:
            return StoredResponse(
                os.fspath(arm.response),
                self._documents,
                clusters_field=arm.response_clusters_field,
                offsets=arm.response_offsets,
            )
        key = ("resolver", _get_identity(arm.resolver), repr((arm.properties, arm.working_directory)))
        if key not in self._instances:
            settings = ResolverSettings(self._documents, arm.properties, arm.working_directory)
            self._instances[key] = load_resolver(arm.resolver, settings)
        resolver: Resolver = self._instances[key]
        return resolver

    def _load_hit_source(self, spec: registry.TaggerSpec, name: str | None) -> HitSource:
        if spec == LABELS_TAGGER and self._substitution:
            hits = self._substitution.hits
            return FixedHitSource(name or LABELS_TAGGER, fingerprint_value(hits), hits)
        return TaggerHitSource(name or registry.get_tagger_name(spec), registry.load(spec))

    def _load_once(self, load: Callable[..., T], *arguments: object) -> T:
        key = (load, *map(_get_identity, arguments))
        if key not in self._instances:
            self._instances[key] = load(*arguments)
        instance: T = self._instances[key]
        return instance


def _get_identity(spec: object) -> Hashable:
    """Compare strings by value and other specs by identity, since a plugin object may be unhashable."""
    return spec if isinstance(spec, str) else id(spec)
