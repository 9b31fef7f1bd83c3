"""`python -m harness.resolve`, with the real CoreNLP."""

import io
import json
import sys
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path

import conllu
import pytest

from conll2011.corpus import read_corpus
from conll2011.corpus.conversion import serialize_documents
from conll2011.errors import UserError
from conll2011.mentions import get_annotated_head
from harness.api.scores import score_files
from harness.corpora.packaged import load_sample
from harness.resolve import main

STORY = "The old doctor said that he was late. Ann thanked him, and she left.\n"
STORY_CHAINS = [["The old doctor", "he", "him"], ["Ann", "she"]]
GERMAN = "Der Mann sagte, dass er nicht mit dem Zug in die Stadt fahren will, weil es ihm zu teuer ist.\n"
TREEBANK = """\
# newdoc id = talk
# global.Entity = eid-etype-head-other
# sent_id = talk-a
# text = Ann's car ran and it stalled.
1-2 Ann's _ _ _ _ _ _ _ _
1 Ann Ann PROPN NNP Number=Sing 3 nmod:poss 3:nmod:poss Entity=(e9-person-1)|Note=kept
2 's 's PART POS _ 1 case 1:case _
3 car car NOUN NN Number=Sing 4 nsubj 4:nsubj _
4 ran run VERB VBD Tense=Past 0 root 0:root _
4.1 ran run VERB VBD _ _ _ 4:conj Entity=(e9-person-1)
5 and and CCONJ CC _ 7 cc 7:cc _
6 it it PRON PRP Person=3 7 nsubj 7:nsubj _
7 stalled stall VERB VBD Tense=Past 4 conj 4:conj SpaceAfter=No
8 . . PUNCT . _ 4 punct 4:punct _

"""


@pytest.fixture
def run_resolve(server, tmp_path, monkeypatch, capsys):
    """Return the command as an in-process call in `tmp_path`, which returns the captured output."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("harness.execution.context.Server", lambda _: nullcontext(server))
    Path("story.txt").write_text(STORY)

    def run(*arguments, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        main([*arguments, "--cache", str(tmp_path / "cache")])
        return capsys.readouterr()

    return run


@pytest.fixture
def run_without_jvm(run_resolve, closed_server, monkeypatch):
    monkeypatch.setattr("harness.execution.context.Server", lambda _: nullcontext(closed_server))
    return run_resolve


def list_chain_texts(record):
    text, offsets = record["text"], record["token_offsets"]
    return [[text[offsets[first][0] : offsets[last][1]] for first, last in c] for c in record["clusters"]]


def format_treebank(text):
    return "\n".join(line if line.startswith("#") else line.replace(" ", "\t") for line in text.split("\n"))


@pytest.mark.parametrize(
    "sentence",
    [
        "The gifted are often bored at school because they learn quickly.",
        "The gifted need challenges, or they will lose interest.",
        "The gifted know that they are different.",
    ],
)
def test_only_the_rewrite_links_the_gifted_with_they(run_resolve, sentence):
    Path("story.txt").write_text(sentence)
    rewritten = run_resolve("story.txt", "--tagger", "bert", "--rewrite", "agree", "--format", "jsonlines")
    assert list_chain_texts(json.loads(rewritten.out)) == [["The gifted", "they"]]
    assert json.loads(run_resolve("story.txt", "--format", "jsonlines").out)["clusters"] == []


def test_standard_input_gives_marked_text(run_resolve):
    assert run_resolve(stdin=STORY).out == (
        "# <stdin>\n"
        "[The old doctor]#1 said that [he]#1 was late.\n"
        "[Ann]#2 thanked [him]#1, and [she]#2 left.\n\n"
        "1: The old doctor | he | him\n"
        "2: Ann | she\n"
    )


def test_second_run_uses_the_cache(run_resolve, closed_server, monkeypatch):
    first = run_resolve("story.txt")
    monkeypatch.setattr("harness.execution.context.Server", lambda _: nullcontext(closed_server))
    second = run_resolve("story.txt")
    assert second.out == first.out
    assert "Coreference ..." in first.err
    assert "0 of 1 documents computed, 1 from the cache" in second.err


@pytest.mark.parametrize("line_ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_offsets_count_code_points_of_the_decoded_file(run_resolve, line_ending, encoding):
    text = "Hello 😀!\n\nThe old\ndoctor said that he was late.\n"
    Path("story.txt").write_bytes(text.replace("\n", line_ending).encode(encoding))
    record = json.loads(run_resolve("story.txt", "--format", "jsonlines").out)
    assert record["text"] == text == Path("story.txt").read_text(encoding="utf-8-sig")
    words = [word for sentence in record["sentences"] for word in sentence]
    assert [text[start:end] for start, end in record["token_offsets"]] == words
    assert record["mention_offsets"] == [
        {"cluster": 0, "text": "The old\ndoctor", "start": 10, "end": 24},
        {"cluster": 0, "text": "he", "start": 35, "end": 37},
    ]


@pytest.mark.parametrize("name", ["out.jsonl", "out.conll", "OUT.CONLLU"])
def test_every_corpus_format_reads_back(run_resolve, name):
    run_resolve("story.txt", "--out", name)
    (document,) = read_corpus([name]).documents
    assert document.id == "story.txt"
    assert sorted(document.chains) == [((0, 2), (5, 5), (11, 11)), ((9, 9), (14, 14))]


def test_conllu_of_prose_has_heads_and_spacing(run_resolve):
    run_resolve("story.txt", "--out", "out.conllu")
    (document,) = read_corpus(["out.conllu"]).documents
    assert document.declares_heads
    assert document.words[get_annotated_head(document.chains[0][0])] == "doctor"
    second = conllu.parse(Path("out.conllu").read_text())[1]
    assert second.metadata["text"] == "Ann thanked him, and she left."
    assert second[2]["misc"]["SpaceAfter"] == "No"


@pytest.mark.parametrize("tag_set", ["penn", "other"])
def test_conllu_input_changes_only_in_its_entities(run_resolve, tag_set):
    source = format_treebank(TREEBANK)
    if tag_set == "other":
        source = source.replace("\tVBD\t", "\tverb\t").replace("\tNN\t", "\tnoun\t")
    Path("talk.conllu").write_text(source)
    result = run_resolve("talk.conllu", "--format", "conllu", "--pos", "corenlp")
    expected = (
        source.replace("Entity=(e9-person-1)|Note=kept", "Entity=(e1--3|Note=kept")
        .replace("Entity=(e9-person-1)", "_")
        .replace("4:nsubj\t_", "4:nsubj\tEntity=e1)")
        .replace("7:nsubj\t_", "7:nsubj\tEntity=(e1--1)")
    )
    assert result.out == expected
    assert ("not Penn Treebank tags" in result.err) == (tag_set == "other")


def test_corpus_is_resolved_as_in_compare_whatever_its_chains(run_resolve, compare):
    key = load_sample().documents[:2]
    Path("key.conll").write_text(serialize_documents(key, "conll"))
    Path("bare.conll").write_text(serialize_documents([replace(d, chains=()) for d in key], "conll"))
    run_resolve("key.conll", "--out", "response.jsonl")
    assert run_resolve("bare.conll", "--format", "jsonlines").out == Path("response.jsonl").read_text()

    baseline = compare("key.conll", rewrites="nn").arms[0].documents
    Path("baseline.conll").write_text(serialize_documents(baseline, "conll"))
    (response,) = score_files("baseline.conll", ["response.jsonl"]).responses.values()
    assert [d.words for d in response] == [d.words for d in key]
    assert [set(map(frozenset, d.chains)) for d in response] == [
        set(map(frozenset, d.chains)) for d in baseline
    ]


def test_resolver_never_sees_the_chains_of_the_input(run_without_jvm):
    Path("talk.conllu").write_text(format_treebank(TREEBANK))
    Path("spy.py").write_text(
        "def resolve(sentences):\n"
        "    assert not any(sentence.conllu_lines for sentence in sentences)\n"
        "    return [[(2, 2), (5, 5)]]\n"
        "resolve.needs = ()\n"
    )
    assert run_without_jvm("talk.conllu", "--resolver", "spy.py:resolve").out.endswith("\n\n1: car | it\n")


@pytest.mark.parametrize("fields", [{}, {"first_clusters": [[[0, 99]]], "second_clusters": [[[0, 0]]]}])
@pytest.mark.parametrize("path", ["bare.jsonl", "-"])
def test_json_lines_need_no_clusters(run_resolve, fields, path):
    line = json.dumps({"doc_key": "d", "sentences": [["Ann", "said", "she", "ca n't", "."]], **fields})
    Path("bare.jsonl").write_text(line)
    record = json.loads(run_resolve(path, "--format", "jsonlines", stdin=line).out)
    assert record["sentences"] == json.loads(line)["sentences"]
    assert list_chain_texts(record) == [["Ann", "she"]]


@pytest.mark.parametrize("text", ["", "Rain fell."])
def test_json_lines_without_any_chain_read_back(run_resolve, text):
    run_resolve("--out", "out.jsonl", stdin=text)
    (document,) = read_corpus(["out.jsonl"]).documents
    assert (document.id, document.chains) == ("<stdin>", ())


def test_directory_gives_one_record_for_each_text_and_skips_own_output(run_resolve):
    Path("books").mkdir()
    Path("books/a.txt").write_text(STORY)
    Path("books/b.txt").write_text("\n")
    for _ in range(2):
        run_resolve("books", "--out", "books/chains.jsonl")
        records = list(map(json.loads, Path("books/chains.jsonl").read_text().splitlines()))
        assert {record["doc_key"]: list_chain_texts(record) for record in records} == {
            "books/a.txt": STORY_CHAINS,
            "books/b.txt": [],
        }


@pytest.mark.parametrize(
    ("format_name", "expected"),
    [("text", ""), ("conllu", ""), ("conll", "#begin document (<stdin>); part 000\n#end document\n")],
)
def test_empty_input_needs_no_jvm(run_without_jvm, format_name, expected):
    result = run_without_jvm("--format", format_name, stdin=" \n")
    assert result.out == expected
    assert "<stdin> has no words" in result.err


def test_parts_keep_document_wide_offsets(run_resolve):
    Path("story.txt").write_text(STORY * 2)
    result = run_resolve("story.txt", "--part-tokens", "17", "--format", "jsonlines")
    record = json.loads(result.out)
    assert list_chain_texts(record) == STORY_CHAINS * 2
    assert record["clusters"][3] == [[26, 26], [31, 31]]
    assert "resolved in 2 parts" in result.err


def test_long_text_is_refused_with_an_option_that_works(run_without_jvm):
    Path("book.txt").write_text(STORY * 1800)
    with pytest.raises(UserError, match=r"book.txt:1765: .* more than 30,000 tokens.*--part-tokens 2000"):
        run_without_jvm("book.txt")
    Path("first.py").write_text(
        "def resolve(sentences):\n    return [[(0, 0), (1, 1)]]\nresolve.needs = ()\n"
    )
    result = run_without_jvm("book.txt", "--part-tokens", "2000", "--resolver", "first.py:resolve")
    assert "found 16 chains in 1 document" in result.err


@pytest.mark.parametrize(
    ("arguments", "stdin", "message"),
    [
        ([], GERMAN, "is not English"),
        ([], "Fine.\n\n" + "and so " * 201, "<stdin>:3: a sentence has more than 400 tokens"),
        (["--tagger", "bert"], STORY, "--tagger has no effect without --rewrite"),
        (["--rewrite", "nouns"], STORY, "nouns"),
        (["--resolver", "best"], STORY, "unknown resolver 'best'"),
        (["--pos", "given"], STORY, "has no POS tags"),
        (["--part-tokens", "30001"], STORY, "from 1 to 30,000, got 30,001"),
        (["--split", "dev"], STORY, "use --part-tokens"),
        (["missing.txt"], "", "no such file"),
    ],
)
def test_invalid_input_is_refused_without_a_jvm(run_without_jvm, arguments, stdin, message):
    with pytest.raises(UserError, match=message):
        run_without_jvm(*arguments, stdin=stdin)


@pytest.mark.parametrize(
    "arguments",
    [
        ["story.txt", "--out", "story.txt"],
        ["books", "--out", "books/notes.md"],
        ["story.txt", "--resolver", "mine.py:resolve", "--out", "mine.py"],
    ],
)
def test_output_never_replaces_an_input(run_without_jvm, arguments):
    Path("books").mkdir()
    for name in ("books/a.txt", "books/notes.md", "mine.py"):
        Path(name).write_text(STORY)
    with pytest.raises(UserError, match="would be replaced"):
        run_without_jvm(*arguments)
    assert Path(arguments[-1]).read_text() == STORY
