import json

import pytest

from conll2011.document import Document, Sentence
from conll2011.errors import UserError
from conll2011.formats import conllu
from j2n import challenge
from j2n.commands.evaluate import main

# jj2nn finds the first, misses the second, and is wrong about "little".
SENTENCES = [
    "The/DT/2/det poor/JJ/3/nsubj left/VBD/0/root",
    "The/DT/3/det very/RB/3/advmod rich\x1b/JJ/4/nsubj stayed/VBD/0/root",
    "Wait/VB/0/root a/DT/3/det little/JJ/1/obj ././1/punct",
    "The/DT/2/det old/JJ/3/nsubj sleep/VBP/0/root",
]


@pytest.fixture
def treebank_path(write_treebank):
    return write_treebank("t.conllu", *SENTENCES)


def run_evaluate(capsys, *argv):
    main([*argv, "--format", "json"])
    report = json.loads(capsys.readouterr().out)
    return {score["measure"]: score for score in report["scores"]}, report["errors"]


def test_scores_and_errors(treebank_path, capsys):
    scores, errors = run_evaluate(capsys, treebank_path, "--tagger", "jj2nn")
    assert [scores[name]["value"] for name in ("precision", "recall", "F1")] == pytest.approx([2 / 3] * 3)
    assert scores["F1"]["low"] < 2 / 3 < scores["F1"]["high"]
    assert [(error["error"], error["sentence"], error["token"]) for error in errors] == [
        ("missed", 1, 2),
        ("false alarm", 2, 2),
    ]


def test_treebanks_may_follow_an_option(treebank_path, write_treebank, capsys):
    second_path = write_treebank("second.conllu", SENTENCES[0])
    scores, _ = run_evaluate(capsys, treebank_path, "--tagger", "jj2nn", second_path)
    assert scores["recall"]["total"] == 4


def test_train_split_is_scored_only_on_request(write_treebank, tmp_path, capsys):
    write_treebank("train.conllu", *SENTENCES)
    write_treebank("test.conllu", SENTENCES[0])
    argument_lists = [str(tmp_path)], [str(tmp_path), "--split", "train"], [str(tmp_path / "train.conllu")]
    assert [run_evaluate(capsys, *arguments)[0]["recall"]["total"] for arguments in argument_lists] == [
        1,
        3,
        3,
    ]


@pytest.mark.parametrize(("tagger", "correct_count"), [("gold", 3), ("identity", 0)])
def test_scores_of_0_and_1_get_exact_intervals(treebank_path, capsys, tagger, correct_count):
    from scipy.stats import binomtest

    recall = run_evaluate(capsys, treebank_path, "--tagger", tagger)[0]["recall"]
    assert (recall["low"], recall["high"]) == pytest.approx(
        tuple(binomtest(correct_count, 3).proportion_ci())
    )


def test_control_characters_are_escaped(treebank_path, capsys):
    main([treebank_path, "--tagger", "jj2nn"])
    assert "missed: The very [rich\\x1b] stayed" in capsys.readouterr().out


def test_a_tagger_that_finds_nothing_has_no_precision(treebank_path, capsys):
    scores, _ = run_evaluate(capsys, treebank_path, "--tagger", "identity")
    assert (scores["precision"]["value"], scores["recall"]["value"], scores["F1"]["value"]) == (None, 0, 0)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("The/DT/_/_ poor/JJ/_/_", "lacks the dependencies"),
        ("Die/ART/2/det Armen/ADJA/0/root", "Penn tags"),
    ],
)
def test_corpus_without_dependencies_or_penn_tags_is_an_error(write_treebank, text, message):
    with pytest.raises(UserError, match=message):
        main([write_treebank("t.conllu", text)])


def test_the_challenge_set_needs_a_tagged_copy_for_linear(treebank_path, tmp_path, capsys):
    with pytest.raises(UserError, match="--tags"):
        main(["--challenge", "dev", "--tagger", "linear"])
    with pytest.raises(UserError, match="no POS-tagged copy"):
        main(["--challenge", "dev", "--tags", treebank_path])

    def tag_passage(document, hits):
        nominal = {hit[:2] for hit in hits}
        sentences = [
            Sentence(
                sentence.words,
                tuple("JJ" if (index, token) in nominal else "DT" for token in range(len(sentence))),
            )
            for index, sentence in enumerate(document.sentences)
        ]
        return Document(document.name, tuple(sentences))

    with (tmp_path / "dev.conllu").open("w", encoding="utf-8") as file:
        conllu.write([tag_passage(*passage) for passage in challenge.load("dev")], file)
    options = ["--challenge", "dev", "--tags", str(tmp_path / "dev.conllu"), "--tagger", "jj2nn"]
    scores, _ = run_evaluate(capsys, *options)
    assert scores["people: recall"]["value"] == 1
    assert scores["people: reading right"]["value"] > 0.9
    as_written, _ = run_evaluate(capsys, *options, "--unseen")
    swapped, _ = run_evaluate(capsys, *options, "--unseen", "--swap-adjectives")
    assert as_written["recall"]["total"] < swapped["recall"]["total"] < scores["recall"]["total"]


def test_scoring_training_documents_gives_a_warning(treebank_path, write_treebank, capsys):
    held_out_path = write_treebank("held-out.conllu", SENTENCES[0])
    options = ["--tagger", f"hmm={treebank_path}", "--format", "json"]
    main([treebank_path, held_out_path, *options])
    stdout, stderr = capsys.readouterr()
    assert "was trained on 1 of the 2 scored documents, such as t," in stderr
    assert json.loads(stdout)["scores"]
    main([held_out_path, *options])
    assert capsys.readouterr().err == ""
