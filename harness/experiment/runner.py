"""Run an experiment: annotate, build variants, resolve, and build the comparison."""

from harness.corpora.spec import load_corpus
from harness.corpora.validation import validate_key
from harness.execution.context import open_execution_context
from harness.execution.options import ExecutionOptions
from harness.experiment.arms import expand_seeds, load_arms
from harness.experiment.results import PreparedExperiment, assemble_comparison
from harness.experiment.spec import ExperimentSpec
from harness.experiment.stages import annotate_corpus, build_variants, resolve_variants
from harness.runs.comparison import ComparisonData
from harness.substitution import substitute_corpus


def prepare_experiment(spec: ExperimentSpec) -> PreparedExperiment:
    """Read the corpus and load the arms. Raise UserError for anything that is invalid, without a JVM."""
    corpus = load_corpus(spec.corpus)
    validate_key(corpus.documents)
    substitution = substitute_corpus(corpus.documents, spec.scoring.seed) if spec.substitute else None
    documents = substitution.documents if substitution else corpus.documents
    arms = expand_seeds(load_arms(spec.arms, documents, spec.scoring.seed, substitution), spec.seeds)
    return PreparedExperiment(spec, corpus, documents, arms, substitution)


def execute_experiment(experiment: PreparedExperiment, options: ExecutionOptions) -> ComparisonData:
    documents, arms = experiment.documents, experiment.arms
    with open_execution_context(documents, options) as context:
        annotated = annotate_corpus(documents, arms, context)
        variants = build_variants(annotated, arms, context)
        resolutions = resolve_variants(documents, variants, arms, context)
    return assemble_comparison(experiment, variants, resolutions, context)
