"""Recount a scoreboard with scorch's metric functions, which share no code with this project."""

from collections.abc import Callable, Sequence
from functools import cache
from math import comb, isclose

from conll2011.document import Clustering, Document
from conll2011.errors import UserError
from conll2011.metrics import Alignment, Counts, Match, count_alignment
from conll2011.metrics.overlap import find_repeated_spans
from harness.scoring.alignment import align_documents, remove_repeated_spans
from harness.scoring.arms import Responses
from harness.scoring.scoreboard import Scoreboard

Partition = list[set[int]]

_MAX_MENTIONS = 20_000
"""In one document. scorch's tables are quadratic in it, and take gigabytes at this size."""

_DENOMINATORS: dict[str, Callable[[Partition], int]] = {
    "muc": lambda chains: sum(len(chain) - 1 for chain in chains),
    "bcub": lambda chains: sum(map(len, chains)),
    "ceafm": lambda chains: sum(map(len, chains)),
    "ceafe": len,
    "blanc_coref": lambda chains: sum(comb(len(chain), 2) for chain in chains),
    "blanc_noncoref": lambda chains: (sum(map(len, chains)) ** 2 - sum(len(c) ** 2 for c in chains)) // 2,
}
"""scorch returns only ratios. These denominators convert them to counts."""


def verify_with_scorch(key: Sequence[Document], responses: Responses, scoreboard: Scoreboard) -> list[str]:
    """Recount every document, and raise UserError if a count differs. Return lines on what was checked."""
    counted_metrics = scoreboard.totals[scoreboard.baseline]
    metrics = tuple(metric for metric in counted_metrics if metric in _DENOMINATORS)
    if not metrics:
        raise UserError(f"cannot verify {' or '.join(counted_metrics)}: scorch has no such metric")
    _check_sizes(key, responses)
    count_with_scorch = cache(_count_with_scorch)

    simplified_ids = set()
    for arm, documents in responses.items():
        for key_document, document, counts in zip(key, documents, scoreboard.counts[arm], strict=True):
            alignment = align_documents(key_document, document, scoreboard.options)
            if not _is_partition_pair(alignment):
                simplified_ids.add(key_document.id)
                chains = map(remove_repeated_spans, (alignment.key, alignment.response))
                alignment = Alignment(next(chains), next(chains), corefud_rules=alignment.corefud_rules)
                counts = count_alignment(alignment, metrics)
            for metric, expected in count_with_scorch(alignment.key, alignment.response, metrics).items():
                if not all(map(_is_close, counts[metric], expected)):
                    raise UserError(
                        f"scorch disagrees on {metric} for {arm} in document {key_document.id}: "
                        f"got {_format_counts(counts[metric])}; scorch counts {_format_counts(expected)}"
                    )

    lines = [f"verified: scorch gives the same {', '.join(metrics)} on all {len(key)} documents"]
    if scoreboard.options.match != Match.EXACT:
        lines.append(
            f"  scorch counted the mentions after {scoreboard.options.match} matching, which it lacks"
        )
    if simplified_ids:
        lines.append(
            f"  repeated spans, which scorch cannot score, were left out in {len(simplified_ids)} of them"
        )
    if unchecked_metrics := [metric for metric in counted_metrics if metric not in metrics]:
        lines.append(f"  not checked, since scorch has no such metric: {', '.join(unchecked_metrics)}")
    return lines


def _check_sizes(key: Sequence[Document], responses: Responses) -> None:
    for sides in zip(key, *responses.values(), strict=True):
        if max(sum(map(len, document.chains)) for document in sides) > _MAX_MENTIONS:
            raise UserError(
                f"cannot verify document {sides[0].id}: with more than {_MAX_MENTIONS:,} mentions, "
                "scorch would need too much memory"
            )


def _is_partition_pair(alignment: Alignment) -> bool:
    """Return whether no span is repeated, nor aligned differently on the two sides."""
    if find_repeated_spans(alignment.key) or find_repeated_spans(alignment.response):
        return False
    return len(alignment.counterparts) == 2 * len(
        alignment.key_mentions
    ) and alignment.counterparts.keys().isdisjoint(
        set().union(*alignment.key) & set().union(*alignment.original_response)
    )


def _count_with_scorch(key: Clustering, response: Clustering, metrics: tuple[str, ...]) -> dict[str, Counts]:
    mention_ids = {span: index for index, span in enumerate(set().union(*key, *response))}
    key_sets, response_sets = (
        [{mention_ids[span] for span in chain} for chain in chains if chain] for chains in (key, response)
    )
    # With no mention in common every numerator is 0, and scorch's CEAF raises an error.
    is_disjoint = set().union(*key_sets).isdisjoint(set().union(*response_sets))
    ratios = {} if is_disjoint else _compute_scorch_ratios(key_sets, response_sets, metrics)
    counts = {}
    for metric in metrics:
        recall, precision, _ = ratios.get(metric) or (0, 0, 0)
        key_total, response_total = _DENOMINATORS[metric](key_sets), _DENOMINATORS[metric](response_sets)
        counts[metric] = Counts(recall * key_total, key_total, precision * response_total, response_total)
    return counts


def _compute_scorch_ratios(
    key: Partition, response: Partition, metrics: Sequence[str]
) -> dict[str, Sequence[float] | None]:
    """Return recall, precision and F1 by metric, or None for a link type that the key lacks."""
    from scorch import scores

    functions = {"muc": scores.muc, "bcub": scores.b_cubed, "ceafm": scores.ceaf_m, "ceafe": scores.ceaf_e}
    ratios = {metric: functions[metric](key, response) for metric in metrics if metric in functions}
    if len(ratios) < len(metrics):
        ratios["blanc_coref"], ratios["blanc_noncoref"] = scores.fast_detailed_blanc(key, response)
    return ratios


def _is_close(actual: float, expected: float) -> bool:
    return isclose(actual, expected, rel_tol=1e-11, abs_tol=1e-9)


def _format_counts(counts: Counts) -> str:
    return "recall {:.12g}/{:.12g} and precision {:.12g}/{:.12g}".format(*counts)
