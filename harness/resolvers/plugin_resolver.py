"""A user's resolver that runs in this process: a function, or an object with `resolve_batch`."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from conll2011.document import Clustering
from conll2011.errors import UserError
from conll2011.support.plugins import load_plugin, run_plugin_code
from harness.annotation.plan import ANNOTATED_LAYERS
from harness.execution.context import ExecutionContext
from harness.execution.jobs import Job, TaskResults, Tasks
from harness.execution.plugin_attributes import get_plugin_name, has_parameter, read_needs
from harness.resolvers.resolver import (
    ResolverInput,
    ResolverInputs,
    ResolverOutputs,
    ResolverSpec,
    describe_animacy_use,
    run_chain_job,
    validate_chains,
)

_Batch = Sequence[tuple[str, ResolverInput]]
"""Inputs, each with its document id."""


class PluginResolver:
    def __init__(self, spec: ResolverSpec) -> None:
        self.name = get_plugin_name(spec)
        plugin = load_plugin(spec, kind="resolver", name=self.name, method="resolve_batch")
        self._fingerprint = plugin.fingerprint
        with run_plugin_code(f"the resolver {self.name} could not be loaded"):
            self.needs = read_needs(plugin.target, default=ANNOTATED_LAYERS)
            self._is_batched = hasattr(plugin.target, "resolve_batch")
            self._function = getattr(plugin.target, "resolve_batch", plugin.target)
            self._batch_size = getattr(plugin.target, "batch_size", None) if self._is_batched else 1
            self.accepts_mentions = has_parameter(self._function, "mentions")
        if self._batch_size is not None and (not isinstance(self._batch_size, int) or self._batch_size < 1):
            raise UserError(
                f"the resolver {self.name} has batch_size {self._batch_size!r}; expected a positive integer"
            )
        cache_fingerprint = f"{self.name} {plugin.fingerprint}" if plugin.declares_fingerprint else None
        self._job = Job("Coreference", "documents", cache_fingerprint, self._resolve_tasks)

    def get_signature(self) -> dict[str, Any]:
        return {"name": self.name, "fingerprint": self._fingerprint}

    def collect_notes(self, is_animacy_marked: bool) -> list[str]:
        return describe_animacy_use(self.name, "Sentence.animate", is_animacy_marked)

    def announce_steps(self, context: ExecutionContext) -> None:
        pass

    def resolve_batch(self, inputs: ResolverInputs, context: ExecutionContext) -> ResolverOutputs:
        return run_chain_job(self._job, inputs, context)

    def _resolve_tasks(self, tasks: Tasks) -> TaskResults:
        """Yield each document as soon as all its inputs are resolved, so that an interrupted run resumes."""
        items = [(document_id, item) for document_id, inputs in tasks.items() for item in inputs]
        batch_size = self._batch_size or len(items)
        results: dict[str, list[Clustering]] = defaultdict(list)
        for start in range(0, len(items), batch_size):
            batch = items[start : start + batch_size]
            for (document_id, item), chains in zip(batch, self._call_plugin(batch), strict=True):
                source = f"the resolver {self.name}, on the document {document_id},"
                results[document_id].append(validate_chains(chains, item, source))
                if len(results[document_id]) == len(tasks[document_id]):
                    yield document_id, results.pop(document_id)

    def _call_plugin(self, batch: _Batch) -> list[Any]:
        documents = [item.sentences for _, item in batch]
        mentions = [item.mentions for _, item in batch]
        subject = f"the document {batch[0][0]}" if len(batch) == 1 else f"a batch of {len(batch)} documents"
        with run_plugin_code(f"the resolver {self.name} failed on {subject}"):
            if not self._is_batched:
                keywords = {"mentions": mentions[0]} if self.accepts_mentions else {}
                return [_consume_iterators(self._function(documents[0], **keywords))]
            batch_keywords = {"mentions": mentions} if self.accepts_mentions else {}
            results = _consume_iterators(self._function(documents, **batch_keywords))
        if not isinstance(results, list) or len(results) != len(batch):
            received = f"{len(results)} results" if isinstance(results, list) else f"{results!r:.80}"
            raise UserError(
                f"the resolver {self.name} returned {received} for {subject}; expected one per document"
            )
        return results


def _consume_iterators(value: object) -> object:
    """Return `value` as nested lists, so that a generator's code runs under the plugin guard."""
    # An element of a tensor has `__iter__`, but no dimensions.
    is_scalar = isinstance(value, str | bytes | Mapping) or getattr(value, "ndim", 1) == 0
    if is_scalar or not isinstance(value, Iterable):
        return value
    return [_consume_iterators(item) for item in value]
