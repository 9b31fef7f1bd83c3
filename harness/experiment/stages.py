"""The three stages that produce chains: annotate, build variants, resolve. None needs a key."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from conll2011.document import Document, Span
from corenlp.resolution import select_resolvable_spans
from harness.annotation.annotator import (
    Texts,
    annotate_documents,
    announce_layer_steps,
    find_parser_failures,
    recompute_dependent_layers,
)
from harness.execution.context import ExecutionContext
from harness.experiment.arms import LoadedArm
from harness.resolvers.resolver import ResolverInput, ResolverOutput
from harness.transforms.flatten_trees import FlattenTrees
from harness.transforms.transform import Hits

Resolutions = Mapping[str, Mapping[str, ResolverOutput]]
"""By arm name and document id."""


@dataclass(frozen=True)
class Variant:
    """The corpus as one arm's resolver receives it."""

    texts: Texts
    retagged: Hits = field(default_factory=dict)
    notes: Sequence[str] = ()
    parser_failures: frozenset[tuple[str, int]] = frozenset()
    """Document id and index of each sentence that has the parser's fallback tree."""


def annotate_corpus(
    documents: Sequence[Document], arms: Sequence[LoadedArm], context: ExecutionContext
) -> dict[str, Texts]:
    """Return each arm's sentences with all layers, before its transforms, by arm name."""
    for arm in arms:
        announce_layer_steps(arm.layer_plan, context)
    for arm in arms:
        arm.resolver.announce_steps(context)
    texts_by_source: dict[object, Texts] = {}
    texts_by_arm = {}
    for arm in arms:
        source = (arm.spec.layer_sources, arm.spec.control_nouns)
        if source not in texts_by_source:
            arm_documents = documents
            if arm.replacement_texts:
                arm_documents = [
                    replace(item, sentences=arm.replacement_texts[item.id]) for item in documents
                ]
            texts_by_source[source] = annotate_documents(arm_documents, arm.layer_plan, context)
        texts_by_arm[arm.name] = texts_by_source[source]
    return texts_by_arm


def build_variants(
    annotated: Mapping[str, Texts], arms: Sequence[LoadedArm], context: ExecutionContext
) -> dict[str, Variant]:
    """Apply each arm's transforms, and recompute the layers that depend on what they changed."""
    return {arm.name: _build_variant(annotated[arm.name], arm, context) for arm in arms}


def resolve_variants(
    documents: Sequence[Document],
    variants: Mapping[str, Variant],
    arms: Sequence[LoadedArm],
    context: ExecutionContext,
) -> Resolutions:
    """Resolve the variants, with one batch per resolver. A skipped document is omitted from all arms."""
    arms_by_resolver: dict[int, list[LoadedArm]] = defaultdict(list)
    for arm in arms:
        arms_by_resolver[id(arm.resolver)].append(arm)

    resolutions = {}
    for group in arms_by_resolver.values():
        inputs = {
            document.id: [_create_input(document, variants[arm.name], arm) for arm in group]
            for document in documents
            if document.id not in context.job_runner.skipped
        }
        outputs = group[0].resolver.resolve_batch(inputs, context)
        for index, arm in enumerate(group):
            resolutions[arm.name] = {document_id: row[index] for document_id, row in outputs.items()}
    return {arm.name: context.job_runner.drop_skipped(resolutions[arm.name]) for arm in arms}


def select_gold_mentions(document: Document) -> tuple[Span, ...]:
    """Return the key's distinct mention spans in text order, which reveals nothing about its chains."""
    return select_resolvable_spans((span for chain in document.chains for span in chain), document.sentences)


def _build_variant(texts: Texts, arm: LoadedArm, context: ExecutionContext) -> Variant:
    retagged: Hits = {}
    notes: list[str] = []
    parser_failures = find_parser_failures(texts, arm.layer_plan)
    for transform in arm.transforms:
        texts = context.job_runner.drop_skipped(texts)
        result = transform.apply(texts, arm.seed, context.job_runner)
        texts = recompute_dependent_layers(texts, result.texts, transform.changes, arm.layer_plan, context)
        retagged = result.retagged or retagged
        notes += result.notes
        if "parse" not in transform.changes:
            parser_failures |= find_parser_failures(texts, arm.layer_plan)
    # Flattening is last: taggers read the real labels, and a flat one-phrase tree equals the fallback tree.
    if arm.layer_plan.is_flat:
        texts = {document_id: FlattenTrees()(text) for document_id, text in texts.items()}
    return Variant(texts, retagged, notes, frozenset(parser_failures))


def _create_input(document: Document, variant: Variant, arm: LoadedArm) -> ResolverInput:
    mentions = select_gold_mentions(document) if arm.spec.mentions == "gold" else None
    return ResolverInput(variant.texts[document.id], mentions)
