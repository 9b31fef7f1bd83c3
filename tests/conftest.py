import signal
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

# A shell starts background jobs with Ctrl-C ignored, and the commands that we test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

ROOT = Path(__file__).resolve().parent.parent

# benchmarks/ and scripts/ are not in the wheel. Appended, so that the installed packages take precedence.
sys.path.append(str(ROOT))


@pytest.fixture(scope="session")
def data():
    """Return the directory of real corpora and expected answers, which is not part of the project."""
    directory = ROOT.parent / "shared" / "data"
    if not directory.is_dir():
        pytest.skip("needs the corpora in ../shared/data")
    return directory


@pytest.fixture(scope="session")
def server():
    """Yield the real CoreNLP, in one JVM for all tests that do not stop or break it."""
    from corenlp.server import Server

    with Server() as shared:
        yield shared


@pytest.fixture(scope="session")
def passage():
    """Return a factory of words-only documents, from sentences with spaces between their tokens."""
    from conll2011.document import Document, Sentence

    def make_document(name, *sentences, chains=(((0, 0), (1, 1)),)):
        return Document(name, tuple(Sentence(tuple(text.split())) for text in sentences), chains)

    return make_document
