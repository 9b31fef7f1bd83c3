"""Manage the resources that the stages of one run share: the job runner, the JVM and the workers."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import cached_property, partial
from typing import Any

from conll2011.document import Document
from conll2011.support.status import logger
from corenlp import runtime
from corenlp.server import Server
from harness.execution.jobs import Job, JobRunner, TaskResults, Tasks
from harness.execution.options import ExecutionOptions
from harness.execution.result_cache import ResultCache
from harness.execution.workers import Step, WorkerPool, open_cluster_pool, open_local_pool


class ExecutionContext:
    def __init__(
        self, job_runner: JobRunner, server: Server, scheduler: str | None, cleanup: ExitStack
    ) -> None:
        self.job_runner = job_runner
        self._server, self._scheduler, self._cleanup = server, scheduler, cleanup
        self._runtime_identity = runtime.get_runtime_identity(server.settings.java)
        self._jobs: dict[str, Job] = {}
        self._properties: dict[str, Mapping[str, str]] = {}
        self._upcoming_steps: list[Step] = []

    def get_corenlp_job(self, label: str, unit: str, step: Step, qualifier: str) -> Job:
        """Return the job that runs `step`. Steps with equal properties share one job and its results.

        `qualifier` is appended to `label` if another job already has that label.
        """
        fingerprint = repr((self._runtime_identity, step.properties))
        if fingerprint not in self._jobs:
            if label in self._properties:
                label = f"{label} ({qualifier})"
            self._properties[label] = dict(step.properties)
            self._jobs[fingerprint] = Job(label, unit, fingerprint, partial(self._run_step, step))
        return self._jobs[fingerprint]

    def announce_step(self, step: Step) -> None:
        """Announce the steps in pipeline order before any runs, so that one JVM starts with all their jars.

        When a step misses the cache, the later ones nearly always do, so their models are preloaded.
        """
        self._server.require_jars(step.jars)
        if step not in self._upcoming_steps:
            self._upcoming_steps.append(step)

    def get_corenlp_signature(self) -> dict[str, Any]:
        """Return the CoreNLP and Java versions, and the properties of each step that was requested."""
        return {**self._runtime_identity, "properties": self._properties}

    def _run_step(self, step: Step, tasks: Tasks) -> TaskResults:
        if step in self._upcoming_steps:
            self._worker_pool.preload_models(self._upcoming_steps[self._upcoming_steps.index(step) + 1 :])
            self._upcoming_steps.clear()
        return self._worker_pool.run_step(step, tasks)

    @cached_property
    def _worker_pool(self) -> WorkerPool:
        # Lazy, because a fully cached run needs neither a JVM nor a cluster.
        if self._scheduler:
            return self._cleanup.enter_context(open_cluster_pool(self._server.settings, self._scheduler))
        return self._cleanup.enter_context(open_local_pool(self._server))


@contextmanager
def open_execution_context(
    documents: Iterable[Document], options: ExecutionOptions
) -> Iterator[ExecutionContext]:
    """Yield the context of a run on `documents`. On success, log how many results were reused."""
    cache = None if options.cache is False else ResultCache(None if options.cache is True else options.cache)
    job_runner = JobRunner(documents, cache, reuse=options.reuse, skip_failed=options.skip_failed)
    with ExitStack() as cleanup:
        server = options.server or cleanup.enter_context(Server(options.server_settings))
        yield ExecutionContext(job_runner, server, options.scheduler, cleanup)
    for line in job_runner.format_reuse_summary():
        logger.info(line)
