import csv

import pytest

from conll2011.errors import InputError, UserError
from j2n.commands.studies.agreement import main
from j2n.studies.agreement import compute_fleiss_kappa, count_agreements
from j2n.studies.label_table import read_label_table

TABLE = """adjective,ann,bob,cy
red,basic,basic,basic
fast,basic,event,event
good,event,basic,basic
rural,object,object,object
"""


def compute_kappas(tmp_path, text, *options):
    (tmp_path / "labels.csv").write_text(text, encoding="utf-8", newline="")
    main([str(tmp_path / "labels.csv"), "--out", str(tmp_path), *options])
    with (tmp_path / "agreement.csv").open() as file:
        return {
            (row["classes"], row["of"]): row["kappa"] and float(row["kappa"]) for row in csv.DictReader(file)
        }


def test_kappa_matches_nltk():
    from nltk.metrics.agreement import AnnotationTask

    items = ["aaab", "abbc", "cccc", "aacc", "bbbb", "abca", "aaaa"]
    task = AnnotationTask(
        [(annotator, item, label) for item, row in enumerate(items) for annotator, label in enumerate(row)]
    )
    assert compute_fleiss_kappa(count_agreements(items).sum(axis=0)) == pytest.approx(task.pi())


def test_overall_by_class_and_merged(tmp_path):
    actual = compute_kappas(tmp_path, TABLE, "--merge", "Basic+event")
    # 2/3 of the pairs agree, and 3/8 would by chance.
    assert actual["as labelled", "all"] == pytest.approx(7 / 15, abs=1e-5)
    assert actual["as labelled", "class event"] == pytest.approx(1 / 9, abs=1e-5)
    assert actual["as labelled", "class object"] == actual["as labelled", "annotators bob and cy"] == 1
    assert actual["merged", "all"] == actual["merged", "class basic+event"] == 1


def read_table(tmp_path, text, **options):
    (tmp_path / "labels.csv").write_text(text, encoding="utf-8", newline="")
    return read_label_table(str(tmp_path / "labels.csv"), **options)


@pytest.mark.parametrize(
    "text",
    [
        TABLE.replace(",", ";"),
        TABLE.replace(",", "\t"),
        "sep=;\n" + TABLE.replace(",", ";"),
        TABLE.replace("\n", "\n\n,,,\n"),
        "Pilot study\n\n" + TABLE,
        "Pilot study,,,\nExported,today\n" + TABLE.replace("adjective", "lemma"),
        "Pilot,round 1,May,2025\n" + TABLE,
        "Pilot, round 1, May\n" + TABLE.replace(",", ";"),
        TABLE.replace("adjective", ""),
        TABLE.replace("red,basic", "red,Basic."),
        TABLE.replace("\n", "\n,").replace("adjective", ",adjective"),
        TABLE.replace("object\n", "object,check again\n"),
    ],
)
def test_saved_variants_give_same_table(tmp_path, text):
    assert read_table(tmp_path, text) == read_table(tmp_path, TABLE)


def test_equal_numbers_are_one_class(tmp_path):
    table = read_table(tmp_path, "id;1;2;3\n1;1;1.0;01\n2;2,0;2;2.00\n3;10;10.0;0\n")
    assert table == (["1", "2", "3"], [["1", "1", "1"], ["2", "2", "2"], ["10", "10", "0"]])


def test_minus_is_a_class_next_to_plus(tmp_path):
    assert read_table(tmp_path, "item,a,b\nx,+,-\ny,-,-\n").items == [["+", "-"], ["-", "-"]]


def test_annotators_option_reads_table_without_item_column(tmp_path):
    table = read_table(tmp_path, "Pilot,May\nAnn,Bob\nx,x\nx,y\n", annotators=["ann", "bob"])
    assert table == (["Ann", "Bob"], [["x", "x"], ["x", "y"]])


def test_item_is_identified_by_all_leading_columns(tmp_path):
    text = "word,noun,a,b\nfast,car,x,x\nfast,food,x,y\n"
    assert len(read_table(tmp_path, text, annotators=["a", "b"]).items) == 2


def test_delimiter_option_with_bom_and_trailing_cells(tmp_path):
    saved = (
        "\ufeff"
        + TABLE.replace("red,basic", "red, BASIC ").replace("\n", ",\r\n").replace(",", ";")
        + ";;;\r\n"
    )
    assert compute_kappas(tmp_path, saved, "--delimiter", ";") == compute_kappas(tmp_path, TABLE)


def test_kappa_is_undefined_with_one_class(tmp_path):
    assert set(compute_kappas(tmp_path, "item,a,b\n1,x,x\n2,x,x\n").values()) == {""}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "expected a header"),
        (TABLE.replace(",", " "), "separated by commas, semicolons or tabs"),
        (TABLE.partition("\n")[2], ":1: no header"),
        ("ann,bob,cy\nx,x,y\ny,y,y\nx,x,x\n", ":1: no item column"),
        (TABLE.replace("bob", ""), ":2: unnamed annotator"),
        (TABLE.replace("bob", "Ann"), ":1: 2 columns have the annotator name 'ann'"),
        ("Pilot,round 1,May,2025\n" + TABLE.replace("adjective", "lemma"), ":1: either this line is a title"),
        (TABLE + "Red,basic,event,basic\n", ":6: the item 'red' is repeated from line 2"),
        (TABLE + TABLE, ":6: the header is repeated"),
        (TABLE + ",basic,basic,basic\n", ":6: the row has no item name"),
        *(
            (TABLE + f"oval,basic,{cell},basic\n", ":6: no label from 'bob'")
            for cell in ("NA", "#N/A", "NaN", "-")
        ),
        (TABLE + "oval,basic,,basic\n", ":6: no label from 'bob'"),
        (TABLE + "oval,basic,basic,basic,basic\n", ":6: unnamed annotator"),
        ("id,word,a,b\n1,red,x,x\n2,oval,x,y\n", "'word' shares no label"),
    ],
)
def test_invalid_table_reports_cause(tmp_path, text, message):
    with pytest.raises(UserError, match=message):
        read_table(tmp_path, text)


def test_merge_of_unknown_class_raises_user_error(tmp_path):
    with pytest.raises(UserError, match="basic, event, object"):
        compute_kappas(tmp_path, TABLE, "--merge", "basic+evnt")


def test_row_of_totals_is_not_an_item(tmp_path):
    path = tmp_path / "labels.csv"
    path.write_text("item,ann,bob\nred,1,1\nold,1,2\ntotal,2,2\n")
    assert len(read_label_table(str(path)).items) == 3
    path.write_text("item,ann,bob\nred,a,a\nold,a,b\nTotal,2,2\n")
    with pytest.raises(InputError, match=r"labels.csv:4: the row 'Total' is a summary"):
        read_label_table(str(path))
