from j2n.commands.studies.output import StudyOutput
from j2n.studies.tables import StudyReport, Table


def test_corpus_text_stays_text_and_numbers_stay_numbers(tmp_path, capsys):
    rows = [{"word": "=1+1", "delta": -0.5}, {"word": "[red]\x1b[2J", "delta": None, "p_value": 0.0001}]
    report = StudyReport([Table("t", "Title", rows, ["A note."], digits=1)])
    StudyOutput(tmp_path / "new", "t", ["t.csv"], []).publish_report(report)
    saved = (tmp_path / "new" / "t.csv").read_text()
    assert saved == "word,delta,p_value\n'=1+1,-0.500,\n[red]\\x1b[2J,,0.000100\n"
    printed = capsys.readouterr().out.splitlines()
    assert [line.split() for line in printed[3:6]] == [
        ["=1+1", "-0.5"],
        ["[red]\\x1b[2J", "0.0001"],
        ["A", "note."],
    ]
