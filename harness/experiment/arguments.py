"""Define the command-line options that specify an experiment, and convert them to an `ExperimentSpec`."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from conll2011.commands.options import add_corpus_options
from conll2011.errors import UserError
from conll2011.formats.offsets import OFFSET_CONVENTIONS
from conll2011.support.cli import ArgumentContainer, parse_positive_int
from corenlp.properties import RESOLVERS
from corenlp.steps import PARSERS
from harness.annotation.plan import POS_SOURCES, TREE_SOURCES
from harness.corpora.spec import CorpusSpec
from harness.experiment.design import DEFAULT_REWRITES, FACTORS, PLACEBO, design_arms
from harness.experiment.spec import MENTION_SOURCES, ArmSpec, ExperimentSpec
from harness.experiment.toml_reader import read_experiment
from harness.scoring.options import add_scoring_options, read_scoring_options
from harness.transforms.registry import BUILT_IN_TRANSFORMS
from j2n.registry import BUILT_IN_TAGGERS, DEFAULT_TAGGER


def add_experiment_options(parser: argparse.ArgumentParser) -> None:
    """Add the options that `read_experiment_spec` reads back."""
    parser.add_argument(
        "--config", type=Path, metavar="FILE", help="run the experiment that this TOML file specifies"
    )
    _add_corpus_options(parser.add_argument_group("corpus"))
    _add_treatment_options(parser.add_argument_group("arms (each option may be repeated, except --seeds)"))
    _add_factor_options(
        parser.add_argument_group(
            "factors (the first value makes the baseline, and each further value an arm)"
        )
    )
    scoring = parser.add_argument_group("scoring")
    add_scoring_options(scoring, "seed of the tests, the placebo, random transforms and --substitute")
    scoring.add_argument(
        "--semantics", action="store_true", help="also break the report down by adjective class and attribute"
    )


def check_config_options(parser: argparse.ArgumentParser, argv: Sequence[str]) -> None:
    """Raise UserError if `argv` has `--config` and an option that the file would silently override."""
    experiment_parser = argparse.ArgumentParser()
    add_experiment_options(experiment_parser)
    names = list(vars(experiment_parser.parse_args([])))
    # argparse applies no default to an attribute that exists, so only explicit options are set.
    explicit_options = parser.parse_intermixed_args(argv, argparse.Namespace(**dict.fromkeys(names)))
    for name in names:
        if (
            explicit_options.config
            and name not in ("config", "corpus")
            and getattr(explicit_options, name) is not None
        ):
            raise UserError(f"got both --config and --{name.replace('_', '-')}; set it in the file instead")


def read_experiment_spec(arguments: argparse.Namespace) -> ExperimentSpec:
    if arguments.config:
        return read_experiment(arguments.config, arguments.corpus)
    corpus = CorpusSpec(
        arguments.corpus,
        packaged="challenge" if arguments.challenge else None,
        split=arguments.split,
        limit=arguments.limit,
        edition=arguments.edition,
        language=arguments.language,
        clusters_field=arguments.clusters_field,
        offsets=arguments.offsets,
    )
    return ExperimentSpec(
        _read_arms(arguments),
        corpus,
        read_scoring_options(arguments),
        substitute=arguments.substitute,
        seeds=arguments.seeds,
        semantics=arguments.semantics,
    )


def _add_corpus_options(group: ArgumentContainer) -> None:
    group.add_argument(
        "corpus",
        nargs="*",
        metavar="CORPUS",
        help="files or directories of CoNLL-2011/2012, CoNLL-U or JSON lines (default: a packaged sample)",
    )
    group.add_argument("--challenge", action="store_true", help="use the packaged challenge set (dev, test)")
    add_corpus_options(group, default_language="english")
    group.add_argument("--limit", type=parse_positive_int, metavar="N", help="use only the first N documents")
    group.add_argument(
        "--substitute",
        action="store_true",
        help="replace noun phrases by nominal adjectives and keep their chains; "
        "adds the arms noun and labels+REWRITE",
    )


def _add_treatment_options(group: ArgumentContainer) -> None:
    group.add_argument(
        "--tagger",
        action="append",
        metavar="NAME",
        help=f"{', '.join(BUILT_IN_TAGGERS)}, {PLACEBO} (mirrors the preceding tagger), an installed one, "
        f"file.py:object or module:object (default: {DEFAULT_TAGGER}, unless other options add arms)",
    )
    group.add_argument(
        "--rewrite",
        action="append",
        metavar="NAME",
        help="nn (the paper's), nns (plural), agree (follows number and marks people as animate), "
        "an installed one, "
        f"file.py:object or module:object (default: {' and '.join(DEFAULT_REWRITES)})",
    )
    group.add_argument(
        "--transform",
        action="append",
        metavar="NAME",
        help=f"add an arm with this edit: {', '.join(BUILT_IN_TRANSFORMS)}, an installed one, file.py:object "
        "or module:object; corrupt-tags=0.2 sets the share",
    )
    group.add_argument(
        "--resolver-option",
        action="append",
        type=_parse_assignment,
        metavar="KEY=VALUE",
        help="add an arm whose resolver has this CoreNLP property, as in dcoref.sievePasses=-PronounMatch",
    )
    group.add_argument(
        "--response",
        action="append",
        type=_parse_assignment,
        metavar="NAME=FILE",
        help="add stored predictions as an arm",
    )
    group.add_argument(
        "--response-clusters-field", metavar="NAME", help="as --clusters-field, for --response"
    )
    group.add_argument(
        "--response-offsets", choices=list(OFFSET_CONVENTIONS), help="as --offsets, for --response"
    )
    group.add_argument(
        "--seeds",
        type=parse_positive_int,
        default=1,
        metavar="N",
        help="run each arm that has a random part with N consecutive seeds, and report their spread",
    )


def _add_factor_options(group: ArgumentContainer) -> None:
    group.add_argument(
        "--pos",
        action="append",
        choices=POS_SOURCES,
        help="source of the POS tags (default: the corpus if it has them)",
    )
    group.add_argument(
        "--trees",
        action="append",
        choices=TREE_SOURCES,
        help="parse lets new tags change the brackets; flat replaces all labels but TOP and S with X, as the "
        "paper did (default: the corpus's trees if it has them, else parse)",
    )
    group.add_argument("--parser", action="append", choices=PARSERS, help="sr (default; 445 MB more) or pcfg")
    group.add_argument(
        "--resolver",
        action="append",
        metavar="NAME",
        help=f"{', '.join(RESOLVERS)}, file.py:object, module:object or 'command=COMMAND' (default: dcoref)",
    )
    group.add_argument(
        "--mentions",
        action="append",
        choices=MENTION_SOURCES,
        help="gold gives the resolver the key's mention spans, never its chains (default: predicted)",
    )


def _parse_assignment(text: str) -> tuple[str, str]:
    name, _, value = text.partition("=")
    if not name or not value:
        raise argparse.ArgumentTypeError(f"expected a name, '=' and a value, got {text!r}")
    return name, value


def _read_arms(arguments: argparse.Namespace) -> list[ArmSpec]:
    factors = {factor: getattr(arguments, factor) or [] for factor in FACTORS}
    arms = design_arms(
        factors,
        properties=arguments.resolver_option or (),
        taggers=arguments.tagger or _select_default_taggers(arguments),
        rewrites=arguments.rewrite or DEFAULT_REWRITES,
        transforms=arguments.transform or (),
        substitute=arguments.substitute,
    )
    layers = arms[0].layer_sources._asdict()
    reader_options = {
        "response_clusters_field": arguments.response_clusters_field,
        "response_offsets": arguments.response_offsets,
    }
    return arms + [
        ArmSpec(name, response=path, **layers, **reader_options) for name, path in arguments.response or ()
    ]


def _select_default_taggers(arguments: argparse.Namespace) -> list[str]:
    repeated_factors = [factor for factor in FACTORS if len(getattr(arguments, factor) or ()) > 1]
    if repeated_factors:
        if arguments.rewrite and not arguments.substitute:
            raise UserError(f"--rewrite needs --tagger when --{repeated_factors[0]} is repeated")
        return []
    has_other_arms = arguments.transform or arguments.resolver_option or arguments.response
    return [] if has_other_arms and not arguments.rewrite else [DEFAULT_TAGGER]
