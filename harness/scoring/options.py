"""The settings that determine every score, and their command-line options."""

import argparse
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import inf

from conll2011.document import Document
from conll2011.errors import UserError
from conll2011.metrics import METRICS, REFERENCE_METRICS, Match, ZeroMatch, uses_corefud_rules
from conll2011.support.cli import ArgumentContainer, add_seed_option
from conll2011.support.seed import DEFAULT_SEED

PRIMARY_METRIC = "conll"
"""The metric of the verdicts. Tests of the other metrics are exploratory."""

DEFAULT_METRICS = ("muc", "bcub", "ceafe", "conll")
ALL_METRICS = ("all",)
"""Selects every metric that the key's official scorer defines."""

DEFAULT_MARGIN = 0.1

MATCH_MODES = tuple(mode.value for mode in Match)
ZERO_MATCH_MODES = tuple(mode.value for mode in ZeroMatch)


@dataclass(frozen=True)
class ScoringOptions:
    """Scoring settings as plain JSON values. `resolve_options` replaces each None with the key's default."""

    metrics: tuple[str, ...] = DEFAULT_METRICS
    match: str | None = None
    zero_match: str | None = None
    drop_singletons: bool | None = None
    seed: int = DEFAULT_SEED
    margin: float = DEFAULT_MARGIN
    """The equivalence margin, in points of CoNLL F1."""

    def __post_init__(self) -> None:
        metrics = [self.metrics] if isinstance(self.metrics, str) else self.metrics
        object.__setattr__(self, "metrics", tuple(dict.fromkeys(metrics)))
        if unknown_names := [name for name in self.metrics if name not in (*METRICS, *ALL_METRICS)]:
            raise UserError(f"there is no metric {unknown_names[0]!r}; choose from {', '.join(METRICS)}, all")
        if not self.metrics:
            raise UserError(f"metrics is empty; expected one or more of {', '.join(METRICS)}")
        for name, choices in (("match", MATCH_MODES), ("zero_match", ZERO_MATCH_MODES)):
            if (value := getattr(self, name)) not in (None, *choices):
                raise UserError(f"{name} must be one of {', '.join(choices)}, got {value!r}")
        if self.drop_singletons not in (None, True, False):
            raise UserError(f"drop_singletons must be true or false, got {self.drop_singletons!r}")
        if not isinstance(self.margin, int | float) or not 0 < self.margin < inf:
            raise UserError(f"margin must be a positive number of CoNLL F1 points, got {self.margin!r}")


def resolve_options(options: ScoringOptions, key: Sequence[Document]) -> ScoringOptions:
    """Return `options` with each unset field at the official setting for `key`. Idempotent."""
    is_corefud = any(document.declares_heads for document in key)
    options = replace(options, match=options.match or ("head" if is_corefud else "exact"))
    all_metrics = METRICS if has_corefud_rules(key, options) else REFERENCE_METRICS
    return replace(
        options,
        metrics=tuple(name for m in options.metrics for name in (all_metrics if m in ALL_METRICS else [m])),
        zero_match=options.zero_match or "dependent",
        drop_singletons=is_corefud if options.drop_singletons is None else options.drop_singletons,
    )


def has_corefud_rules(key: Sequence[Document], options: ScoringOptions) -> bool:
    """Return whether the CorefUD scorer, not the reference scorer, defines the scores."""
    return any(uses_corefud_rules(document, options.match or Match.EXACT) for document in key)


def describe_options(options: ScoringOptions) -> str:
    """Return the matching and singleton settings of resolved `options` in words."""
    text = f"{options.match} matching, singletons {'dropped' if options.drop_singletons else 'kept'}"
    return text + (", zeros aligned by position" if options.zero_match == "linear" else "")


def add_scoring_options(parser: ArgumentContainer, seed_purpose: str = "seed of the resampling") -> None:
    """Add the options that `read_scoring_options` reads back."""
    parser.add_argument(
        "--metric",
        type=_parse_metrics,
        action="extend",
        metavar="NAME[,NAME...]",
        help=f"report only these of {', '.join(METRICS)}, or all; may be repeated",
    )
    parser.add_argument(
        "--match",
        choices=MATCH_MODES,
        help="how a response mention matches a key mention (default: head for a CorefUD key, else exact)",
    )
    parser.add_argument(
        "--zero-match",
        choices=ZERO_MATCH_MODES,
        help="align zero mentions by their dependencies or only by position (default: dependent)",
    )
    parser.add_argument(
        "--drop-singletons",
        action="store_true",
        default=None,
        help="remove chains of one mention from the key and the responses (default for a CorefUD key)",
    )
    parser.add_argument(
        "--keep-singletons",
        action="store_true",
        help="score chains of one mention (default for any other key)",
    )
    parser.add_argument(
        "--margin",
        type=_parse_margin,
        default=DEFAULT_MARGIN,
        metavar="POINTS",
        help=f"margin of the equivalence test, in points of CoNLL F1 (default: {DEFAULT_MARGIN})",
    )
    add_seed_option(parser, seed_purpose)


def read_scoring_options(
    arguments: argparse.Namespace, default_metrics: tuple[str, ...] = DEFAULT_METRICS
) -> ScoringOptions:
    """Return the options that `add_scoring_options` added. The key's defaults are not yet resolved."""
    if arguments.drop_singletons and arguments.keep_singletons:
        raise UserError("got both --drop-singletons and --keep-singletons; expected at most one")
    return ScoringOptions(
        metrics=tuple(arguments.metric or default_metrics),
        match=arguments.match,
        zero_match=arguments.zero_match,
        drop_singletons=False if arguments.keep_singletons else arguments.drop_singletons,
        seed=arguments.seed,
        margin=arguments.margin,
    )


def _parse_metrics(text: str) -> list[str]:
    names = text.lower().split(",")
    try:
        ScoringOptions(tuple(names))
    except UserError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
    return names


def _parse_margin(text: str) -> float:
    try:
        return ScoringOptions(margin=float(text)).margin
    except (ValueError, UserError):
        raise argparse.ArgumentTypeError(f"expected a positive number, got {text!r}") from None
