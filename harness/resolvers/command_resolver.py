"""A resolver in another process, which reads and writes JSON lines. It is started once per run."""

import json
import shlex
import subprocess
from collections.abc import Sequence
from pathlib import PurePath
from typing import Any

from conll2011.errors import UserError
from conll2011.support.fingerprints import fingerprint_value
from harness.annotation.plan import ANNOTATED_LAYERS
from harness.execution.context import ExecutionContext
from harness.execution.jobs import Job, TaskResults, Tasks
from harness.resolvers.resolver import (
    ResolverInput,
    ResolverInputs,
    ResolverOutputs,
    ResolverSettings,
    describe_animacy_use,
    run_chain_job,
    validate_chains,
)

COMMAND_PREFIX = "command="

_CHAIN_FIELDS = ("predicted_clusters", "clusters")
"""In order of precedence. A request contains neither, so neither can be a copy of the key."""


class CommandResolver:
    needs = frozenset(ANNOTATED_LAYERS)
    accepts_mentions = True

    def __init__(self, spec: str, settings: ResolverSettings) -> None:
        self._arguments = _split_command(spec)
        self._working_directory = settings.working_directory
        self.name = get_command_name(spec)
        # Never cached: the command line does not identify the model behind it.
        self._job = Job("Coreference", "documents", None, self._resolve_tasks)

    def get_signature(self) -> dict[str, Any]:
        return {"name": self.name, "fingerprint": fingerprint_value(self._arguments)}

    def collect_notes(self, is_animacy_marked: bool) -> list[str]:
        return describe_animacy_use(self.name, "animate", is_animacy_marked)

    def announce_steps(self, context: ExecutionContext) -> None:
        pass

    def resolve_batch(self, inputs: ResolverInputs, context: ExecutionContext) -> ResolverOutputs:
        return run_chain_job(self._job, inputs, context)

    def _resolve_tasks(self, tasks: Tasks) -> TaskResults:
        requests = [
            _encode_request(f"{document_id}#{index}", item)
            for document_id, inputs in tasks.items()
            for index, item in enumerate(inputs)
        ]
        responses = self._parse_responses(
            self._run_command(requests), [request["doc_key"] for request in requests]
        )
        for document_id, inputs in tasks.items():
            source = f"the resolver {self.name}, on the document {document_id},"
            results = [responses[f"{document_id}#{index}"] for index in range(len(inputs))]
            yield (
                document_id,
                [validate_chains(chains, item, source) for chains, item in zip(results, inputs, strict=True)],
            )

    def _run_command(self, requests: Sequence[dict[str, Any]]) -> bytes:
        request_lines = "".join(f"{json.dumps(request)}\n" for request in requests).encode()
        try:
            process = subprocess.run(
                self._arguments,
                input=request_lines,
                stdout=subprocess.PIPE,
                cwd=self._working_directory,
                check=False,
            )
        except OSError as error:
            raise UserError(f"the resolver {self.name} could not be started: {error}") from None
        if process.returncode:
            raise UserError(f"the resolver {self.name} exited with status {process.returncode}; expected 0")
        return process.stdout

    def _parse_responses(self, output: bytes, document_keys: Sequence[str]) -> dict[str, Any]:
        """Return the unvalidated chains by `doc_key`."""
        pending_keys = set(document_keys)
        responses = {}
        for number, line in enumerate(output.splitlines(), 1):
            if not line.strip():
                continue
            location = f"line {number} of the output of the resolver {self.name}"
            key, chains = _parse_response(line, location)
            if key not in pending_keys:
                raise UserError(
                    f"{location} has the unknown or repeated doc_key {key!r}; expected a request's"
                )
            pending_keys.remove(key)
            responses[key] = chains
        if pending_keys:
            raise UserError(
                f"the resolver {self.name} answered {len(responses)} of {len(document_keys)} requests; "
                f"expected a line with the doc_key {min(pending_keys)!r}"
            )
        return responses


def get_command_name(spec: str) -> str:
    """Return the stem of the command's script, or else of its program."""
    program, *arguments = map(PurePath, _split_command(spec))
    return next((path for path in arguments if path.suffix in (".py", ".sh")), program).stem


def _split_command(spec: str) -> list[str]:
    command = spec.partition("=")[2]
    try:
        arguments = shlex.split(command)
    except ValueError as error:
        raise UserError(f"cannot parse the resolver's command {command!r}: {error}") from None
    if not arguments:
        raise UserError(
            f"the resolver {spec!r} has no command; expected {COMMAND_PREFIX}PROGRAM [ARGUMENT...]"
        )
    return arguments


def _encode_request(document_key: str, item: ResolverInput) -> dict[str, Any]:
    sentences = item.sentences
    return {
        "doc_key": document_key,
        "sentences": [sentence.words for sentence in sentences],
        "speakers": [sentence.speakers or ["-"] * len(sentence) for sentence in sentences],
        "tags": [sentence.tags for sentence in sentences],
        "parse": [sentence.parse for sentence in sentences],
        "entities": [sentence.entities for sentence in sentences],
        "animate": [sorted(sentence.animate) for sentence in sentences],
        "mentions": item.mentions,
    }


def _parse_response(line: bytes, location: str) -> tuple[str, Any]:
    try:
        record = json.loads(line)
    except ValueError:
        record = None
    if isinstance(record, dict) and isinstance(record.get("doc_key"), str):
        for field_name in _CHAIN_FIELDS:
            if field_name in record:
                return record["doc_key"], record[field_name]
    raise UserError(
        f"{location} is {line.decode(errors='replace')!r:.80}; expected a JSON object with doc_key and "
        "clusters. Write log messages to standard error"
    )
