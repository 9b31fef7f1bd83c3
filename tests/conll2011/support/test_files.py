import pytest
from hypothesis import given
from hypothesis import strategies as st

from conll2011.errors import InputError
from conll2011.formats.source import SourceFile
from conll2011.support import files
from conll2011.support.files import escape_csv_formula, open_text, read_text


def test_only_cr_and_lf_end_lines(tmp_path):
    (tmp_path / "a").write_bytes("\ufeffa\u2028b\x85\r\nc\rd".encode())
    assert list(open_text(tmp_path / "a")) == ["a\u2028b\x85\n", "c\n", "d"]


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        (b"\xef\xbb\xbfa\nb\n\xe9", 3, "0xe9"),
        (b"line\n" * 100_000 + b"caf\xe9\n", 100_001, "0xe9"),
        (b"a\rb\r\nc\r\xe9", 4, "0xe9"),
        (b"a\rb\r\nc\r\0", 4, "zero bytes"),
        ("a\nb".encode("utf-16"), 1, "UTF-16"),
        ("a\nb".encode("utf-16-le"), 1, "UTF-16"),
    ],
    ids=["bom", "long", "old Mac", "zero", "utf-16", "utf-16 without bom"],
)
def test_other_encodings_are_named_with_their_line(tmp_path, content, line, cause):
    (tmp_path / "a").write_bytes(content)
    with pytest.raises(InputError, match=f"a:{line}: not UTF-8.*{cause}"):
        read_text(tmp_path / "a")


def test_a_closed_standard_input_is_an_input_error(monkeypatch):
    monkeypatch.setattr("sys.stdin", None)
    with pytest.raises(InputError, match="<stdin>: standard input is closed"):
        read_text("-")


def test_a_missing_file_is_an_input_error(tmp_path):
    with pytest.raises(InputError, match="No such file"):
        read_text(tmp_path / "a")


@given(lines=st.lists(st.sampled_from(["", " \t", "a", " b "]), max_size=12), size=st.integers(1, 12))
def test_blocks_do_not_depend_on_where_chunks_end(tmp_path_factory, lines, size):
    path = tmp_path_factory.getbasetemp() / "blocks"
    path.write_text("\n".join(lines))
    expected = []
    for number, line in enumerate(lines, 1):
        if line.strip():
            if not expected or expected[-1][-1][0] != number - 1:
                expected.append([])
            expected[-1].append((number, line))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(files, "_CHUNK_BYTES", size)
        actual = [list(zip(numbers, rows, strict=True)) for numbers, rows in SourceFile(path).read_blocks()]
    assert actual == expected


def test_csv_formulas_are_escaped():
    for text in ["=1+1", " @SUM(A1)", "+x", "-2+3", "\tx"]:
        assert escape_csv_formula(text) == "'" + text
    assert (escape_csv_formula("a=b"), escape_csv_formula("")) == ("a=b", "")
