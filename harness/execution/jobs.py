"""Compute each distinct input once: across arms, across documents and, with a cache, across runs."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from conll2011.document import Document
from conll2011.errors import UserError
from conll2011.support.progress import track_progress
from harness.execution.code_fingerprint import fingerprint_pipeline_code
from harness.execution.result_cache import ResultCache

T = TypeVar("T")


class Failure(NamedTuple):
    cause: str


Tasks = Mapping[str, Sequence[Any]]
"""Inputs by document id."""

TaskResults = Iterable[tuple[str, list[Any] | Failure]]
"""Each document id with one JSON value per input, or with its failure. Documents may come in any order."""


@dataclass(frozen=True, eq=False)
class Job:
    """One computation of the pipeline. Within a run, results are shared by job identity."""

    label: str
    unit: str
    fingerprint: str | None
    """Everything besides the inputs that the results depend on. None disables the persistent cache."""
    compute: Callable[[Tasks], TaskResults]


@dataclass
class ReuseCounts:
    requested: int = 0
    cached: int = 0
    computed: int = 0


@dataclass
class _JobState:
    """Keys and results of a job's inputs so far."""

    keys: dict[Hashable, bytes] = field(default_factory=dict)
    results: dict[bytes, Any] = field(default_factory=dict)


class JobRunner:
    """Runs jobs and records the documents that failed."""

    def __init__(
        self,
        documents: Iterable[Document],
        cache: ResultCache | None,
        *,
        reuse: bool = True,
        skip_failed: bool = False,
    ) -> None:
        self.reuse = reuse
        self.skipped: dict[str, str] = {}
        self._documents = {document.id: document for document in documents}
        self._cache = cache if reuse else None
        self._skip_failed = skip_failed
        self._counts: dict[tuple[str, str], ReuseCounts] = defaultdict(ReuseCounts)
        self._states: dict[Job, _JobState] = defaultdict(_JobState)

    def run_job(self, job: Job, inputs: Mapping[str, Sequence[Hashable]]) -> dict[str, list[Any]]:
        """Return one result per input, by document id. Skipped documents are omitted."""
        inputs = self.drop_skipped(inputs)
        state = self._states[job] if self.reuse else _JobState()
        keys = {
            document_id: self._compute_keys(job, state, document_id, inputs[document_id])
            for document_id in inputs
        }
        counts = self._counts[job.label, job.unit]
        counts.requested += sum(map(len, keys.values()))
        cache = self._cache if job.fingerprint else None
        if cache:
            missing_keys = {key for row in keys.values() for key in row if key not in state.results}
            cached_results = cache.read_values(missing_keys)
            counts.cached += len(cached_results)
            state.results.update(cached_results)

        # Repeats only if a failed document was assigned an input that other documents share.
        while tasks := self._assign_pending_inputs(inputs, keys, state.results):
            with track_progress(job.label, sum(map(len, tasks.values()))) as advance:
                task_inputs = {document_id: list(task.values()) for document_id, task in tasks.items()}
                for document_id, outcome in job.compute(task_inputs):
                    if isinstance(outcome, Failure):
                        self._record_failure(document_id, job, outcome)
                    else:
                        new_results = dict(zip(tasks[document_id], outcome, strict=True))
                        state.results.update(new_results)
                        counts.computed += len(new_results)
                        if cache:
                            cache.write_values(new_results)
                    advance(len(tasks[document_id]))
        return {
            document_id: [state.results[key] for key in row]
            for document_id, row in self.drop_skipped(keys).items()
        }

    def drop_skipped(self, values: Mapping[str, T]) -> dict[str, T]:
        """Return `values`, which are by document id, without the skipped documents."""
        return {
            document_id: value for document_id, value in values.items() if document_id not in self.skipped
        }

    def format_reuse_summary(self) -> list[str]:
        """Return one line per job with its counts of computed, cached and repeated inputs."""
        return [
            f"{label}: {counts.computed:,} of {counts.requested:,} {unit} computed, {counts.cached:,} from "
            f"the cache, {counts.requested - counts.computed - counts.cached:,} repeated"
            + (" or skipped" if self.skipped else "")
            for (label, unit), counts in self._counts.items()
            if counts.requested
        ]

    def _compute_keys(
        self, job: Job, state: _JobState, document_id: str, inputs: Sequence[Hashable]
    ) -> list[bytes]:
        if not self.reuse:
            return [f"{index} {document_id}".encode() for index in range(len(inputs))]
        keys = []
        for item in inputs:
            key = state.keys.get(item)
            if key is None:
                key = state.keys[item] = compute_cache_key(job, item)
            keys.append(key)
        return keys

    def _assign_pending_inputs(
        self,
        inputs: Mapping[str, Sequence[Hashable]],
        keys: Mapping[str, list[bytes]],
        results: Mapping[bytes, Any],
    ) -> dict[str, dict[bytes, Hashable]]:
        """Assign each input without a result to one document that contains it."""
        assigned_keys: set[bytes] = set()
        tasks = {}
        # Longest first, so that no long document is left to run alone at the end.
        for document_id in sorted(
            self.drop_skipped(keys), key=lambda id_: (-self._documents[id_].length, id_)
        ):
            pairs = zip(keys[document_id], inputs[document_id], strict=True)
            task = {key: item for key, item in pairs if key not in results and key not in assigned_keys}
            if task:
                tasks[document_id] = task
                assigned_keys.update(task)
        return tasks

    def _record_failure(self, document_id: str, job: Job, failure: Failure) -> None:
        reason = f"{job.label.lower()}: {failure.cause}"
        if not self._skip_failed:
            origin = self._documents[document_id].origin
            location = f"{origin}: " if origin else ""
            cache_hint = "Completed results are cached. " if self._cache else ""
            raise UserError(
                f"{location}the document {document_id} failed in {reason}. "
                f"{cache_hint}--skip-failed drops such documents from every arm"
            )
        self.skipped[document_id] = reason


def compute_cache_key(job: Job, item: Hashable) -> bytes:
    """Hash the pipeline's code, the job's fingerprint and one input."""
    return hashlib.sha256(repr((fingerprint_pipeline_code(), job.fingerprint, item)).encode()).digest()
