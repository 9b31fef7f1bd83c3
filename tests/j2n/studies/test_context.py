from math import sqrt
from xml.etree import ElementTree

import pytest

from conll2011.errors import UserError

POOR = "the/DT poor/JJ left/VBD"
DOGS = "the/DT old/JJ dogs/NNS left/VBD"
CATS = "the/DT cats/NNS"
BEST = "my/PRP$ best/JJS hat/NN"
LARGER = "a/DT larger/JJR left/VBD"


def get_values(rows, labels):
    return {(row["measure"], row["tags"]): float(row["value"]) for row in rows if row["labels"] == labels}


def test_cosines_and_shares_match_manual_calculation(run_study, write_columns, capsys, tmp_path):
    read_table = run_study(
        "context", write_columns("c.txt", POOR, DOGS, CATS, BEST, LARGER), "--tagger", "screen"
    )
    # JN has DT before and VBD after. The nouns have JJ, DT and JJS before; VBD and twice nothing after.
    assert get_values(read_table("context"), "screen") == pytest.approx(
        {
            ("cosine before", "NN/NNS"): 1 / sqrt(3),
            ("cosine before", "JJ"): 1,
            ("cosine before", "JJS"): 0,
            ("cosine after", "NN/NNS"): 1 / sqrt(5),
            ("cosine after", "JJ"): 0,
            ("cosine after", "JJS"): 0,
            ("share of screened", "JJ"): 0.5,
            ("share of screened", "JJS"): 0,
            ("share of screened", "JJ/JJS"): 0.5,
            ("share of screened", "JJR"): 0.5,
        },
        abs=1e-5,
    )
    after = {row["tag"]: float(row["NN/NNS"]) for row in read_table("context-tags") if row["side"] == "after"}
    assert after == pytest.approx({"VBD": 1 / 3, "(none)": 2 / 3, "NNS": 0, "NN": 0}, abs=1e-5)
    assert "labelled by screen are partly circular" in capsys.readouterr().out
    drawn = set(ElementTree.parse(tmp_path / "out" / "context-before.svg").getroot().itertext())
    assert {"cosine 0.577", "PRP$"} <= drawn


def test_gold_labels_override_tagger_and_are_not_marked_circular(run_study, write_treebank, capsys):
    # The screen takes "rich" for a modifier of "money".
    corpus = write_treebank("t.conllu", "give/VB/0/root the/DT/3/det rich/JJ/1/iobj money/NN/1/obj")
    rows = run_study("context", corpus, "--tagger", "jj2nn")("context")
    assert {
        (row["labels"], row["jn_words"], row["circular"]) for row in rows if "cosine" in row["measure"]
    } == {
        ("gold", "1", ""),
        ("screen", "0", "partly"),
    }
    assert [row["value"] for row in rows if row["tags"] == "JJS"] == [""] * 5
    assert "--tagger was not needed" in capsys.readouterr().out


def test_a_corpus_without_nominal_adjectives_raises_user_error(run_study, write_columns):
    with pytest.raises(UserError, match="found no nominal adjective in 1 sentences"):
        run_study("context", write_columns("c.txt", DOGS), "--tagger", "screen")
