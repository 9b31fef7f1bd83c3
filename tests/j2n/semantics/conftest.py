import csv
import json
from pathlib import Path

import pytest

from conll2011.document import Dependency, Sentence
from j2n.__main__ import main
from j2n.corpora.wordnet import WordNet


@pytest.fixture(scope="session")
def wordnet():
    directory = Path("/usr/share/wordnet")
    if not directory.is_dir():
        pytest.skip("needs Debian's wordnet-base")
    return WordNet(directory)


@pytest.fixture(scope="session")
def parse_sentence():
    """Return a function that builds a sentence from `word/tag/head/relation` tokens (1-based heads)."""

    def build_sentence(text):
        words, tags, heads, relations = zip(*(token.split("/") for token in text.split()), strict=True)
        links = (Dependency(int(head) - 1, relation) for head, relation in zip(heads, relations, strict=True))
        return Sentence(words, tags, dependencies=tuple(links))

    return build_sentence


@pytest.fixture
def run_jsonl(capsys):
    """Return a function that runs a j2n command and returns its JSON records."""

    def run_command(*arguments):
        main([*map(str, arguments), "--format", "jsonl"])
        return list(map(json.loads, capsys.readouterr().out.splitlines()))

    return run_command


@pytest.fixture(scope="session")
def get_published_score():
    """Return a function that looks up an arm's score in results/semantics."""

    def find_score(study, measure, arm):
        with (Path(__file__).parents[3] / "results" / "semantics" / f"{study}.csv").open() as file:
            (row,) = (row for row in csv.DictReader(file) if (row["measure"], row["arm"]) == (measure, arm))
        return float(row["score"])

    return find_score
