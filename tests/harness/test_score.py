import csv
import io
import json
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from conll2011.errors import UserError
from conll2011.metrics import REFERENCE_METRICS
from harness import Comparison
from harness.score import main, score_files

WORDS = ["Ann", "saw", "Bo", "and", "she", "waved"]
KEY = ["(1)", "-", "(2)", "-", "(1)", "-"]
WRONG = ["(1)", "-", "(2)", "-", "(2)", "-"]
COLUMNS = "response,metric,precision,recall,f1,recall_num,recall_den,precision_num,precision_den"
TEST_COLUMNS = ",delta_f1,ci_low,ci_high,p_value,p_adjusted,documents_changed"


def write_conll(path, columns):
    """Write documents given as {title: coreference cells}."""
    path.parent.mkdir(exist_ok=True)
    with path.open("w") as file:
        for title, cells in columns.items():
            rows = [
                f"d\t0\t{n}\t{word}\t{cell}\n"
                for n, (word, cell) in enumerate(zip(WORDS, cells, strict=True))
            ]
            file.write(f"#begin document {title}\n{''.join(rows)}\n#end document\n")
    return str(path)


@pytest.fixture
def files(tmp_path):
    """A key of eight documents, a wrong response and a right one, the two with the same file name."""
    return [
        write_conll(tmp_path / name, {f"(d{number}); part 000": cells for number in range(8)})
        for name, cells in [("key.conll", KEY), ("old/out.conll", WRONG), ("new/out.conll", KEY)]
    ]


@pytest.fixture
def run_score(capsys):
    def run_command(*arguments):
        main(arguments)
        return capsys.readouterr().out

    return run_command


def run_process(*arguments, stdin="", options=()):
    line = [sys.executable, *options, "-m", "harness.score", *arguments]
    return subprocess.run(line, input=stdin, capture_output=True, text=True)


def test_csv_of_one_response(files, run_score):
    header, *rows = run_score(*files[:2], "--format", "csv").splitlines()
    assert header == COLUMNS
    assert tuple(row.split(",")[1] for row in rows) == REFERENCE_METRICS
    assert rows[2] == "out.conll,bcub,66.666667,66.666667,66.666667,16,24,16,24"
    assert rows[-1] == "out.conll,conll,44.444444,44.444444,44.444444,,,,"


def test_csv_of_two_responses_has_the_tests_and_the_verdict_beside_it(files, capsys):
    main([*files, "--format", "csv", "--metric", "muc,conll"])
    out, err = capsys.readouterr()
    header, baseline, _, muc, average = out.splitlines()
    assert header == COLUMNS + TEST_COLUMNS
    assert baseline == "old/out.conll,muc,0.000000,0.000000,0.000000,0,8,0,8,0.000000,,,,,0"
    assert muc.startswith("new/out.conll,muc,")
    assert muc.endswith(",0.0078125,,8")
    assert average.endswith(",55.555556,55.555556,55.555556,0.0078125,0.0078125,8")
    assert "new/out.conll: significantly better" in err


@pytest.mark.parametrize("responses", [1, 2])
@pytest.mark.parametrize(
    "mode", [[], ["--per-document"], ["--drop-singletons", "--per-document", "--verify"]]
)
def test_every_format_gives_the_same_scores_in_every_mode(files, run_score, responses, mode):
    arguments = [*files[: responses + 1], *mode, "--metric", "bcub", "--metric", "blanc,conll"]
    result = json.loads(run_score(*arguments, "--format", "json"))
    records = result["scores"] + result.get("per_document", [])
    assert len(records) == responses * 3 * (9 if mode else 1)
    rows = list(csv.DictReader(io.StringIO(run_score(*arguments, "--format", "csv"))))
    lines = [" ".join(line.split()) for line in run_score(*arguments).splitlines()]
    for record, row in zip(records, rows, strict=True):
        names = [record.get("document", ""), record["response"], record["metric"]]
        assert names == [row.get("document", ""), row["response"], row["metric"]]
        assert float(row["f1"]) == pytest.approx(record["f1"])
        start = " ".join(names).lstrip() + " {precision:.3f} {recall:.3f} {f1:.3f}".format(**record)
        assert any(line.startswith(start) for line in lines)


def test_json_has_the_tests_and_the_warnings(files, run_score, tmp_path):
    short = write_conll(tmp_path / "short.conll", {"(d0); part 000": KEY})
    result = json.loads(run_score(*files, short, "--format", "json", "--seed", "7"))
    assert (result["baseline"], result["seed"]) == ("old/out.conll", 7)
    assert [(test["response"], test["wins"], test["losses"]) for test in result["tests"]] == [
        ("new/out.conll", 8, 0),
        ("short.conll", 1, 7),
    ]
    assert result["warnings"][0].startswith("short.conll lacks 7")


def test_a_response_given_twice_is_two_arms(files):
    scored = score_files(files[0], [files[1], files[1]])
    assert scored.scoreboard.verdict("out.conll (2)").startswith("too few changed documents to test;")


def test_names_are_inert_in_a_spreadsheet_and_in_the_terminal(tmp_path, run_score):
    path = write_conll(tmp_path / "=1+1\n", {"(@SUM(A1)\x1b[2J); part 000": KEY})
    rows = list(csv.DictReader(io.StringIO(run_score(path, path, "--per-document", "--format", "csv"))))
    assert (rows[-1]["response"], rows[-1]["document"]) == ("'=1+1\\n", "'@SUM(A1)\\x1b[2J")
    for name in ("table", "json"):
        assert "\x1b" not in run_score(path, path, "--per-document", "--format", name)


def test_json_lines_in_a_directory_against_a_conll_key(tmp_path):
    name = "bc/cctv/00/cctv_0000"
    key = write_conll(tmp_path / "key.conll", {f"({name}); part 000": KEY, f"({name}); part 001": WRONG})
    (tmp_path / "out").mkdir()
    for part, clusters in enumerate([[[[0, 0], [4, 4]], [[2, 2]]], [[[0, 0]], [[2, 2], [4, 4]]]]):
        record = {"doc_key": f"{name}_{part}", "sentences": [WORDS[:3], WORDS[3:]], "clusters": clusters}
        (tmp_path / f"out/{9 - part}.jsonl").write_text(json.dumps(record))
    scored = score_files(key, [tmp_path / "out"])
    assert {row.f1 for row in scored.scoreboard.rows} == {100}
    assert scored.warnings == ()


def test_one_file_with_gold_and_predicted_clusters_is_both_key_and_response(tmp_path):
    record = {"sentences": [WORDS], "clusters": [[[0, 0], [4, 4]]], "predicted_clusters": [[[2, 2], [4, 4]]]}
    path = tmp_path / "out.jsonl"
    path.write_text(json.dumps(record))
    assert score_files(path, [path], metrics=["mentions"]).scoreboard.rows[0].f1 == 50


def test_scorchs_json_without_words_on_either_side(tmp_path):
    def write_scorch(name, clusters):
        (tmp_path / name).write_text(json.dumps({"name": "d-000", "type": "clusters", "clusters": clusters}))
        return tmp_path / name

    keys = (
        write_scorch("key.json", {1: ["0.0-0", "0.4-4"], 2: ["0.2-2"]}),
        write_conll(tmp_path / "key", {"(d)": KEY}),
    )
    bare, full = (
        write_scorch("out.json", {1: ["0.0-0"], 2: ["0.2-2", "0.4-4"]}),
        write_conll(tmp_path / "out", {"(d)": WRONG}),
    )
    for key in keys:
        for responses in ([bare], [full], [bare, full]):
            scored = score_files(key, responses, metrics=["bcub"])
            assert {totals["bcub"] for totals in scored.scoreboard.totals.values()} == {(2, 3, 2, 3)}
            assert scored.warnings == ()


def test_nameless_documents(tmp_path):
    scored = score_files(
        write_conll(tmp_path / "gold.conll", {"": KEY}), [write_conll(tmp_path / "out.conll", {"": KEY})]
    )
    assert {row.f1 for row in scored.scoreboard.rows} == {100}


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(st.lists(st.integers(0, 3), min_size=6, max_size=6), min_size=3, max_size=3),
    st.permutations([7, 10, 512]),
    st.permutations(range(3)),
)
def test_chain_ids_and_the_order_of_documents_do_not_matter(tmp_path, labels, ids, order):
    def write_response(name, ids, order):
        cells = ["-", *(f"({number})" for number in ids)]
        return write_conll(
            tmp_path / name, {f"(d{n}); part 000": [cells[label] for label in labels[n]] for n in order}
        )

    key = write_conll(tmp_path / "key.conll", {f"(d{n}); part 000": KEY for n in range(3)})
    board = score_files(
        key, [write_response("a", [1, 2, 3], range(3)), write_response("b", ids, order)]
    ).scoreboard
    assert board.counts["a"] == board.counts["b"]


def test_a_response_from_a_pipe_is_scored_without_heavy_imports(files, tmp_path):
    process = run_process(
        files[0], "-", stdin=(tmp_path / "key.conll").read_text(), options=["-X", "importtime"]
    )
    assert process.stdout.splitlines()[-1].split() == ["<stdin>", "conll", "100.000", "100.000", "100.000"]
    imported = {line.split("|")[-1].strip() for line in process.stderr.splitlines()}
    assert "conll2011.metrics" in imported
    assert not imported & {"numpy", "scipy", "pandas", "torch", "scorch", "rich"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nowhere.conll"], "nowhere.conll: no such file"),
        (["-", "-"], "standard input (-) can stand for only one"),
        (["-", "--metric", "muc,b3"], "there is no metric 'b3'"),
        (["-", "--margin", "nan"], "--margin: expected a positive number, got 'nan'"),
        (["-", "--drop-singletons", "--keep-singletons"], "expected at most one"),
        (["-", "--seed", "-1"], "expected an integer"),
    ],
)
def test_invalid_input_gets_a_message_and_no_scores(files, arguments, message):
    process = run_process(files[0], *arguments)
    assert process.returncode
    assert message in process.stderr
    assert "Traceback" not in process.stderr
    assert not process.stdout


def test_a_saved_warning_has_its_examples_on_one_line_without_absolute_paths(files, tmp_path, capsys):
    short = write_conll(tmp_path / "short.conll", {f"(d{number}); part 000": KEY for number in range(6)})
    main([files[0], short, "--out", str(tmp_path / "run"), "--format", "json"])
    (note,) = Comparison.load(tmp_path / "run").notes
    assert note.endswith("as empty: d6 (key.conll:55); d7 (key.conll:64)")
    out, err = capsys.readouterr()
    assert str(tmp_path) not in out
    assert f"d6 ({files[0]}:55)" in err


def test_scoring_equal_texts_builds_no_sentences(files, monkeypatch):
    monkeypatch.delattr("conll2011.document.PackedSentences._sentences")
    assert score_files(files[0], files[2:], metrics=["muc"]).scoreboard.rows[0].f1 == 100


@pytest.mark.parametrize("format", ["table", "csv", "json", "markdown", "latex"])
def test_every_format_names_the_field_and_the_settings_and_warns_on_stderr(files, tmp_path, capsys, format):
    record = {
        "doc_key": "d0",
        "sentences": [WORDS],
        "clusters": [[[0, 0], [4, 4]]],
        "mine": [[[2, 2], [4, 4]]],
    }
    path = tmp_path / "out.jsonl"
    path.write_text(json.dumps(record))
    with pytest.raises(UserError, match="'clusters', 'mine'; choose one with --clusters-field"):
        main([files[0], str(path), "--format", format])
    main([files[0], str(path), "--format", format, "--clusters-field", "mine"])
    out, err = capsys.readouterr()
    assert "warning: out.jsonl lacks 7" in err
    assert all(word in (err if format == "csv" else out) for word in ("mine", "exact"))


def test_a_line_break_as_a_token_round_trips_in_a_saved_run(tmp_path):
    record = {"doc_key": "d", "sentences": [["Ann", "\n"], ["\t", "she"]], "clusters": [[[0, 0], [3, 3]]]}
    path, run_directory = tmp_path / "key.jsonl", tmp_path / "run"
    path.write_text(json.dumps(record))
    main([str(path), str(path), "--out", str(run_directory)])
    scored = score_files(run_directory / "key.conll", [path], metrics="conll")
    assert (scored.scoreboard.rows[0].f1, scored.warnings) == (100, ())


@pytest.mark.parametrize("role", ["key", "response", "targets"])
def test_out_never_replaces_an_input(files, tmp_path, role):
    run_directory = tmp_path / "run"
    targets = tmp_path / "targets.csv"
    targets.write_text("document,first,last\nd0,0,0\n")
    main([*files, "--out", str(run_directory)])
    inputs = {"key": files[0], "response": files[1], "targets": str(targets)}
    inputs[role] = str(run_directory / ("changes.csv" if role == "targets" else "key.conll"))
    contents = {path: path.read_bytes() for path in run_directory.rglob("*") if path.is_file()}
    with pytest.raises(UserError, match="input"):
        main([inputs["key"], inputs["response"], "--targets", inputs["targets"], "--out", str(run_directory)])
    assert {path: path.read_bytes() for path in contents} == contents


def test_targets_give_link_scores_and_verdicts_in_every_output(files, run_score, tmp_path):
    targets = tmp_path / "substitutions.csv"
    targets.write_text("document,first,last,stratum\n" + "".join(f"d{n},0,0,people\n" for n in range(8)))
    arguments = [*files, "--targets", str(targets)]
    table = run_score(*arguments, "--out", str(tmp_path / "run"))
    assert "new/out.conll, target links: significantly better than the baseline (p = 0.0078)" in table
    assert "the baseline would gain +55.556" in table
    result = json.loads(run_score(*arguments, "--format", "json"))
    assert [test["finding"] for test in result["link_tests"]] == ["better"]
    printed = run_score(*arguments, "--format", "csv", "--links")
    for text in (printed, (tmp_path / "run/links.csv").read_text()):
        rows = [row for row in csv.DictReader(io.StringIO(text)) if row["class"] == "target:people"]
        assert [(row["correct_links"], row["key_links"]) for row in rows] == [("0", "8"), ("8", "8")]


@pytest.mark.parametrize(("last_parse_bit", "has_trees"), [("(NP*)))", True), ("(NP*", False)])
def test_a_saved_key_has_its_trees_unless_they_are_malformed(tmp_path, last_parse_bit, has_trees):
    rows = ["d 0 0 Ann NNP (TOP(S(NP*) - - - - * (0)", f"d 0 1 she PRP {last_parse_bit} - - - - * (0)"]
    path = tmp_path / "gold.conll"
    path.write_text("\n".join(["#begin document (d); part 000", *rows, "", "#end document\n"]))
    main([str(path), str(path), "--out", str(tmp_path / "run")])
    saved = Comparison.load(tmp_path / "run")
    assert bool(saved.key[0].sentences[0].parse) == has_trees
    assert any("read only its words and chains" in note for note in saved.notes) != has_trees
    assert not saved.is_tagged
    assert saved.scoreboard.rows[-1].f1 == 100


def test_a_response_read_in_a_subprocess_gives_the_same_scores_and_errors(files, run_score, monkeypatch):
    expected = run_score(*files)
    monkeypatch.setattr("harness.scoring.read_ahead._MIN_SUBPROCESS_BYTES", 1)
    monkeypatch.setattr("harness.scoring.read_ahead.count_cores", lambda: 2)
    assert run_score(*files) == expected
    with open(files[1], "a") as file:  # noqa: PTH123
        file.write("stray\ttext\t-\n")
    with pytest.raises(UserError, match=r"out.conll:73: text outside a document"):
        run_score(*files)
