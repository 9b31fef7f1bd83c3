"""Provide `harness.resolve_text` and `harness.resolve_files`."""

import os
from collections.abc import Iterable
from typing import Any

from conll2011.formats.source import ReadLog
from conll2011.support.files import StrPath
from harness.annotation.plan import DEFAULT_PARSER
from harness.execution.options import ExecutionOptions
from harness.experiment.resolving.parts import check_part_tokens
from harness.experiment.resolving.results import ResolvedCorpus, ResolvedDocument
from harness.experiment.resolving.runner import design_resolution_arms, resolve_sources
from harness.experiment.resolving.sources import parse_text, read_sources
from harness.resolvers.registry import DEFAULT_RESOLVER
from harness.resolvers.resolver import ResolverSpec
from j2n.registry import TaggerSpec
from j2n.rewriting import RewriteSpec
from j2n.text.reader import TextFormat


def resolve_text(
    text: str,
    *,
    resolver: ResolverSpec = DEFAULT_RESOLVER,
    tagger: TaggerSpec | None = None,
    rewrite: RewriteSpec | None = None,
    parser: str = DEFAULT_PARSER,
    tokenized: bool = False,
    part_tokens: int | None = None,
    execution: ExecutionOptions | None = None,
) -> ResolvedDocument:
    """Return the chains of English prose or, with `tokenized`, of one sentence a line.

    The character offsets of the result index `text`. The other arguments are the command's options.
    """
    if not isinstance(text, str):
        raise TypeError(f"text must be a string, got {type(text).__name__}; for a path, use resolve_files")
    check_part_tokens(part_tokens)
    arms = design_resolution_arms(resolver, tagger, rewrite, parser=parser)
    source = parse_text(text, "<text>", tokenized=tokenized, is_split=part_tokens is not None)
    return resolve_sources([source], arms, part_tokens, execution or ExecutionOptions()).documents[0]


def resolve_files(
    paths: StrPath | Iterable[StrPath],
    *,
    resolver: ResolverSpec = DEFAULT_RESOLVER,
    tagger: TaggerSpec | None = None,
    rewrite: RewriteSpec | None = None,
    with_baseline: bool = False,
    pos: str | None = None,
    trees: str | None = None,
    parser: str = DEFAULT_PARSER,
    text_format: TextFormat | None = None,
    part_tokens: int | None = None,
    execution: ExecutionOptions | None = None,
    **corpus_options: Any,
) -> ResolvedCorpus:
    """Return the chains of text files, directories or corpora, as `python -m harness.resolve` does.

    `with_baseline` also resolves each document without the rewrite. `corpus_options` go to `read_corpus`.
    """
    check_part_tokens(part_tokens)
    arms = design_resolution_arms(
        resolver, tagger, rewrite, with_baseline=with_baseline, pos=pos, trees=trees, parser=parser
    )
    path_list = [os.fspath(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)]
    log = ReadLog()
    sources = list(
        read_sources(path_list, text_format, log, is_split=part_tokens is not None, **corpus_options)
    )
    return resolve_sources(sources, arms, part_tokens, execution or ExecutionOptions(), log.notes)
