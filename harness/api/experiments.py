"""Provide `harness.run_experiment` and `harness.compare_taggers`."""

from collections.abc import Sequence

from conll2011.errors import UserError
from conll2011.support.files import StrPath
from conll2011.support.seed import DEFAULT_SEED
from corenlp.server import Server
from harness.annotation.plan import DEFAULT_PARSER
from harness.comparison import Comparison
from harness.corpora.spec import CorpusSource, create_corpus_spec
from harness.execution.options import ExecutionOptions
from harness.experiment.design import DEFAULT_REWRITES, TaggerSpecs, design_arms
from harness.experiment.runner import execute_experiment, prepare_experiment
from harness.experiment.spec import ExperimentSpec
from harness.experiment.toml_reader import read_experiment
from harness.resolvers.registry import DEFAULT_RESOLVER
from harness.resolvers.resolver import ResolverSpec
from harness.scoring.options import DEFAULT_MARGIN, ScoringOptions
from j2n.registry import DEFAULT_TAGGER, TaggerSpec
from j2n.rewriting import RewriteSpec


def run_experiment(spec: ExperimentSpec | StrPath, execution: ExecutionOptions | None = None) -> Comparison:
    """Run the experiment that `spec` specifies, as an `ExperimentSpec` or the path of a TOML file."""
    experiment = prepare_experiment(spec if isinstance(spec, ExperimentSpec) else read_experiment(spec))
    return Comparison.from_data(execute_experiment(experiment, execution or ExecutionOptions()))


def compare_taggers(
    corpus: CorpusSource = None,
    taggers: TaggerSpec | TaggerSpecs = DEFAULT_TAGGER,
    rewrites: RewriteSpec | Sequence[RewriteSpec] = DEFAULT_REWRITES,
    *,
    resolver: ResolverSpec = DEFAULT_RESOLVER,
    pos: str | None = None,
    trees: str | None = None,
    parser: str = DEFAULT_PARSER,
    mentions: str = "predicted",
    substitute: bool = False,
    drop_singletons: bool | None = None,
    match: str | None = None,
    margin: float = DEFAULT_MARGIN,
    seed: int = DEFAULT_SEED,
    seeds: int = 1,
    semantics: bool = False,
    cache: StrPath | bool = True,
    reuse: bool = True,
    skip_failed: bool = False,
    server: Server | None = None,
    scheduler: str | None = None,
) -> Comparison:
    """Compare the baseline with one arm for each tagger and rewrite.

    `corpus` is one or more paths, the result of `read_corpus`, or documents; None is the packaged sample.
    A tagger is a name or a function from sentences to (sentence, token) pairs; a dictionary names the arms.
    `cache` is a directory, True for the user's cache directory or False for none. `server` shares one JVM
    between calls. The other arguments are the options of `python -m harness.compare`.
    """
    if isinstance(taggers, str) or callable(taggers):
        taggers = [taggers]
    if isinstance(rewrites, str) or callable(rewrites):
        rewrites = [rewrites]
    if not taggers:
        raise UserError("taggers is empty; expected at least one tagger")
    settings = {"pos": pos, "trees": trees, "parser": parser, "resolver": resolver, "mentions": mentions}
    factors = {factor: [value] for factor, value in settings.items()}
    spec = ExperimentSpec(
        design_arms(factors, taggers=taggers, rewrites=list(rewrites), substitute=substitute),
        create_corpus_spec(corpus),
        ScoringOptions(match=match, drop_singletons=drop_singletons, seed=seed, margin=margin),
        substitute=substitute,
        seeds=seeds,
        semantics=semantics,
    )
    return run_experiment(spec, ExecutionOptions(cache, reuse, skip_failed, server, scheduler))
