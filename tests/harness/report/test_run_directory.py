import json
import os
import stat
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest

from conll2011.corpus import read_corpus
from conll2011.document import Document, Sentence
from conll2011.errors import UserError
from conll2011.mentions import EmptyNode, create_mention
from harness import Comparison
from harness.report.run_directory import check_run_directory, get_response_paths, write_run
from harness.runs.comparison import Arm

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and links")


def read_files(directory):
    return {p.relative_to(directory).as_posix(): p.read_bytes() for p in directory.rglob("*") if p.is_file()}


@pytest.fixture
def other_comparison(comparison):
    return replace(comparison, arms=(comparison.baseline, replace(comparison.arms[2], name="other")))


def test_a_run_has_the_documented_files(comparison, tmp_path):
    write_run(comparison, tmp_path / "new" / "run")
    files = read_files(tmp_path / "new" / "run")
    assert {name for name in files if not name.startswith(".")} == {
        *("report.html", "plot.svg", "signature.json", "run.json.gz", "key.conll"),
        *(
            "scores.csv",
            "documents.csv",
            "retags.csv",
            "changes.csv",
            "breakdowns.csv",
            "errors.csv",
            "error_classes.csv",
            "error_breakdowns.csv",
            "edits.csv",
            "links.csv",
            "verdicts.csv",
        ),
        *("responses/baseline.conll", "responses/mine+agree.conll", "responses/mine+nns.conll"),
    }
    assert json.loads(files["signature.json"]) == comparison.signature


def test_the_conll_files_contain_each_arm(comparison, tmp_path):
    write_run(comparison, tmp_path)
    assert read_corpus([tmp_path / "key.conll"]).documents == comparison.key
    assert read_corpus([tmp_path / "responses/baseline.conll"]).documents == comparison.baseline.documents
    assert read_corpus([tmp_path / "responses/mine+nns.conll"]).documents == comparison.arms[2].documents


def test_a_run_can_have_a_single_arm(comparison, tmp_path):
    write_run(replace(comparison, arms=comparison.arms[:1]), tmp_path)
    assert "no other arm to compare" in (tmp_path / "report.html").read_text(encoding="utf-8")
    assert (tmp_path / "changes.csv").read_text().count("\n") == 1


def test_a_second_run_replaces_the_first_and_nothing_else(comparison, other_comparison, tmp_path):
    write_run(other_comparison, tmp_path / "fresh")
    write_run(comparison, tmp_path / "used")
    user_files = {"notes.txt": b"mine", "responses/mine.conll": b"mine too"}
    for name, content in user_files.items():
        (tmp_path / "used" / name).write_bytes(content)
    write_run(other_comparison, tmp_path / "used")
    assert read_files(tmp_path / "used") == read_files(tmp_path / "fresh") | user_files


@pytest.mark.parametrize("name", ["key.conll", "report.html", "responses/baseline.conll", ".manifest.json"])
def test_a_file_of_the_users_is_never_overwritten(comparison, tmp_path, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("mine")
    for attempt in (lambda: check_run_directory(tmp_path), lambda: write_run(comparison, tmp_path)):
        with pytest.raises(UserError, match=Path(name).name):
            attempt()
    assert read_files(tmp_path) == {name: b"mine"}


def test_a_file_that_the_user_edited_is_never_replaced(comparison, other_comparison, tmp_path):
    write_run(comparison, tmp_path)
    (tmp_path / "responses/mine+nns.conll").write_text("corrected")
    (tmp_path / "retags.csv").write_text("my verdicts")
    with pytest.raises(UserError, match=r"retags\.csv was changed"):
        write_run(other_comparison, tmp_path)
    (tmp_path / "retags.csv").rename(tmp_path / "my-labels.csv")
    write_run(other_comparison, tmp_path)
    assert (tmp_path / "responses/mine+nns.conll").read_text() == "corrected"


def test_a_manifest_cannot_reach_outside_its_directory(comparison, other_comparison, tmp_path):
    write_run(comparison, tmp_path / "one")
    write_run(comparison, tmp_path / "two")
    manifest = tmp_path / "two" / ".manifest.json"
    manifest.write_text(manifest.read_text().replace('"responses/', '"../one/responses/'))
    before = read_files(tmp_path)
    with pytest.raises(UserError, match="not a manifest"):
        write_run(other_comparison, tmp_path / "two")
    assert read_files(tmp_path) == before


@pytest.mark.parametrize("failing_call", [0, 5, 14, 20, 26])
@pytest.mark.parametrize("error", [OSError, KeyboardInterrupt])
def test_a_failure_at_any_step_leaves_the_earlier_run_whole(
    comparison, other_comparison, tmp_path, monkeypatch, failing_call, error
):
    write_run(comparison, tmp_path)
    before, calls, move = read_files(tmp_path), iter(range(100)), Path.replace

    def replace_or_fail(source, target):
        if next(calls) == failing_call:
            raise error
        return move(source, target)

    monkeypatch.setattr(Path, "replace", replace_or_fail)
    with pytest.raises(error):
        write_run(other_comparison, tmp_path)
    assert read_files(tmp_path) == before


def test_runs_that_write_at_once_do_not_mix(comparison, other_comparison, tmp_path):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(write_run, [comparison, other_comparison] * 4, [tmp_path / "shared"] * 8))
    write_run(Comparison.load(tmp_path / "shared"), tmp_path / "alone")
    assert read_files(tmp_path / "shared") == read_files(tmp_path / "alone")


def test_checking_creates_nothing(tmp_path):
    check_run_directory(tmp_path / "a" / "b")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(("file", "out"), [("x", "x"), ("x", "x/below"), ("responses", ".")])
def test_a_file_is_refused_as_a_directory(tmp_path, file, out):
    (tmp_path / file).touch()
    with pytest.raises(UserError, match="is not a directory"):
        check_run_directory(tmp_path / out)


@posix
def test_an_unwritable_directory_is_refused_at_once(tmp_path):
    tmp_path.chmod(0o500)
    if os.access(tmp_path, os.W_OK):
        pytest.skip("permissions do not bind this user")
    with pytest.raises(UserError, match="Permission denied"):
        check_run_directory(tmp_path / "run")


@posix
def test_corpus_text_is_private(comparison, tmp_path):
    umask = os.umask(0o022)
    try:
        write_run(comparison, tmp_path)
    finally:
        os.umask(umask)
    for name, content in read_files(tmp_path).items():
        private = b"poor" in content or name.endswith((".gz", ".html"))  # Their text is compressed.
        assert stat.S_IMODE((tmp_path / name).stat().st_mode) == (0o600 if private else 0o644), name


def test_file_names_are_safe_and_distinct():
    expected = {
        "linear+nn": "linear+nn",
        "Linear+NN": "Linear+NN-2",
        "my.module:tagger+nn": "my.module_tagger+nn",
        "my.module/tagger+nn": "my.module_tagger+nn-2",
        "linear=models/x+agree": "linear=models_x+agree",
        "../../out.conll": "out",
        "-rf": "rf",
        "nul": "_nul",
        "模型": "arm",
        "": "arm-2",
        "x" * 300 + "+nn": "x" * 97 + "+nn",
    }
    assert get_response_paths(expected) == {arm: f"responses/{stem}.conll" for arm, stem in expected.items()}


def test_optional_files_are_written_and_removed_with_their_data(comparison, substitution, tmp_path):
    write_run(replace(comparison, substitutions=(substitution,), experiment_toml="seed = 7\n"), tmp_path)
    assert (tmp_path / "experiment.toml").read_text() == "seed = 7\n"
    assert (tmp_path / "substitutions.csv").read_text().splitlines()[1] == (
        "housing,0,0,1,people,True,poor,animate,farmers,The tenants,The poor,"
        "The tenants pay rents .,The poor pay rents ."
    )
    write_run(comparison, tmp_path)
    assert not {"experiment.toml", "substitutions.csv"} & set(read_files(tmp_path))


@pytest.mark.parametrize("token", ["\n", "\n\n", "a\r\nb", "\t", " ", "\u2028", "\ud800"])
def test_any_token_can_be_written_without_moving_a_mention(tmp_path, token):
    key = Document("d", (Sentence(("Ann", token, "left", token, "she")),), (((0, 1), (4, 4)),))
    run = Comparison((key,), (Arm("old", (replace(key, chains=()),)), Arm("new", (key,))))
    write_run(run, tmp_path)
    (written,) = read_corpus([tmp_path / "key.conll"]).documents
    assert (written.chains, written.length) == (key.chains, 5)
    assert len((tmp_path / "changes.csv").read_bytes().splitlines()) == 2
    assert Comparison.load(tmp_path) == run


def test_mentions_that_conll_cannot_represent_get_a_note(comparison, tmp_path, caplog):
    node = EmptyNode(4, 0, 1)
    zero = create_mention([], head=node, empty_nodes=[node], anchor=4)
    discontinuous = create_mention([(0, 0), (3, 3)])
    key = replace(comparison.key[0], chains=((discontinuous, zero, (9, 9)),))
    crossing = replace(key, chains=(((0, 2), (1, 3)),))
    write_run(Comparison((key,), (Arm("system", (crossing,)), Arm("other", (crossing,)))), tmp_path)
    assert read_corpus([tmp_path / "key.conll"]).documents[0].chains == ((discontinuous, (9, 9)),)
    discontinuous_note, zero_note, crossing_note = caplog.messages
    assert "key.conll: 1 discontinuous mention(s) were written in CRAFT's notation" in discontinuous_note
    assert "key.conll: 1 zero mention(s) were omitted" in zero_note
    assert "file of system, other: brackets cannot express crossing mentions" in crossing_note


def test_plain_spans_need_no_note(comparison, tmp_path, caplog):
    write_run(comparison, tmp_path)
    assert caplog.messages == []
