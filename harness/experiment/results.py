"""Assemble the outputs of the stages into a comparison."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from conll2011.corpus import Corpus
from conll2011.document import Document
from conll2011.errors import UserError
from harness.execution.context import ExecutionContext
from harness.experiment import signature
from harness.experiment.arms import LoadedArm
from harness.experiment.chains import normalize_chains, order_chains
from harness.experiment.descriptions import describe_arm
from harness.experiment.notes import collect_pipeline_notes, collect_scoring_warnings, format_as_sentence
from harness.experiment.offsets import check_key_offsets, check_resolver_offsets
from harness.experiment.paths import list_input_paths
from harness.experiment.spec import ExperimentSpec
from harness.experiment.stages import Resolutions, Variant
from harness.experiment.toml_writer import format_experiment
from harness.resolvers.corenlp_resolver import CoreNlpResolver
from harness.resolvers.resolver import ResolverOutput
from harness.resolvers.stored_response import StoredResponse
from harness.runs.builder import build_comparison
from harness.runs.comparison import Arm, ComparisonData, Facets, Retag
from harness.runs.substitution import Substitution
from harness.substitution import SubstitutedCorpus


@dataclass(frozen=True)
class PreparedExperiment:
    spec: ExperimentSpec
    corpus: Corpus
    """The corpus as it was read."""
    documents: Sequence[Document]
    """The documents to resolve: the corpus's, or their substituted versions in the same order."""
    arms: Sequence[LoadedArm]
    substitution: SubstitutedCorpus | None


def assemble_comparison(
    experiment: PreparedExperiment,
    variants: Mapping[str, Variant],
    resolutions: Resolutions,
    context: ExecutionContext,
) -> ComparisonData:
    spec, arms, skipped = experiment.spec, experiment.arms, context.job_runner.skipped
    documents = [document for document in experiment.documents if document.id not in skipped]
    if not documents:
        document_id, reason = next(iter(skipped.items()))
        raise UserError(f"every document failed; {document_id} in {reason}")
    originals = [document for document in experiment.corpus.documents if document.id not in skipped]

    baseline_texts = variants[arms[0].name].texts
    key = [
        replace(item, sentences=baseline_texts[item.id], chains=order_chains(item.chains))
        for item in documents
    ]
    arms_by_name = {arm.name: arm for arm in arms}
    results = [
        _build_arm(
            arm,
            arms_by_name[arm.spec.baseline or arms[0].name],
            key,
            variants[arm.name],
            resolutions[arm.name],
        )
        for arm in arms
    ]
    if experiment.corpus.clusters_fields:
        check_key_offsets(key, results, spec.corpus.offsets)
    for arm, result in zip(arms, results, strict=True):
        # CoreNLP's spans are correct, and a stored response is checked when it is read.
        if not isinstance(arm.resolver, CoreNlpResolver | StoredResponse):
            check_resolver_offsets(key, result)
    details = signature.build_signature_details(
        originals, arms, context.get_corenlp_signature(), spec.substitute
    )
    fingerprints = signature.collect_fingerprints(details, arms, results)
    notes = [
        *signature.describe_replay_differences(spec.recorded, fingerprints),
        *experiment.corpus.notes,
        *([experiment.substitution.note] if experiment.substitution else []),
        *collect_scoring_warnings(key, results, resolutions, spec.scoring),
        *collect_pipeline_notes(originals, arms, variants),
    ]
    return build_comparison(
        key,
        results,
        spec.scoring,
        notes=map(format_as_sentence, notes),
        skipped=skipped,
        facets=_label_semantic_facets(key, results) if spec.semantics else None,
        substitutions=_reindex_substitutions(experiment, key),
        experiment_toml=format_experiment(replace(spec, recorded=fingerprints)),
        input_paths=list_input_paths(spec),
        signature_line=signature.build_signature_line(details),
        signature_details=details,
    )


def _build_arm(
    arm: LoadedArm,
    baseline: LoadedArm,
    key: Sequence[Document],
    variant: Variant,
    outputs: Mapping[str, ResolverOutput],
) -> Arm:
    has_gold_mentions = arm.spec.mentions == "gold"
    # Stanford's runner scores its predicted mentions through a CoNLL file. All other spans stay as returned.
    is_corenlp_prediction = isinstance(arm.resolver, CoreNlpResolver) and not has_gold_mentions
    convert_chains = normalize_chains if is_corenlp_prediction else order_chains
    documents = tuple(
        replace(
            document, sentences=variant.texts[document.id], chains=convert_chains(outputs[document.id].chains)
        )
        for document in key
    )
    retags = (
        Retag(index, hit)
        for index, document in enumerate(key)
        for hit in variant.retagged.get(document.id, ())
    )
    traces = tuple(outputs[document.id].trace for document in key)
    return Arm(
        arm.name,
        documents,
        tuple(retags),
        baseline=arm.spec.baseline,
        description=describe_arm(arm, baseline),
        settings=signature.get_arm_settings(arm),
        gold_mentions=has_gold_mentions,
        seed_group=arm.seed_group,
        traces=traces if any(traces) else (),
    )


def _reindex_substitutions(experiment: PreparedExperiment, key: Sequence[Document]) -> list[Substitution]:
    """Return the records of the scored documents, with indices into `key`."""
    if not experiment.substitution:
        return []
    indices = {document.id: index for index, document in enumerate(key)}
    return [
        record._replace(document=indices[document_id])
        for record in experiment.substitution.substitutions
        if (document_id := experiment.documents[record.document].id) in indices
    ]


def _label_semantic_facets(key: Sequence[Document], arms: Sequence[Arm]) -> Facets:
    from j2n.semantics import describe  # Defers the encoders.

    positions = sorted({retag.position for arm in arms for retag in arm.retags})
    labels = describe([(key[document].sentences[sentence], token) for document, sentence, token in positions])
    return {
        facet: {position: label[facet] for position, label in zip(positions, labels, strict=True)}
        for facet in ("class", "attribute")
    }
