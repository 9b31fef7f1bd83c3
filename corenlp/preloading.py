"""Load the models of later steps while an earlier step runs. Each model loads on a single thread."""

from collections.abc import Iterable
from contextlib import suppress
from threading import Thread

from conll2011.document import Sentence
from conll2011.errors import UserError
from corenlp.resolution import ResolutionStep
from corenlp.server import Server
from corenlp.steps import LayerStep

_SAMPLE = Sentence(("Ann", "left"), ("NNP", "VBD"), ("(TOP(S(NP*)", "(VP*)))"), ())
_SAMPLE_DOCUMENT_NAME = "nw/wsj/sample"


def preload_models(server: Server, steps: Iterable[LayerStep | ResolutionStep]) -> list[Thread]:
    """Start a thread for each step that runs it on a sample, which makes the JVM load its models."""
    threads = [Thread(target=_run_sample, args=(server, step), daemon=True) for step in steps]
    for thread in threads:
        thread.start()
    return threads


def _run_sample(server: Server, step: LayerStep | ResolutionStep) -> None:
    # The step's own requests report a failure, with the document.
    with suppress(UserError):
        if isinstance(step, LayerStep):
            step.run(server, [step.create_input(_SAMPLE)])
        else:
            step.run(server, [step.create_input([_SAMPLE], document_name=_SAMPLE_DOCUMENT_NAME)])
