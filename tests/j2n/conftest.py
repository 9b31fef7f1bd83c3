import sys

import pytest

from conll2011.document import Sentence


@pytest.fixture(scope="session")
def parse_tagged():
    """Return a function that parses `word/TAG word/TAG` into a sentence."""

    def parse_sentence(text):
        words, tags = zip(*(token.rsplit("/", 1) for token in text.split()), strict=True)
        return Sentence(words, tags)

    return parse_sentence


@pytest.fixture
def write_treebank(tmp_path):
    """Return a function that writes sentences of `word/TAG/head/relation` to a CoNLL-U file."""

    def write_file(name, *sentences):
        lines = []
        for sentence in sentences:
            for number, token in enumerate(sentence.split(" "), 1):
                word, tag, head, relation = token.split("/")
                lines.append(f"{number}\t{word}\t_\t_\t{tag}\t_\t{head}\t{relation}\t_\t_\n")
            lines.append("\n")
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_text("".join(lines), encoding="utf-8")
        return str(path)

    return write_file


@pytest.fixture
def working_directory(tmp_path, monkeypatch):
    """Change to an empty directory, and undo the plugin loader's changes to `sys.path` afterwards."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    return tmp_path
