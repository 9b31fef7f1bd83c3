"""Run CoreNLP steps on local threads or on a Dask cluster, and retry each failure once."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

from conll2011.errors import UserError
from conll2011.support.status import logger
from corenlp import preloading
from corenlp.resolution import ResolutionStep
from corenlp.server import AnnotationError, Server, Settings
from corenlp.steps import LayerStep
from harness.execution.code_fingerprint import fingerprint_pipeline_code
from harness.execution.jobs import Failure, TaskResults, Tasks

Step = LayerStep | ResolutionStep

_CONNECT_TIMEOUT_SECONDS = 10


@dataclass(frozen=True)
class WorkerPool:
    server: Server
    executor: Executor
    get_capacity: Callable[[], int]
    """Return the number of tasks to keep in flight. A cluster's capacity can change during a run."""
    scheduler: str | None = None
    retryable_errors: tuple[type[Exception], ...] = (AnnotationError,)

    def preload_models(self, steps: Sequence[Step]) -> None:
        """Load the models of `steps` in the background, if the local JVM has a core and memory to spare."""
        if self.scheduler is None and self.server.get_concurrency() > 1:
            for step in steps:
                self.server.start(step.jars)
            preloading.preload_models(self.server, steps)

    def run_step(self, step: Step, tasks: Tasks) -> TaskResults:
        """Yield each document id with its results, in order of completion."""
        if self.scheduler is None:
            # Start in the main thread, so that Ctrl-C can interrupt a download.
            self.server.start(step.jars)
        try:
            yield from self._dispatch_tasks(step, tasks)
        except Exception as error:
            if self.scheduler is None or isinstance(error, UserError):
                raise
            raise UserError(f"the cluster at {self.scheduler} failed: {error!r}") from error

    def _dispatch_tasks(self, step: Step, tasks: Tasks) -> TaskResults:
        pending_ids = deque(tasks)
        running: dict[Future[list[Any]], str] = {}
        failed_ids: deque[str] = deque()
        while pending_ids or running:
            free_slots = 0 if failed_ids else self.get_capacity() - len(running)
            for _ in range(min(free_slots, len(pending_ids))):
                document_id = pending_ids.popleft()
                running[self._submit_task(step, tasks[document_id])] = document_id
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                document_id = running.pop(future)
                try:
                    yield document_id, future.result()
                except self.retryable_errors:
                    failed_ids.append(document_id)
            # A JVM crash fails every in-flight request; retry each serially.
            while failed_ids and not running:
                document_id = failed_ids.popleft()
                yield document_id, self._retry_task(step, tasks[document_id])

    def _retry_task(self, step: Step, inputs: Sequence[Any]) -> list[Any] | Failure:
        try:
            return self._submit_task(step, inputs, restart_jvm=True).result()
        except self.retryable_errors as error:
            return Failure(f"CoreNLP failed on it twice: {error}")

    def _submit_task(
        self, step: Step, inputs: Sequence[Any], *, restart_jvm: bool = False
    ) -> Future[list[Any]]:
        return self.executor.submit(
            _execute_task, self.server, step, inputs, restart_jvm, fingerprint_pipeline_code()
        )


def _execute_task(
    server: Server, step: Step, inputs: Sequence[Any], restart_jvm: bool, client_fingerprint: str
) -> list[Any]:
    # Results are cached under the client's code fingerprint.
    if client_fingerprint != fingerprint_pipeline_code():
        raise UserError("a worker has another version of j2n-harness; install the same version on every node")
    if restart_jvm:
        server.stop()
    return step.run(server, inputs)


@contextmanager
def open_local_pool(server: Server) -> Iterator[WorkerPool]:
    """Yield a pool of threads that share one JVM."""
    thread_count = server.get_concurrency()
    executor = ThreadPoolExecutor(thread_count)
    try:
        yield WorkerPool(server, executor, lambda: 2 * thread_count)
    finally:
        # After Ctrl-C the threads stay blocked until the JVM exits, which happens after this.
        executor.shutdown(wait=False, cancel_futures=True)


@contextmanager
def open_cluster_pool(settings: Settings, scheduler: str) -> Iterator[WorkerPool]:
    """Yield the workers of a dask.distributed cluster, each with its own JVM."""
    try:
        from distributed import Client, KilledWorker
    except ImportError as error:
        raise UserError("--scheduler needs Dask: install this project with its extra, '.[dask]'") from error
    try:
        client = Client(scheduler, set_as_default=False, timeout=_CONNECT_TIMEOUT_SECONDS)
    except (OSError, ValueError) as error:
        raise UserError(f"cannot reach a Dask scheduler at {scheduler}: {error}") from error

    def get_capacity() -> int:
        return 2 * max(1, int(sum(client.nthreads().values())))

    # A new Server per run, because closing the workers' copies is permanent.
    server = Server(settings)
    with client:
        if not client.nthreads():
            logger.info("The cluster at %s has no workers yet; waiting for one.", scheduler)
        executor = client.get_executor(pure=False)
        try:
            yield WorkerPool(server, executor, get_capacity, scheduler, (AnnotationError, KilledWorker))
        finally:
            with suppress(Exception):  # If the scheduler is down, the JVMs exit at their idle timeout.
                executor.shutdown(wait=False)
                client.run(Server.close, server, on_error="ignore")
