"""Warnings about a key and its responses, for every command that scores."""

from collections.abc import Iterator, Sequence

from conll2011.document import Document, Span
from conll2011.heads import get_head_source
from conll2011.metrics import Match
from conll2011.metrics.alignment import has_annotated_heads
from conll2011.metrics.overlap import find_repeated_spans
from harness.scoring.arms import Responses
from harness.scoring.examples import format_document_examples, format_span_examples
from harness.scoring.options import ScoringOptions, has_corefud_rules, resolve_options

_MAX_REFERENCE_REPEATS = 10
"""The reference scorer aborts after removing this many repeated mentions."""

_MAX_STRAY_SINGLETON_SHARE = 0.01
_MIN_SYSTEMATIC_SINGLETON_SHARE = 0.1


def collect_warnings(key: Sequence[Document], responses: Responses, options: ScoringOptions) -> list[str]:
    """Return the warnings about `key` and each arm's documents. Examples follow on indented lines."""
    options = resolve_options(options, key)
    corefud_rules = has_corefud_rules(key, options)
    warnings = list(_check_key(key, corefud_rules))
    if options.match != Match.EXACT:
        warnings += _check_heads(key, responses)
    for name, documents in responses.items():
        if not any(document.chains for document in documents):
            warnings.append(f"{name} has no mentions, so it scores 0")
        if not corefud_rules:
            warnings += _check_response_repeats(key, documents, name)
    if not options.drop_singletons:
        warnings += _check_singletons(key, responses)
    return warnings


def _check_key(key: Sequence[Document], corefud_rules: bool) -> Iterator[str]:
    empty_documents = [document for document in key if not document.chains]
    if len(empty_documents) == len(key):
        yield "the key has no mentions, so every score is 0"
    elif empty_documents:
        yield (
            f"{len(empty_documents):,} of the key's {len(key):,} documents have no mention. If they were "
            f"never annotated, remove them, since every response mention in them counts as wrong:"
            f"{format_document_examples(empty_documents)}"
        )
    if repeats := [(document, span) for document in key for span in find_repeated_spans(document.chains)]:
        consequence = (
            "They are counted as in the CorefUD scorer, so a perfect response need not score 100"
            if corefud_rules
            else "As in the reference scorer every copy counts, so a perfect response need not score 100, "
            "and CEAF can exceed it"
        )
        examples = format_span_examples(repeats)
        yield f"the key lists {len(repeats)} span(s) more than once. {consequence}:{examples}"


def _check_heads(key: Sequence[Document], responses: Responses) -> Iterator[str]:
    if not _has_annotated_heads(key):
        yield f"the key has no annotated heads, so matching uses heads from {get_head_source(key)}"
    elif names := [name for name, documents in responses.items() if not _has_annotated_heads(documents)]:
        yield (
            f"the mentions of {', '.join(names)} have no annotated heads, so those that are not in the key "
            f"use heads from {get_head_source(key)}"
        )


def _has_annotated_heads(documents: Sequence[Document]) -> bool:
    return all(has_annotated_heads(document.chains) for document in documents)


def _check_response_repeats(
    key: Sequence[Document], response: Sequence[Document], name: str
) -> Iterator[str]:
    matched: list[tuple[Document, Span]] = []
    unmatched: list[tuple[Document, Span]] = []
    removed_count = 0
    for key_document, document in zip(key, response, strict=True):
        if repeats := find_repeated_spans(document.chains):
            key_spans: set[Span] = set().union(*key_document.chains)
            for span, copies in repeats.items():
                (matched if span in key_spans else unmatched).append((document, span))
                removed_count += len(copies) - 1 if span in key_spans else 0
    if matched:
        precedent = "The reference scorer does the same"
        if removed_count > _MAX_REFERENCE_REPEATS:
            precedent += f" up to {_MAX_REFERENCE_REPEATS} repeats, and would refuse this file"
        yield (
            f"{name} has {removed_count} repeat(s) of mentions in the key, and only the first copy counts. "
            f"{precedent}:{format_span_examples(matched)}"
        )
    if unmatched:
        yield (
            f"{name} repeats {len(unmatched)} span(s) that are not in the key. As in the reference scorer "
            f"every copy counts against precision:{format_span_examples(unmatched)}"
        )


def _check_singletons(key: Sequence[Document], responses: Responses) -> Iterator[str]:
    """Warn once if only one side has singletons, which indicates two annotation schemes."""
    key_share = _compute_singleton_share(key)
    if key_share is None:
        return
    shares = {
        name: share
        for name, documents in responses.items()
        if (share := _compute_singleton_share(documents)) is not None
        and min(key_share, share) <= _MAX_STRAY_SINGLETON_SHARE
        and max(key_share, share) >= _MIN_SYSTEMATIC_SINGLETON_SHARE
    }
    if shares:
        (name, share), *others = shares.items()
        yield (
            f"singletons are {key_share:.0%} of the key's chains and {share:.0%} of those in {name}"
            f"{f', and likewise in {len(others)} more' if others else ''}. "
            "They count, as in the reference scorer; --drop-singletons leaves them out on both sides"
        )


def _compute_singleton_share(documents: Sequence[Document]) -> float | None:
    sizes = [len(chain) for document in documents for chain in document.chains]
    return sizes.count(1) / len(sizes) if sizes else None
