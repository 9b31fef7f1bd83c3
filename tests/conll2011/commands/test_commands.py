import json
import subprocess
import sys
from pathlib import Path

import pytest

from conll2011.__main__ import main
from conll2011.corpus import read_corpus
from conll2011.errors import UserError
from conll2011.mentions import get_pieces

TEXT = """\
#begin document (a/b); part 000
a 0 0 Zoë NNP (TOP(S* - - - - (PERSON) (0)
a 0 1 :)  SYM *))     - - - - *        (0)

#end document
#begin document (a/b); part 001
a 1 0 Hi  UH  (TOP*)  - - - - *        -

#end document
"""


@pytest.fixture(autouse=True)
def write_input(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in.conll").write_text(TEXT, "utf-8")


def read_chains(path):
    return [(d.id, d.words, d.chains) for d in read_corpus([path]).documents]


@pytest.mark.parametrize(
    ("options", "losses"),
    [
        (
            "--out out.conll",
            ["some words hold brackets; Stanford's CoNLL runner needs --escape-brackets for those"],
        ),
        (
            "--out out.conllu",
            [
                "conllu cannot hold trees, named entities",
                "took the heads of mentions from constituency trees",
            ],
        ),
        ("--out out.jsonl", ["jsonlines cannot hold trees, named entities"]),
        ("--format scorch --out out", ["scorch cannot hold POS tags, trees, named entities"]),
    ],
)
def test_convert_keeps_chains_and_names_what_is_lost(capsys, options, losses):
    main(["convert", "in.conll", *options.split()])
    assert read_chains(options.split()[-1]) == read_chains("in.conll")
    assert capsys.readouterr().err.splitlines()[:-1] == losses


def test_convert_works_in_a_pipe():
    command = [
        sys.executable,
        "-m",
        "conll2011",
        "convert",
        "-",
        "--format",
        "jsonlines",
        "--escape-brackets",
    ]
    result = subprocess.run(command, input=TEXT.encode(), capture_output=True, check=True)
    assert json.loads(result.stdout.splitlines()[0])["sentences"] == [["Zoë", ":-RRB-"]]


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        ("--out old.txt --format chunks", "lacks the POS tags or the chunk labels"),
        ("--out in.conll", "belongs to the input"),
        ("--out . --format scorch", "empty directory"),
        ("--out new.json --format scorch", "one document from each file"),
    ],
)
def test_a_refused_conversion_changes_no_file(options, problem):
    Path("old.txt").write_text("old")
    with pytest.raises(UserError, match=problem):
        main(["convert", "in.conll", *options.split()])
    assert {path.name: path.read_text("utf-8") for path in Path().iterdir()} == {
        "in.conll": TEXT,
        "old.txt": "old",
    }


@pytest.mark.parametrize(
    ("spans", "out", "crossing"),
    [
        ([[0, 2], [1, 3]], "a.conllu", True),
        ([[0, 1], [1, 3]], "a.conllu", False),
        ([[0, 1], [1, 3]], "a.conll", True),
    ],
)
def test_convert_reports_when_brackets_change_mentions(capsys, spans, out, crossing):
    Path("in.jsonl").write_text(json.dumps({"doc_key": "d", "sentences": [["w"] * 4], "clusters": [spans]}))
    main(["convert", "in.jsonl", "--out", out])
    assert (
        ("nested ones" in capsys.readouterr().err)
        == (read_chains(out) != read_chains("in.jsonl"))
        == crossing
    )


def test_scorch_files_take_their_words_from_a_corpus():
    Path("in.json").write_text(
        json.dumps({"name": "a/b-000", "type": "clusters", "clusters": {"1": ["0.0-1"]}})
    )
    with pytest.raises(UserError, match="--words"):
        main(["convert", "in.json", "--out", "out.conll"])
    main(["convert", "in.json", "--out", "out.conll", "--words", "in.conll"])
    assert read_chains("out.conll") == [("a/b", ("Zoë", ":)"), (((0, 1),),))]


def test_check_counts_documents_and_layers(capsys):
    assert main(["check", "in.conll"]) == 0
    lines = {" ".join(line.split()) for line in capsys.readouterr().out.splitlines()}
    assert {"documents 2", "source documents 1", "tokens 3", "mentions 2", "trees 2", "lemmas 0"} <= lines


def test_check_reports_every_problem_in_one_pass(capsys):
    invalid_text = (
        TEXT.replace("*))", "*)").replace("(PERSON) (0)", "(PERSON* (0").replace("(TOP*)", "(TOP*))")
    )
    Path("in.conll").write_text(invalid_text, "utf-8")
    Path("latin.conll").write_text(TEXT, "latin-1")
    Path("x.jsonl").write_text(
        '{"doc_key": \n{"doc_key": "\\u001b", "sentences": [["a"]], "clusters": [[[0,0],[0,0]]]}'
    )
    assert main(["check", ".", "missing"]) == 1
    lines = capsys.readouterr().out.splitlines()
    locations = [line.split(": ")[1] for line in lines if line.startswith("problem: ")]
    assert locations == [
        "missing",
        "in.conll:3",
        "in.conll:2",
        "in.conll:2",
        "in.conll:7",
        "latin.conll:2",
        "x.jsonl:1",
    ]
    assert "warning: x.jsonl:2: \\x1b has the mention at tokens 1-1 2 times" in lines


def test_check_locates_each_of_many_invalid_records(capsys):
    valid = '{"sentences": [["a"]], "clusters": []}\n'
    Path("in.jsonl").write_text(('{"sentences": [\n' + valid.replace("[]", "[,]") + valid) * 50)
    assert main(["check", "in.jsonl"]) == 1
    lines = capsys.readouterr().out.splitlines()
    locations = [line.split(": ")[1] for line in lines if line.startswith("problem: ")]
    assert locations == [f"in.jsonl:{number}" for number in range(1, 151) if number % 3]


def test_check_warns_of_a_mention_across_sentences_only(capsys):
    record = {"doc_key": "d", "sentences": [["a", "b"], ["c", "d"]], "clusters": [[[0, 1], [1, 2], [2, 3]]]}
    Path("in.jsonl").write_text(json.dumps(record))
    main(["check", "in.jsonl"])
    warnings = [line for line in capsys.readouterr().out.splitlines() if line.startswith("warning: ")]
    assert warnings == ["warning: in.jsonl:1: d has a mention across sentences at tokens 2-3"]


@pytest.mark.parametrize(
    "arguments",
    [
        "scorch.json --words in.conll --out in.conll",
        "splits --split dev --out splits/test.conll",
        "splits --split dev --format conll --out splits/notes.txt",
        "scorch.json --words splits --out splits/test.conll",
    ],
)
def test_convert_replaces_no_input_whether_read_or_not(arguments):
    Path("scorch.json").write_text('{"name": "a/b-000", "type": "clusters", "clusters": {"1": ["0.0-1"]}}')
    Path("splits").mkdir()
    Path("splits/dev.conll").write_text(TEXT, "utf-8")
    Path("splits/test.conll").write_text(TEXT.replace("a/b", "c"), "utf-8")
    Path("splits/notes.txt").write_text("notes")
    output_path = Path(arguments.split()[-1])
    original = output_path.read_bytes()
    with pytest.raises(UserError, match="belongs to the input"):
        main(["convert", *arguments.split()])
    assert output_path.read_bytes() == original


@pytest.mark.parametrize("options", ["--out all.jsonl", "--out sub/all.conll", "--format scorch --out json"])
def test_output_inside_the_input_directory_is_not_read_back(options):
    main(["convert", ".", *options.split()])
    assert read_chains(".") == read_chains("in.conll") == read_chains(options.split()[-1])


@pytest.mark.parametrize("exists", [False, True])
def test_a_scorch_directory_contains_only_documents(exists):
    if exists:
        Path("out").mkdir()
    main(["convert", "in.conll", "--format", "scorch", "--out", "out"])
    assert sorted(path.name for path in Path("out").iterdir()) == ["a%2Fb-000.json", "a%2Fb-001.json"]


@pytest.mark.parametrize(
    ("name", "start"), [("X.JSONL", "{"), ("x.CoNLL", "#begin"), ("x.CONLLU", "# newdoc")]
)
def test_the_suffix_selects_the_format_in_any_case(name, start):
    main(["convert", "in.conll", "--out", name])
    assert Path(name).read_text("utf-8").startswith(start)


@pytest.mark.parametrize("name", ["out.conll", "out.conllu"])
def test_white_space_tokens_keep_their_positions(name):
    record = {"doc_key": "d", "sentences": [["Ann", "\n\n", " "], ["\t", "she", "\r\n"]]}
    Path("in.jsonl").write_text(json.dumps(record | {"clusters": [[[0, 0], [4, 4]]]}))
    main(["convert", "in.jsonl", "--out", name])
    ((_, words, chains),) = read_chains(name)
    assert (len(words), words[4], chains) == (6, "she", (((0, 0), (4, 4)),))


def test_convert_keeps_tags_of_any_tag_set():
    Path("in.conll").write_text(TEXT.replace("NNP", "PROPN"), "utf-8")
    main(["convert", "in.conll", "--out", "out.jsonl"])
    assert '"pos": [["PROPN", "SYM"]]' in Path("out.jsonl").read_text()


COREFUD = """\
# newdoc id = d
# global.Entity = eid-etype-head
# sent_id = first
# text = Nets old mended
1\tNets\tnet\tNOUN\tN1\tNumber=Plur\t3\tobj\t3:obj\tEntity=(e1[1/2]-object-1)
2\told\told\tADJ\tA1\t_\t3\tadvmod\t3:advmod\t_
2.1\t_\t_\tPRON\t_\t_\t_\t_\t3:nsubj\tEntity=(e2-person-1)
3\tmended\tmend\tVERB\tV1\t_\t0\troot\t0:root\tEntity=(e1[2/2]-object-1)

"""


def test_conversion_preserves_corefud_annotation():
    Path("in.conllu").write_text(COREFUD)
    main(["convert", "in.conllu", "--out", "out.conllu"])
    assert Path("out.conllu").read_text() == COREFUD


@pytest.mark.parametrize(
    ("name", "pieces", "note"),
    [
        ("out.conll", ((0, 0), (2, 2)), "1 discontinuous mention(s) were written in CRAFT's notation"),
        ("out.jsonl", ((0, 2),), "1 discontinuous mention(s) became one span"),
    ],
)
def test_convert_reports_mentions_that_the_format_cannot_represent(capsys, name, pieces, note):
    Path("in.conllu").write_text(COREFUD)
    main(["convert", "in.conllu", "--out", name])
    ((_, _, ((mention,),)),) = read_chains(name)
    assert get_pieces(mention) == pieces
    stderr = capsys.readouterr().err
    assert note in stderr
    assert "1 zero mention(s) were omitted" in stderr
    assert "the heads of mentions" in stderr
