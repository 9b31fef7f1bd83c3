import csv

import pytest

from j2n.commands.study import main


@pytest.fixture
def run_study(tmp_path):
    """Return a function that runs a study and returns a reader of its tables by name."""

    def read_rows(name):
        with (tmp_path / "out" / f"{name}.csv").open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))

    def run_command(name, *arguments):
        main([name, *map(str, arguments), "--out", str(tmp_path / "out")])
        return read_rows

    return run_command


@pytest.fixture
def write_columns(tmp_path):
    """Return a function that writes `word/POS[/chunk]` sentences as a three-column file."""

    def write_file(name, *sentences):
        tokens = ([[*token.split("/"), "O"][:3] for token in sentence.split()] for sentence in sentences)
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_text("\n\n".join("\n".join(map(" ".join, rows)) for rows in tokens) + "\n")
        return path

    return write_file


@pytest.fixture
def write_treebank(tmp_path):
    """Return a function that writes `word/POS/head/relation` sentences as a CoNLL-U file."""

    def write_file(name, *sentences):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        with path.open("w") as file:
            for sentence in sentences:
                for number, token in enumerate(sentence.split(), 1):
                    word, tag, head, relation = token.split("/")
                    print(number, word, "_", "_", tag, "_", head, relation, "_", "_", sep="\t", file=file)
                print(file=file)
        return path

    return write_file
