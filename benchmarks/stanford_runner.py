"""Run Stanford's own CoNLL-2011 runner, and check that its chains equal ours."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from benchmarks.measure import Measurement, measure_command
from conll2011.corpus import read_corpus
from conll2011.document import Document, Sentence
from conll2011.errors import UserError
from conll2011.formats import conll
from conll2011.support.output import open_output
from corenlp import install, runtime

_OPTIONS = (
    "-dcoref.conll2011 . -dcoref.replicate.conll true -dcoref.postprocessing true -dcoref.conll.output out"
)


def measure_runner(documents: Sequence[Document], directory: Path) -> Measurement:
    """Resolve one arm's `documents` in `directory`. Raise UserError unless the runner gives their chains."""
    inputs = [
        replace(document, sentences=tuple(map(_escape_parentheses, document.sentences)), chains=())
        for document in documents
    ]
    with open_output(directory / "corpus.v4_auto_conll", inputs=()) as file:
        conll.write(inputs, file)
    classpath = os.pathsep.join(map(str, install.get_classpath()))
    java = [str(runtime.find_java()), "-Xmx6g", "-Dfile.encoding=UTF-8", "-cp", classpath]
    command = [*java, "edu.stanford.nlp.dcoref.SieveCoreferenceSystem", *_OPTIONS.split()]
    # After writing its output, the runner fails because it has no Perl scorer.
    measurement = measure_command(["sh", "-c", '"$@" || true', "sh", *command], cwd=directory)

    outputs = [path for path in directory.glob("out*.coref.predicted.txt") if path.stat().st_size]
    responses = read_corpus(outputs, chains_only=True).documents if outputs else ()
    if len(responses) < len(documents):
        raise UserError(f"Stanford's runner stopped early:\n{measurement.stderr[-2000:]}")
    for document, response in zip(documents, responses, strict=True):
        if set(map(frozenset, document.chains)) != set(map(frozenset, response.chains)):
            raise UserError(f"our chains for {document.id} differ from those of Stanford's runner")
    return measurement


def _escape_parentheses(sentence: Sentence) -> Sentence:
    words = (word.replace("(", "-LRB-").replace(")", "-RRB-") for word in sentence.words)
    return replace(sentence, words=tuple(words))
