import pytest

from conll2011.document import Document, Sentence
from conll2011.errors import InputError
from harness.scoring.targets import read_targets

KEY = [Document(name, (Sentence(("The", "poor", "wait")),)) for name in ("a", "=b")]
TABLE = "document,first,last,stratum,animacy_list\na,0,1,people,animate\n'=b,2,2,,\nc,0,0,,\n"


@pytest.mark.parametrize(
    "data",
    [
        TABLE.encode(),
        TABLE.encode("utf-8-sig"),
        TABLE.replace("\n", "\r\n").encode(),
        TABLE.replace(",", ";").encode(),
        TABLE.replace(",", "\t").encode(),
        TABLE.replace(",", ", ").encode(),
        TABLE.replace("document,first", "Document,FIRST").encode(),
        TABLE.replace("0,1", "0.0,1.0").encode(),
        ("My targets\n\n" + TABLE.replace("\n", "\n,,,,\n")).encode(),
    ],
)
def test_a_table_is_read_as_people_save_it(tmp_path, data):
    path = tmp_path / "targets.csv"
    path.write_bytes(data)
    assert read_targets(path, KEY) == ([{(0, 1): ("people", "animacy=animate")}, {(2, 2): ()}], 1)


def test_a_target_may_extend_beyond_its_new_phrase(tmp_path):
    path = tmp_path / "targets.csv"
    path.write_text("document,first,last,new_phrase\na,0,2,The poor\n")
    assert read_targets(path, KEY) == ([{(0, 2): ()}, {}], 0)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,0,1\n", "found no header with the columns document, first, last"),
        ("document,first,last\nc,0,1\n", r"none of its 1 row\(s\) names a document of the key"),
        ("document,first,last\na,0,1\na,1,3\n", r"targets.csv:3: first is '1' and last is '3'"),
        ("document,first,last\na,0\n", "targets.csv:2: first is '0' and last is ''"),
        ("document,first,last\na,0,1,2\n", "targets.csv:2: the row has 4 cells"),
        ("document,first,last,last\na,0,1,2\n", "the column 'last' is named twice"),
        ("document,first,last,new_phrase\na,0,1,The rich\n", "expected the substituted corpus"),
    ],
)
def test_a_wrong_table_is_refused(tmp_path, text, message):
    path = tmp_path / "targets.csv"
    path.write_text(text)
    with pytest.raises(InputError, match=message):
        read_targets(path, KEY)


def test_a_document_id_matches_in_either_unicode_form(tmp_path):
    path = tmp_path / "targets.csv"
    path.write_text("document,first,last\ncafe\u0301,0,1\n", encoding="utf-8")
    assert read_targets(path, [Document("caf\u00e9", KEY[0].sentences)]) == ([{(0, 1): ()}], 0)
