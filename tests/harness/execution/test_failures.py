"""Documents on which the real CoreNLP crashes or times out."""

import os
import signal
from dataclasses import replace

import pytest

from conll2011.document import Sentence
from conll2011.errors import SourceLocation, UserError
from corenlp.resolution import ResolutionStep
from corenlp.server import Server, Settings
from harness import compare_taggers
from harness.corpora.packaged import load_sample


@pytest.fixture
def corpus():
    """Return three valid documents, and one with a mention whose head parse needs gigabytes and minutes."""
    length = 399
    parse = ("(TOP(NP*", *["*"] * (length - 2), "*))")
    oversized = Sentence(("the", "cat") * (length // 2) + (",",), ("NN",) * (length - 1) + (",",), parse, ())
    valid_documents = load_sample().documents[:3]
    return [
        *valid_documents,
        replace(
            valid_documents[0],
            name="oversized",
            sentences=(oversized,),
            origin=SourceLocation("corpus.conll", 7),
        ),
    ]


def test_skip_failed_drops_only_the_document_that_crashes_the_jvm(corpus, server):
    with Server(Settings(memory="1200m", threads=2)) as small_server:
        comparison = compare_taggers(corpus, "screen", cache=False, server=small_server, skip_failed=True)
    assert list(comparison.skipped) == ["oversized"]
    assert "ran out of memory" in comparison.skipped["oversized"]
    assert comparison.arms == compare_taggers(corpus[:3], "screen", cache=False, server=server).arms
    assert comparison.signature["corpus"]["documents"] == 3


def test_second_timeout_stops_the_run_and_names_the_document(corpus):
    message = r"corpus.conll:7: the document oversized failed.*twice.*timed out after 0.2 s.*--skip-failed"
    with Server(Settings(timeout=0.2)) as timed_server, pytest.raises(UserError, match=message):
        compare_taggers(corpus[3:], "identity", cache=False, server=timed_server)


def test_timeout_stops_the_jvm(corpus):
    with Server(Settings(timeout=0.2)) as timed_server:
        jvm = timed_server.start()
        with pytest.raises(UserError, match=r"timed out after 0\.2 s"):
            ResolutionStep().run(timed_server, [ResolutionStep().create_input(corpus[3].sentences)])
        assert not jvm.is_alive


def test_single_jvm_crash_does_not_change_results(corpus, server):
    class CrashingServer(Server):
        start_count = 0

        def start(self, jars=()):
            jvm = super().start(jars)
            self.start_count += 1
            if self.start_count == 4:
                os.kill(jvm.pid, signal.SIGKILL)
            return jvm

    with CrashingServer() as crashing_server:
        comparison = compare_taggers(corpus[:3], "screen", cache=False, server=crashing_server)
    assert crashing_server.start_count > 4
    assert comparison.arms == compare_taggers(corpus[:3], "screen", cache=False, server=server).arms
