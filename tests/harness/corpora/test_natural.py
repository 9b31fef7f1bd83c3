import hashlib
import json

import pytest

from conll2011.errors import InputError
from harness.corpora import natural
from j2n.natural.sources import Source, read_sources

PASSAGE = "It rained. The poor stayed\nin, for they had no coats."


@pytest.fixture
def book_path(tmp_path, monkeypatch):
    label = {
        "file": "7.txt",
        "start": 7,
        "end": 7 + len(PASSAGE),
        "sha256": hashlib.sha256(PASSAGE.encode()).hexdigest()[:12],
        "phrase": [11, 19],
        "reading": "people",
        "coreferent": [[35, 39]],
    }
    (tmp_path / "labels").write_text(json.dumps(label))
    source = Source("books", "test", "Rain", "", "", "a/b", "abc", "7.txt")
    monkeypatch.setattr(natural, "PASSAGES_PATH", tmp_path / "labels")
    monkeypatch.setattr(natural, "read_sources", lambda: [source])
    (tmp_path / "clone").mkdir()
    return tmp_path / "clone" / "7.txt"


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_offsets_become_token_spans(book_path, tmp_path, newline):
    book_path.write_text(f"Title\n\n{PASSAGE} The end.", newline=newline)
    (passage,) = natural.load_natural_passages(tmp_path, ["test"])
    assert (passage.target, passage.document.chains) == ((3, 4), (((3, 4), (9, 9)),))
    assert passage.hit[:4] == (1, 1, "people", "plural")


def test_missing_book_or_other_edition_is_refused(book_path, tmp_path):
    with pytest.raises(InputError, match="found no copy of Rain"):
        natural.load_natural_passages(tmp_path, ["test"])
    book_path.write_text(f"New title\n\n{PASSAGE}")
    with pytest.raises(InputError, match=r"7\.txt:1: the text differs"):
        natural.load_natural_passages(tmp_path, ["test"])


def test_shipped_labels_are_split_by_author():
    books = [source for source in read_sources() if source.collection == "books"]
    labels = [json.loads(line) for line in natural.PASSAGES_PATH.read_text().splitlines()]
    assert len(labels) >= 200
    assert {label["file"] for label in labels} <= {book.file for book in books}
    assert len({(book.author, book.split) for book in books}) == len({book.author for book in books})
