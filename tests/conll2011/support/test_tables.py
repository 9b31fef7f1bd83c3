import io

from conll2011.support.tables import format_table, write_csv


def test_columns_line_up_whatever_the_script():
    rows = [["穷人", "1"], ["e\u0301", "22"], ["a\x1b"]]
    assert list(format_table(["word", "n"], rows, left=[0])) == [
        "word    n",
        "-----  --",
        "穷人    1",
        "e\u0301      22",
        "a\\x1b",
    ]


def test_text_is_inert_in_csv_and_numbers_stay_numbers():
    file = io.StringIO()
    write_csv(file, ["=a", "b"], [["-1", -1.0], ["x\n\x1b", -2], [None, True]], ["", ".2f"])
    assert file.getvalue() == "'=a,b\n'-1,-1.00\nx\\n\\x1b,-2\n,True\n"
