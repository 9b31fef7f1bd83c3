"""Run the stages of an experiment on documents without a key."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate

from conll2011.document import Clustering, Document, get_sentence_offsets
from conll2011.errors import UserError
from harness.corpora.validation import validate_documents
from harness.execution.context import open_execution_context
from harness.execution.options import ExecutionOptions
from harness.experiment.arms import load_arms
from harness.experiment.chains import order_chains
from harness.experiment.design import design_arms
from harness.experiment.notes import collect_pipeline_notes, format_as_sentence
from harness.experiment.resolving.parts import split_document
from harness.experiment.resolving.results import ResolvedCorpus, ResolvedDocument
from harness.experiment.resolving.sources import SourceDocument
from harness.experiment.spec import ArmSpec
from harness.experiment.stages import Variant, annotate_corpus, build_variants, resolve_variants
from harness.resolvers.resolver import ResolverOutput, ResolverSpec
from j2n.registry import DEFAULT_TAGGER, TaggerSpec
from j2n.rewriting import RewriteSpec


def design_resolution_arms(
    resolver: ResolverSpec,
    tagger: TaggerSpec | None,
    rewrite: RewriteSpec | None,
    *,
    with_baseline: bool = False,
    **layer_sources: str | None,
) -> list[ArmSpec]:
    """Return the requested arm, preceded by the one without its rewrite if `with_baseline` is set."""
    if tagger is not None and rewrite is None:
        raise UserError("--tagger has no effect without --rewrite; add one, such as --rewrite agree")
    factors = {factor: [value] for factor, value in {**layer_sources, "resolver": resolver}.items()}
    if rewrite is None:
        return design_arms(factors)
    arms = design_arms(factors, taggers=[DEFAULT_TAGGER if tagger is None else tagger], rewrites=[rewrite])
    return arms if with_baseline else arms[1:]


def resolve_sources(
    sources: Sequence[SourceDocument],
    specs: Sequence[ArmSpec],
    part_tokens: int | None,
    execution: ExecutionOptions,
    reader_notes: Iterable[str] = (),
) -> ResolvedCorpus:
    """Resolve `sources` with the arms of `design_resolution_arms`. Invalid input never starts the JVM."""
    parts_by_source = [split_document(source.document, part_tokens) for source in sources]
    parts = [part for source_parts in parts_by_source for part in source_parts]
    validate_documents(parts)
    arms = load_arms(specs, parts)
    with open_execution_context(parts, execution) as context:
        variants = build_variants(annotate_corpus(parts, arms, context), arms, context)
        resolutions = resolve_variants(parts, variants, arms, context)

    skipped, last_arm = context.job_runner.skipped, arms[-1]
    notes = [*reader_notes, *(collect_pipeline_notes(parts, arms, variants) if parts else ())]
    documents = []
    for source, source_parts in zip(sources, parts_by_source, strict=True):
        if failed_id := next((part.id for part in source_parts if part.id in skipped), None):
            notes.append(f"Skipped {source.document.id}, which failed in {skipped[failed_id]}")
            continue
        notes += _describe_parts(source.document, len(source_parts))
        document = _join_parts(source, source_parts, variants[last_arm.name], resolutions[last_arm.name])
        if len(arms) > 1:
            document = replace(
                document, baseline_clusters=_join_chains(source_parts, resolutions[arms[0].name])
            )
        documents.append(document)
    if skipped and not documents:
        document_id, reason = next(iter(skipped.items()))
        raise UserError(f"every document failed; {document_id} in {reason}")
    return ResolvedCorpus(
        tuple(documents),
        last_arm.resolver.name,
        last_arm.name if last_arm.retag_transforms else None,
        tuple(dict.fromkeys(map(format_as_sentence, notes))),
    )


def _describe_parts(document: Document, part_count: int) -> Iterator[str]:
    if not part_count:
        yield f"{document.id} has no words"
    elif part_count > 1:
        yield f"{document.id} was resolved in {part_count:,} parts, and no chain crosses two of them"


def _join_parts(
    source: SourceDocument, parts: Sequence[Document], variant: Variant, outputs: Mapping[str, ResolverOutput]
) -> ResolvedDocument:
    sentences = tuple(sentence for part in parts for sentence in variant.texts[part.id])
    offsets = get_sentence_offsets(sentences)
    first_sentences = accumulate((len(part.sentences) for part in parts), initial=0)
    retagged_tokens = tuple(
        offsets[first_sentence + hit.sentence] + hit.token
        for part, first_sentence in zip(parts, first_sentences, strict=False)
        for hit in variant.retagged.get(part.id, ())
    )
    document = replace(source.document, sentences=sentences, chains=_join_chains(parts, outputs))
    return ResolvedDocument(source, document, retagged_tokens)


def _join_chains(parts: Sequence[Document], outputs: Mapping[str, ResolverOutput]) -> Clustering:
    """Return the chains of all parts with document-wide spans, in text order."""
    offsets = accumulate((part.length for part in parts), initial=0)
    chains = (
        tuple(sorted((first + offset, last + offset) for first, last in chain))
        for part, offset in zip(parts, offsets, strict=False)
        for chain in order_chains(outputs[part.id].chains)
    )
    return tuple(sorted(chains))
