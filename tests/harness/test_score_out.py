"""`harness.score` with a report, and with tables for papers."""

import json

import pytest

from conll2011.errors import UserError
from harness import Comparison
from harness.score import main


@pytest.fixture
def files(comparison, tmp_path):
    comparison.save(tmp_path / "run")
    names = ["key.conll", "responses/baseline.conll", "responses/mine+nns.conll"]
    return [str(tmp_path / "run" / name) for name in names]


def test_the_report_of_two_responses_has_the_links_and_scores_of_their_run(
    comparison, files, tmp_path, capsys
):
    main(files)
    plain = capsys.readouterr().out
    main([*files, "--out", str(tmp_path / "out")])
    assert capsys.readouterr().out == plain

    scored = Comparison.load(tmp_path / "out")
    assert scored.link_changes["mine+nns.conll"] == comparison.link_changes["mine+nns"]
    assert scored.scoreboard.tests["mine+nns.conll"].delta == comparison.scoreboard.tests["mine+nns"].delta
    page = (tmp_path / "out" / "report.html").read_text(encoding="utf-8")
    assert "mine+nns.conll moves CoNLL F1" in page
    assert "Words<br>retagged" not in page


@pytest.mark.parametrize(
    ("format", "row"), [("markdown", "| baseline.conll | 66.667 |"), ("latex", "baseline.conll & 66.667 &")]
)
def test_tables_for_papers(files, capsys, format, row):
    main([*files, "--format", format, "--metric", "muc", "--drop-singletons", "--seed", "5"])
    out = capsys.readouterr().out
    assert all(part in out for part in (row, "without singletons", "randomisation test", "seed 5"))


def test_a_paper_table_has_no_rows_for_documents(files, capsys):
    with pytest.raises(SystemExit):
        main([*files, "--format", "latex", "--per-document"])
    assert "--per-document needs" in capsys.readouterr().err


def test_scoring_a_run_into_its_own_directory_is_refused(comparison, files, tmp_path):
    with pytest.raises(UserError, match="belongs to the input"):
        main([*files, "--out", str(tmp_path / "run")])
    assert Comparison.load(tmp_path / "run") == comparison


def test_files_without_words_get_a_report_too(tmp_path):
    sides = {"key": [["a", "b", "c"]], "old": [["a", "b"], ["c"]], "new": [["a", "b", "c"]]}
    for name, clusters in sides.items():
        record = {"name": "d", "type": "clusters", "clusters": dict(enumerate(clusters))}
        (tmp_path / f"{name}.json").write_text(json.dumps(record))
    main([*(str(tmp_path / f"{name}.json") for name in sides), "--out", str(tmp_path / "out")])
    scores = Comparison.load(tmp_path / "out").scores
    assert list(scores[scores.metric == "muc"].recall) == [50, 100]
