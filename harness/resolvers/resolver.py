"""Define the interface of a resolver, and the checks on chains that come from outside CoreNLP."""

import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from conll2011.document import Clustering, Document, Layer, Sentence, Span
from conll2011.errors import UserError
from conll2011.support.files import StrPath
from corenlp.trace import ResolverTrace
from harness.execution.context import ExecutionContext
from harness.execution.jobs import Job

ResolverSpec = str | Callable[..., Any]
"""A built-in name, `command=COMMAND`, `module:object`, `file.py:object`, or the object itself."""


class ResolverInput(NamedTuple):
    sentences: tuple[Sentence, ...]
    mentions: tuple[Span, ...] | None = None
    """Sorted gold mention spans, or None if the resolver detects mentions. Never chains."""


class ResolverOutput(NamedTuple):
    chains: Clustering
    trace: ResolverTrace | None = None


ResolverInputs = Mapping[str, Sequence[ResolverInput]]
"""By document id, one input for each arm that uses the resolver."""

ResolverOutputs = dict[str, list[ResolverOutput]]


@dataclass(frozen=True)
class ResolverSettings:
    """What a resolver's constructor may need besides its spec."""

    documents: Sequence[Document] = ()
    """The corpus as it was read."""
    properties: Mapping[str, object] = field(default_factory=dict)
    working_directory: StrPath | None = None


class Resolver(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def needs(self) -> frozenset[Layer]:
        """Layers that every sentence must have."""

    @property
    def accepts_mentions(self) -> bool: ...

    def get_signature(self) -> dict[str, Any]:
        """Return the resolver's name, and any fingerprint or properties, for the run signature."""

    def collect_notes(self, is_animacy_marked: bool) -> list[str]:
        """Return notes that qualify the resolver's scores. `is_animacy_marked` is about its inputs."""

    def announce_steps(self, context: ExecutionContext) -> None:
        """Announce the CoreNLP steps that `resolve_batch` will run, if any."""

    def resolve_batch(self, inputs: ResolverInputs, context: ExecutionContext) -> ResolverOutputs:
        """Resolve all inputs of all documents. Skipped documents are omitted."""


def run_chain_job(job: Job, inputs: ResolverInputs, context: ExecutionContext) -> ResolverOutputs:
    """Run a job whose result for each input is a JSON list of chains."""
    return {
        document_id: [ResolverOutput(_convert_chains(chains)) for chains in results]
        for document_id, results in context.job_runner.run_job(job, inputs).items()
    }


def validate_chains(chains: object, resolver_input: ResolverInput, source: str) -> Clustering:
    """Return `chains` as tuples. Raise a UserError that starts with `source` if they are invalid."""
    try:
        clustering = _convert_chains(chains)
    except (TypeError, ValueError):
        raise UserError(
            f"{source} returned {chains!r:.100}; expected a list of chains, each a list of (first, last) "
            "token indices, such as [[(0, 1), (4, 4)]]"
        ) from None
    token_count = sum(map(len, resolver_input.sentences))
    gold_mentions = None if resolver_input.mentions is None else frozenset(resolver_input.mentions)
    for span in (span for chain in clustering for span in chain):
        if not 0 <= span[0] <= span[1] < token_count:
            raise UserError(
                f"{source} returned the span {span}; expected 0 <= first <= last <= {token_count - 1}"
            )
        if gold_mentions is not None and span not in gold_mentions:
            raise UserError(
                f"{source} returned the span {span}; expected one of the gold mentions that it got"
            )
    return clustering


def describe_animacy_use(name: str, field_name: str, is_animacy_marked: bool) -> list[str]:
    """Return the note for a resolver that may ignore the marked animacy."""
    return (
        [f"The animacy that `agree` marks counts only if {name} reads `{field_name}`."]
        if is_animacy_marked
        else []
    )


def _convert_chains(chains: Any) -> Clustering:
    if isinstance(chains, str | Mapping):
        raise TypeError(type(chains))
    clustering = (tuple(map(_convert_span, chain)) for chain in chains)
    return tuple(filter(None, clustering))


def _convert_span(span: Iterable[Any]) -> Span:
    first, last = map(operator.index, span)
    return first, last
