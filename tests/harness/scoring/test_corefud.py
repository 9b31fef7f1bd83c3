"""CorefUD keys through the command: defaults, matching, the official numbers, and several data sets."""

import csv
import io
import json
from collections import defaultdict

import pytest

from conll2011.errors import UserError
from harness import Comparison
from harness.score import main, score_files
from harness.scoring.verification import verify_with_scorch

WORDS = [
    ("ta", 2, "det"),
    ("kočka", 3, "nsubj"),
    ("viděla", 0, "root"),
    ("sebe", 3, "obj"),
    ("tam", 3, "advmod"),
]
KEY = ["(e{0}a-x-2", "e{0}a)", "", "(e{0}a-x-1)", "(e{0}b-x-1)"]
HEADS_ONLY = ["", "(e{0}a-x-1)", "", "(e{0}a-x-1)", ""]
WRONG = ["", "", "(e{0}a-x-1)", "", "(e{0}a-x-1)"]


def write_corefud(path, documents, first_number=0):
    lines = []
    for number, cells in enumerate(documents, first_number):
        lines += [f"# newdoc id = d{number}", "# global.Entity = eid-etype-head", f"# sent_id = s{number}"]
        for index, ((word, head, relation), cell) in enumerate(zip(WORDS, cells, strict=True), 1):
            misc = f"Entity={cell.format(number)}" if cell else "_"
            lines.append(f"{index}\t{word}\t_\t_\t_\t_\t{head}\t{relation}\t_\t{misc}")
        lines.append("")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return str(path)


@pytest.fixture
def run_score(capsys):
    def run_command(*arguments):
        main(list(map(str, arguments)))
        return capsys.readouterr().out

    return run_command


@pytest.mark.parametrize(
    ("options", "settings", "recall"),
    [
        ([], "head matching, singletons dropped", 100),
        (["--keep-singletons"], "head matching, singletons kept", 200 / 3),
        (["--match", "partial"], "partial matching, singletons dropped", 100),
        (["--match", "exact"], "exact matching, singletons dropped", 50),
    ],
)
def test_a_corefud_key_sets_the_defaults(tmp_path, run_score, options, settings, recall):
    paths = (
        write_corefud(tmp_path / "key.conllu", [KEY]),
        write_corefud(tmp_path / "out.conllu", [HEADS_ONLY]),
    )
    assert run_score(*paths, *options, "--verify", "--out", tmp_path / "run").startswith(
        f"Scoring: {settings}."
    )
    saved = Comparison.load(tmp_path / "run")
    recalls = {row.metric: row.recall for row in saved.scoreboard.rows}
    assert recalls["mentions"] == pytest.approx(recall)
    assert {"mor", "zero"} < recalls.keys()
    assert f"match:{settings.split()[0]}" in saved.signature["line"]


def test_heads_come_from_the_trees_of_a_key_that_has_none(tmp_path):
    def write_conll(name, cells):
        rows = zip(["The", "cat", "here", "saw", "itself"], ["DT", "NN", "RB", "VBD", "PRP"],
                   ["(TOP(S(NP(NP*", "*)", "(ADVP*))", "(VP*", "(NP*))))"], cells, strict=True)  # fmt: skip
        lines = [
            f"d 0 {n} {word} {tag} {bit} - - - - * {cell}\n" for n, (word, tag, bit, cell) in enumerate(rows)
        ]
        (tmp_path / name).write_text(f"#begin document (d); part 000\n{''.join(lines)}\n#end document\n")
        return tmp_path / name

    key, response = (
        write_conll("key", ["(0", "-", "0)", "-", "(0)"]),
        write_conll("out", ["(0", "0)", "-", "-", "(0)"]),
    )
    scored = score_files(key, [response], metrics="muc", match="head")
    assert scored.scoreboard.rows[0].f1 == 100
    assert scored.warnings == (
        "the key has no annotated heads, so matching uses heads from constituency trees",
    )
    assert score_files(key, [response], metrics="muc").scoreboard.rows[0].f1 == 0


@pytest.mark.parametrize(("table", "zero_match"), [("expected", None), ("expected-linear-zeros", "linear")])
def test_the_official_test_cases_match_and_pass_verification(data, table, zero_match):
    oracle = data / "corefud-oracle"
    groups = defaultdict(list)
    with (oracle / f"{table}.tsv").open(newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            if row["key"].startswith("cases/"):
                groups[row["key"], row["response"], row["match"], row["singletons"]].append(row)
    assert groups
    for (key, response, match, singletons), rows in groups.items():
        options = {"match": match, "zero_match": zero_match, "drop_singletons": singletons == "drop"}
        scored = score_files(oracle / key, [oracle / response], **options)
        verify_with_scorch(scored.key, scored.responses, scored.scoreboard)
        actual = {row.metric: row._asdict() for row in scored.scoreboard.rows}
        for row in rows:
            for measure in filter(row.get, ("recall", "precision", "f1")):
                assert actual[row["metric"]][measure] == pytest.approx(float(row[measure]), abs=0.00501), row


@pytest.mark.parametrize(("match", "f1"), [(None, 53.67), ("partial", 52.70), ("exact", 51.42)])
def test_the_official_scores_on_gum(data, match, f1):
    directory = data / "corefud-oracle/gum"
    scored = score_files(directory / "gum.key", [directory / "gum-1.response"], metrics="conll", match=match)
    assert round(scored.scoreboard.rows[0].f1, 2) == f1


@pytest.fixture
def dataset_directories(tmp_path):
    """A key of two data sets with 8 and 2 documents. The first response fails the larger one."""
    sides = {"key": (KEY, KEY), "old": (WRONG, HEADS_ONLY), "new": (HEADS_ONLY, HEADS_ONLY)}
    for name, (large, small) in sides.items():
        write_corefud(tmp_path / name / "cs_big-corefud-dev.conllu", [large] * 8)
        # The key is laid out as a release, and the responses as submissions.
        subdirectory = "CorefUD_Polish-Small" if name == "key" else ""
        write_corefud(tmp_path / name / subdirectory / "pl_small-corefud-dev.conllu", [small] * 2)
    (tmp_path / "key/notes.txt").write_text("Not a corpus.")
    return [tmp_path / name for name in sides]


def test_data_sets_get_a_row_each_and_a_tested_macro_average(dataset_directories, run_score, tmp_path):
    text = run_score(*dataset_directories, "--format", "csv", "--verify", "--out", tmp_path / "out")
    rows = list(csv.DictReader(io.StringIO(text)))
    assert [(row["dataset"], row["response"], float(row["f1"])) for row in rows] == [
        ("cs_big", "old", 0),
        ("cs_big", "new", 100),
        ("pl_small", "old", 100),
        ("pl_small", "new", 100),
        ("macro-average", "old", 50),
        ("macro-average", "new", 100),
    ]
    assert (float(rows[-1]["delta_f1"]), float(rows[-1]["p_adjusted"])) == (50, 2 / 2**8)
    assert (tmp_path / "out/datasets.csv").read_text() == text
    assert len(Comparison.load(tmp_path / "out/pl_small").key) == 2


@pytest.mark.parametrize("format", ["table", "json", "markdown", "latex"])
def test_every_format_has_the_macro_average_and_its_verdict(dataset_directories, run_score, format):
    text = run_score(*dataset_directories, "--format", format, "--metric", "all")
    assert all(part in text for part in ("small", "50.0", "significantly better", "head"))


def test_a_missing_data_set_scores_as_empty(dataset_directories, run_score):
    key, _, response = dataset_directories
    (response / "pl_small-corefud-dev.conllu").unlink()
    result = json.loads(run_score(key, response, "--format", "json"))
    assert result["macro_average"]["scores"][0]["f1"] == 50
    assert result["warnings"][0].startswith("pl_small: new has no file for this data set")


def test_a_response_without_any_of_the_data_sets_is_refused(dataset_directories, tmp_path):
    write_corefud(tmp_path / "other/all.conllu", [KEY])
    with pytest.raises(UserError, match="expected some of the key's: cs_big, pl_small"):
        score_files(dataset_directories[0], [tmp_path / "other"])


@pytest.mark.parametrize(
    ("names", "document_count"),
    [(["story", "essay"], 1), (["train", "dev"], 2), (["cs_big-corefud-train", "cs_big-corefud-dev"], 2)],
)
def test_a_directory_of_documents_or_of_splits_is_one_corpus(tmp_path, names, document_count):
    for index, name in enumerate(names):
        write_corefud(tmp_path / f"{name}.conllu", [KEY] * document_count, 10 * index)
    assert len(score_files(tmp_path, [tmp_path]).key) == 2 * document_count


def test_other_formats_are_one_corpus_unless_data_sets_are_requested(tmp_path):
    for name in ("en_news", "de_news"):
        record = {"doc_key": name, "sentences": [["a", "b"]], "clusters": [[[0, 0], [1, 1]]]}
        (tmp_path / f"{name}.jsonl").write_text(json.dumps(record))
    assert len(score_files(tmp_path, [tmp_path]).key) == 2
    assert list(score_files(tmp_path, [tmp_path], datasets=True).datasets) == ["de_news", "en_news"]
