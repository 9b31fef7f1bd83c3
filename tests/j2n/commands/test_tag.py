import csv
import io
import json
import subprocess
import sys
from contextlib import redirect_stdout

import conllu
import pytest

import j2n
from conll2011.corpus import read_corpus
from conll2011.errors import UserError
from j2n.__main__ import main as j2n_main
from j2n.commands.tag import main
from j2n.text import recogniser

TEXT = "CAFÉ 😀 NEWS\n\n“We can’t wait,” said Dr. Lee. The _poor_\nare housed here.\n"
CORPUS = "".join(
    f"{number}\t{word}\t_\t_\t{tag}\t_\t_\t_\t_\t_\n"
    for number, (word, tag) in enumerate([("The", "DT"), ("poor", "JJ"), ("are", "VBP"), ("here", "RB")], 1)
)
PLUGIN_SOURCE = """
def find(sentences):
    for index, sentence in enumerate(sentences):
        yield from ((index, token) for token, word in enumerate(sentence.words) if "poor" in word)
"""


@pytest.fixture(autouse=True)
def input_files(working_directory):
    for name, text in {"news.txt": TEXT, "corpus.conllu": CORPUS, "listed.py": PLUGIN_SOURCE}.items():
        (working_directory / name).write_text(text, encoding="utf-8")


@pytest.fixture
def books(working_directory):
    (working_directory / "books" / "part 2").mkdir(parents=True)
    for name in ("a.txt", "part 2/B.TXT", "README.txt", ".hidden.txt"):
        (working_directory / "books" / name).write_text("The poor are here .\n")
    (working_directory / "books" / "cover.png").write_bytes(b"\x89PNG\0")
    return working_directory / "books"


@pytest.fixture
def run_tag(capsys):
    def run_tag(*arguments, tagger="listed.py:find"):
        main([*arguments, *(["--tagger", tagger] if tagger else [])])
        return capsys.readouterr().out

    return run_tag


def parse_jsonl(output):
    return [json.loads(line) for line in output.splitlines()]


def build_command(*arguments):
    return [sys.executable, "-m", "j2n", "tag", *arguments]


def test_text_format(run_tag):
    assert run_tag("news.txt") == (
        "news.txt:3: The [poor] are housed here.\n    poor: reading people, number plural, confidence 1.0\n"
    )


def test_jsonl_and_csv(run_tag):
    expected = {
        "document": "news.txt",
        "sentence": 2,
        "token": 1,
        "word": "poor",
        "start": TEXT.index("poor"),
        "end": TEXT.index("poor") + 4,
        "reading": "people",
        "number": "plural",
        "confidence": 1.0,
        "context": "The poor are housed here.",
    }
    assert parse_jsonl(run_tag("news.txt", "--format", "jsonl")) == [expected]
    rows = csv.DictReader(io.StringIO(run_tag("news.txt", "--format", "csv")))
    assert list(rows) == [{key: str(value) for key, value in expected.items()}]


def test_conllu_has_every_sentence_and_reads_back(run_tag, working_directory):
    assert run_tag("news.txt", "corpus.conllu", "--format", "conllu", "--out", "out.conllu") == ""
    sentences = conllu.parse((working_directory / "out.conllu").read_text(encoding="utf-8"))
    assert sentences[1].metadata["text"] == "“We can’t wait,” said Dr. Lee."
    assert sentences[2][1]["misc"] == {"Reading": "people", "Number": "plural", "Confidence": "1.0"}
    news, corpus = read_corpus(["out.conllu"]).documents
    assert len(news.sentences) == 3
    assert corpus.sentences == read_corpus(["corpus.conllu"]).documents[0].sentences


def test_bom_and_crlf_do_not_change_the_result(run_tag, working_directory):
    expected = run_tag("news.txt", "--format", "jsonl")
    (working_directory / "news.txt").write_text(TEXT, encoding="utf-8-sig", newline="\r\n")
    assert run_tag("news.txt", "--format", "jsonl") == expected


def test_sentences_count_within_a_document_across_batches(run_tag, working_directory, monkeypatch):
    monkeypatch.setattr(recogniser, "BATCH_TOKEN_COUNT", 5)
    (working_directory / "lines.txt").write_text("the poor\n" * 4)
    hits = parse_jsonl(run_tag("lines.txt", "lines.txt", "--tokenized", "--format", "jsonl"))
    assert [(hit["sentence"], hit["start"]) for hit in hits] == [(0, 4), (1, 13), (2, 22), (3, 31)] * 2


def test_corpus_text_is_escaped(run_tag, working_directory):
    (working_directory / "odd.txt").write_text("=1+1 {0} =poor\x1b[2J\n")
    assert run_tag("odd.txt", "--tokenized").startswith("odd.txt:1: =1+1 {0} [=poor\\x1b[2J]\n")
    (row,) = csv.DictReader(io.StringIO(run_tag("odd.txt", "--tokenized", "--format", "csv")))
    assert (row["word"], row["context"]) == ("'=poor\\x1b[2J", "'=1+1 {0} =poor\\x1b[2J")


def test_prose_that_looks_like_a_corpus(run_tag, working_directory):
    (working_directory / "planes.txt").write_text("The new B-52\n\nIt will not help the poor.\n")
    assert "[poor]" in run_tag("planes.txt", "--prose")


def test_empty_input(run_tag, working_directory):
    (working_directory / "empty.txt").touch()
    assert run_tag("empty.txt") == ""
    assert run_tag("empty.txt", "--format", "csv").startswith(
        "document,sentence,token,word,start,end,reading"
    )


def test_a_corpus_with_tags_gets_the_linear_tagger(run_tag):
    assert run_tag("corpus.conllu", tagger=None) == run_tag("corpus.conllu", tagger="linear") != ""


@pytest.mark.parametrize(
    ("content", "arguments", "message"),
    [
        (b"the poor", ["in.txt", "--tagger", "screen"], "screen needs POS tags"),
        (b"the poor", ["in.txt", "absent.txt"], "absent.txt: no such file"),
        (b"the poor", ["in.txt", "--split", "dev"], "no splits"),
        (b"the poor\ncaf\xe9", ["in.txt"], "in.txt:2: not UTF-8"),
        (b"the poor", ["in.conllu"], "not a corpus file"),
        (b"#begin document (a); part 0\na 0 0 [WORD] -\n\n#end document\n", ["in.txt"], "masked"),
    ],
)
def test_invalid_input_keeps_the_previous_output(working_directory, content, arguments, message):
    (working_directory / arguments[0]).write_bytes(content)
    (working_directory / "out.csv").write_text("earlier")
    with pytest.raises(UserError, match=message):
        main(["--tagger", "identity", *arguments, "--out", "out.csv"])
    assert (working_directory / "out.csv").read_text() == "earlier"


@pytest.mark.parametrize(
    ("source", "out"),
    [
        ("corpus.conllu", "./corpus.conllu"),
        (".", "corpus.conllu"),
        ("books", "books/a.txt"),
        ("books", "books/README.txt"),
        ("news.txt", "listed.py"),
    ],
)
def test_out_may_not_be_an_input(run_tag, working_directory, books, source, out):
    before = (working_directory / out).read_bytes()
    with pytest.raises(UserError, match="would be replaced"):
        run_tag(source, "--out", out)
    assert (working_directory / out).read_bytes() == before


@pytest.mark.parametrize("options", [[], ["--prose"], ["--tokenized"]])
def test_directory_of_texts_is_read_as_its_files(run_tag, books, options):
    expected = run_tag("books/a.txt", "books/part 2/B.TXT", *options, "--format", "jsonl")
    assert len(parse_jsonl(expected)) == 2
    # The second run finds the first one's output in the directory.
    for _ in range(2):
        run_tag("books", *options, "--format", "jsonl", "--out", "books/hits.jsonl")
        assert (books / "hits.jsonl").read_text() == expected


def test_directory_with_a_corpus_file_is_a_corpus(run_tag, books):
    (books / "columns.txt").write_text("The DT B-NP\npoor JJ I-NP\n")
    assert [hit["document"] for hit in parse_jsonl(run_tag("books", "--format", "jsonl"))] == ["columns"]


@pytest.mark.parametrize("name", ["tag", "explain", "roles"])
def test_closed_standard_input(monkeypatch, name):
    monkeypatch.setattr(sys, "stdin", None)
    with pytest.raises(UserError, match="standard input is closed"):
        j2n_main([name])


@pytest.mark.parametrize(("source", "tagger"), [(TEXT, "listed.py:find"), (CORPUS, "screen")])
def test_standard_input(source, tagger):
    process = subprocess.run(
        build_command("--tagger", tagger), input=source.encode(), capture_output=True, check=True
    )
    assert b"The [poor] are" in process.stdout
    assert process.stderr.startswith(b"found 1 ")


def test_results_stream_before_the_input_ends():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(build_command("--tagger", "listed.py:find"), **pipes) as process:
        process.stdin.write(b"The poor are here.\n" + b"Nothing else happens.\n" * 13_000)
        process.stdin.flush()
        assert b"[poor]" in process.stdout.readline()


def test_out_may_not_be_redirected_standard_input(run_tag, working_directory, monkeypatch):
    with (working_directory / "news.txt").open() as file:
        monkeypatch.setattr(sys, "stdin", file)
        with pytest.raises(UserError, match="is standard input"):
            run_tag("--out", "news.txt")
    assert (working_directory / "news.txt").read_text(encoding="utf-8") == TEXT


@pytest.mark.parametrize("name", ["hits.conllu", "hits.txt"])
def test_output_in_the_input_directory_is_not_read_back(run_tag, books, name):
    expected = run_tag("books", "--format", "jsonl")
    run_tag("books", "--out", f"books/{name}")
    assert run_tag("books", "--format", "jsonl") == expected


def test_redirected_output_in_the_input_directory_is_not_read(run_tag, books):
    expected = run_tag("books")
    with (books / "z.txt").open("w") as file, redirect_stdout(file):
        run_tag("books")
    assert (books / "z.txt").read_text() == expected


@pytest.mark.parametrize(
    ("name", "output_format"), [("X.JSONL", "jsonl"), ("x.csv", "csv"), ("x.out", "text")]
)
def test_out_is_private_and_its_extension_selects_the_format(run_tag, working_directory, name, output_format):
    run_tag("news.txt", "--out", name)
    assert (working_directory / name).read_text() == run_tag("news.txt", "--format", output_format)
    assert (working_directory / name).stat().st_mode & 0o777 == 0o600


def test_conllu_drops_the_marks_of_an_earlier_run(run_tag, working_directory):
    run_tag("corpus.conllu", "--out", "marked.conllu")
    assert "Reading=people" in (working_directory / "marked.conllu").read_text()
    assert "Reading" not in run_tag("marked.conllu", "--format", "conllu", tagger="identity")


def test_title_that_resembles_a_chunk_row_is_prose(run_tag, books):
    (books / "b.txt").write_text("Plan number B-52\n\nIt ignores the poor.\n")
    (books / "c.txt").write_text("Letter to O\n\nRemember the poor.\n")
    assert len(parse_jsonl(run_tag("books", "--format", "jsonl"))) == 4


def test_universal_tags_are_ignored_with_a_note(working_directory, capsys):
    text = CORPUS.replace("DT", "DET").replace("JJ", "ADJ").replace("VBP", "AUX").replace("RB", "ADV")
    (working_directory / "corpus.conllu").write_text(text)
    main(["corpus.conllu"])
    stdout, stderr = capsys.readouterr()
    assert "The [poor] are here" in stdout
    assert "not Penn Treebank tags" in stderr
    with pytest.raises(UserError, match="only Penn Treebank tags count"):
        main(["corpus.conllu", "--tagger", "linear"])


def test_foreign_text_gets_a_warning(working_directory, capsys):
    (working_directory / "de.txt").write_text("Die Armen sind nicht hier, und sie haben auch kein Haus.")
    main(["news.txt", "de.txt", "--tagger", "identity"])
    assert "1 document(s), such as de.txt, do not seem to be English" in capsys.readouterr().err


def test_plugin_output_and_exit_cannot_corrupt_the_result(run_tag, working_directory):
    (working_directory / "noisy.py").write_text(
        "import sys\nprint('loading')\n"
        "def talk(sentences):\n    print('tagging')\n    yield 0, 1\n"
        "def leave(sentences):\n    sys.exit(0)\n"
    )
    (hit,) = parse_jsonl(run_tag("corpus.conllu", "--format", "jsonl", tagger="noisy.py:talk"))
    assert hit["word"] == "poor"
    with pytest.raises(UserError, match=r"noisy\.leave failed at noisy\.py:7: SystemExit"):
        run_tag("corpus.conllu", tagger="noisy.py:leave")


def test_python_call():
    text = TEXT.replace("\n", "\r\n")
    (hit,) = j2n.find_nominal_adjectives(text, tagger="listed.py:find")
    assert (text[hit.start : hit.end], hit.sentence, hit.token, hit.reading) == ("poor", 2, 1, "people")
    (hit,) = j2n.find_nominal_adjectives("a . the _poor_", tagger="listed.py:find", tokenized=True)
    assert (hit.word, hit.sentence, hit.token) == ("_poor_", 0, 3)
    with pytest.raises(TypeError, match="got list"):
        j2n.find_nominal_adjectives(["the poor"])


def test_prose_gets_the_encoder():
    text = "HELP FOR THE POOR\n\n“The _very rich_ don’t care,” said a poor\nman."
    hits = j2n.find_nominal_adjectives(text)
    assert [(text[hit.start : hit.end], hit.reading) for hit in hits] == [
        ("POOR", "people"),
        ("rich", "people"),
    ]
