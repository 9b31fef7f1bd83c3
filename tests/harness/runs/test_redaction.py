from pathlib import Path

import pytest

from harness.runs.redaction import PathRedactor


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("/home/ann/corpus/a.conll:3: bad cell", "a.conll:3: bad cell"),
        ("skipped '/srv/x/a.txt', (/srv/y/b.txt)", "skipped 'a.txt', (b.txt)"),
        ("taggers:/opt/a/x.py:f@1,/opt/b/y.py:g@2|seed:1", "taggers:x.py:f@1,y.py:g@2|seed:1"),
        ("linear=/opt/models/x+nn", "linear=x+nn"),
        ("in /srv/corpora/gum/ and elsewhere", "in gum/ and elsewhere"),
        (r"at C:\Users\Ann\mine.py:4", "at mine.py:4"),
        (r"at \\server\share\a.conll", "at a.conll"),
    ],
)
def test_an_absolute_path_is_shortened_to_its_last_component(text, expected):
    assert PathRedactor().redact_text(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "bc/cctv/00/cctv_0001",
        "https://example.org/a/b",
        "wins/ties/losses 1/2/3",
        "../a/b.conll",
        "a / b",
        "/.",
    ],
)
def test_other_slashes_are_unchanged(text):
    assert PathRedactor().redact_text(text) == text


def test_the_directory_of_an_input_may_contain_spaces(tmp_path):
    directory = tmp_path / "My Documents" / "corpus, 2nd edition"
    assert (
        PathRedactor([directory]).redact_text(f"at {Path(directory, 'dev', 'a.conll')}:1") == "at a.conll:1"
    )


def test_redacted_names_stay_distinct():
    assert list(PathRedactor().redact_names(["/a/b/x", "x", "/c/d/x"]).values()) == ["x (2)", "x", "x (3)"]
