import pytest

NOMINAL = "the/DT/2/det poor/JJ/3/nsubj left/VBD/0/root"
MODIFIER = "the/DT/3/det poor/JJ/3/amod man/NN/4/nsubj left/VBD/0/root"
# "Poor" is nominal here, but the tags around it are a modifier's, so an HMM must miss it.
HIDDEN = "the/DT/2/det poor/JJ/4/obl man/NN/4/nsubj left/VBD/0/root"


def test_scores_and_confusions_match_manual_calculation(run_study, write_treebank, capsys):
    train = write_treebank("train.conllu", *[NOMINAL, MODIFIER] * 5)
    read_table = run_study("pos", train, write_treebank("test.conllu", NOMINAL, MODIFIER, *[HIDDEN] * 6))
    rows = {(row["measure"], row["arm"]): row for row in read_table("pos")}
    expected = {
        ("accuracy", "without JN"): 100,
        ("accuracy", "with JN"): 100 * 25 / 31,
        ("accuracy, adjectives merged", "with JN"): 100,
        ("accuracy on nominal adjectives", "with JN"): 100 / 7,
        ("JJ recall", "without JN"): 100,
        ("JN precision", "with JN"): 100,
        ("JN recall", "with JN"): 100 / 7,
        ("JN F1", "with JN"): 25,
    }
    assert {key: float(rows[key]["score"]) for key in expected} == pytest.approx(expected, abs=1e-4)
    assert (
        rows["JJS F1", "without JN"]["score"] == rows["accuracy on unknown words", "with JN"]["score"] == ""
    )
    # Six sentences all changed for the worse: 2 of the 64 ways to swap them are as extreme.
    assert float(rows["accuracy", "with JN"]["p_value"]) == 2 / 64
    assert [tuple(row.values()) for row in read_table("pos-confusions")] == [
        ("without JN", "JJ", "JJ", "7", "poor (7)"),
        ("with JN", "JN", "JJ", "6", "poor (6)"),
        ("with JN", "JN", "JN", "1", ""),
    ]
    printed = capsys.readouterr().out
    assert "The JN tag lowers accuracy" in printed
    assert "JN labels: gold" in printed


def test_a_tagger_that_finds_nothing_changes_nothing(run_study, write_columns, capsys):
    corpus = write_columns("c.txt", *["the/DT poor/JJ left/VBD", "dogs/NNS left/VBD"] * 5)
    rows = run_study("pos", corpus, "--tagger", "identity", "--folds", "2")("pos")
    assert (rows[1]["out_of"], float(rows[1]["delta"]), rows[1]["labels"]) == ("25", 0, "identity")
    assert "too few to test" in capsys.readouterr().out
