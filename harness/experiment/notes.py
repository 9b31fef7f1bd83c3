"""Collect the notes and warnings that qualify an experiment's scores."""

from collections.abc import Iterator, Mapping, Sequence

from conll2011.document import Document, Layer
from conll2011.support.tables import format_count
from harness.annotation.plan import LayerSources
from harness.experiment.arms import LoadedArm
from harness.experiment.stages import Resolutions, Variant, select_gold_mentions
from harness.resolvers.resolver import ResolverOutput
from harness.runs.comparison import Arm
from harness.scoring.diagnostics import collect_warnings
from harness.scoring.options import ScoringOptions
from harness.transforms.retag import TaggerHitSource
from j2n.registry import get_training_warnings


def collect_pipeline_notes(
    documents: Sequence[Document], arms: Sequence[LoadedArm], variants: Mapping[str, Variant]
) -> Iterator[str]:
    """Yield the notes about layers, transforms, taggers and resolvers. A note may repeat."""
    yield from _describe_layers(arms, variants)
    for arm in arms:
        yield from variants[arm.name].notes
    sources = {id(retag.source): retag.source for arm in arms for retag in arm.retag_transforms}
    for source in sources.values():
        if isinstance(source, TaggerHitSource):
            yield from get_training_warnings(source.name, source.tagger, documents)
    yield from _describe_gold_mentions(documents, arms)
    for arm in arms:
        is_animacy_marked = any(retag.rewrite_name == "agree" for retag in arm.retag_transforms)
        yield from arm.resolver.collect_notes(is_animacy_marked)


def collect_scoring_warnings(
    key: Sequence[Document], results: Sequence[Arm], resolutions: Resolutions, options: ScoringOptions
) -> Iterator[str]:
    """Yield the warnings that `harness.score` would give, and report mentions that normalisation changed."""
    yield from collect_warnings(key, {arm.name: arm.documents for arm in results}, options)
    yield from _describe_crossing_mentions(results, resolutions)


def format_as_sentence(note: str) -> str:
    """Capitalise a warning that starts with an article, and end it with a full stop."""
    if note.startswith(("the ", "a ")):
        note = note[0].upper() + note[1:]
    return note if note.endswith(".") or "\n" in note else f"{note}."


def _describe_crossing_mentions(results: Sequence[Arm], resolutions: Resolutions) -> Iterator[str]:
    """Yield one note for all arms whose spans `normalize_chains` changed."""
    counts = {arm.name: _count_changed_spans(arm, resolutions[arm.name]) for arm in results}
    if arm_counts := ", ".join(f"{count:,} in {name}" for name, count in counts.items() if count):
        yield (
            f"Some of CoreNLP's mentions cross another of the same chain ({arm_counts}). CoNLL brackets "
            "cannot express that, so each pair is scored as nested."
        )


def _count_changed_spans(arm: Arm, outputs: Mapping[str, ResolverOutput]) -> int:
    changed_count = 0
    for document in arm.documents:
        returned_spans = {span for chain in outputs[document.id].chains for span in chain}
        changed_count += len(returned_spans.difference(span for chain in document.chains for span in chain))
    return changed_count


def _describe_layers(arms: Sequence[LoadedArm], variants: Mapping[str, Variant]) -> Iterator[str]:
    first_arms: dict[LayerSources, LoadedArm] = {}
    for arm in arms:
        first_arms.setdefault(arm.spec.layer_sources, arm)
    first_plan = arms[0].layer_plan
    for arm in first_arms.values():
        plan = arm.layer_plan
        if arm is not arms[0] and plan.get_signature() == first_plan.get_signature():
            yield f"{arm.name} has the same layers as {arms[0].name}: its setting has no effect here."
        elif sources := plan.describe_sources():
            yield f"{sources}." if arm is arms[0] else f"{arm.name}: {sources}."
        yield from plan.collect_notes()
    if any(arm.layer_plan.computed_ids.get(Layer.TREES) for arm in arms):
        failure_count = len(frozenset().union(*(variant.parser_failures for variant in variants.values())))
        if failure_count:
            yield f"The parser failed on {format_count(failure_count, 'sentence')}, which got a flat tree."
        else:
            yield "The parser found a tree for every sentence."


def _describe_gold_mentions(documents: Sequence[Document], arms: Sequence[LoadedArm]) -> Iterator[str]:
    names = [arm.name for arm in arms if arm.spec.mentions == "gold"]
    if not names:
        return
    yield f"Gold mentions were given to {', '.join(names)}; these are not end-to-end scores."
    omitted_count = sum(
        len({span for chain in document.chains for span in chain}) - len(select_gold_mentions(document))
        for document in documents
    )
    if omitted_count:
        yield (
            f"No resolver was given {format_count(omitted_count, 'gold mention')}: "
            "each is discontinuous, a zero, or crosses a sentence boundary."
        )
