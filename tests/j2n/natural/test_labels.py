import json
from collections import Counter

import pytest
from sklearn.metrics import cohen_kappa_score

from conll2011.errors import InputError, UserError
from j2n.commands.evaluate import main
from j2n.natural import labels
from j2n.natural.pattern import find_pattern_matches
from j2n.natural.sources import get_source, read_sources

TEXT = "Rain fell.\n\nThe poor are here, and the poor man is not. They fear the unknown."
CANDIDATES = [
    labels.Candidate("130.txt", 16, "poor", "phrase end", "people", ()),
    labels.Candidate("130.txt", 39, "poor", "before a noun", "none", ()),
    labels.Candidate("470.txt", 70, "unknown", "phrase end", "abstract", ()),
    labels.Candidate("ca01", 4, "poor", "phrase end", "people", ()),
]


@pytest.fixture
def books(tmp_path, monkeypatch):
    monkeypatch.setattr(labels, "read_candidates", lambda split: CANDIDATES)
    for name in ("130.txt", "470.txt"):
        (tmp_path / name).write_text(TEXT)
    return tmp_path


def run_evaluation(capsys, *arguments):
    main([*map(str, arguments), "--format", "json"])
    return {score["measure"]: score for score in json.loads(capsys.readouterr().out)["scores"]}


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n")])
def test_offsets_become_tokens(books, encoding, newline):
    (books / "130.txt").write_text(TEXT, encoding=encoding, newline=newline)
    located = labels.locate_candidates("test", [books])
    assert [(row.sentence_index, row.token) for row in located] == [(1, 1), (1, 7), (2, 3)]
    assert located[0].previous_sentence.words == ("Rain", "fell", ".")


def test_another_edition_or_a_partial_collection_is_refused(books, tmp_path_factory):
    (books / "470.txt").write_text(f"Preface. {TEXT}")
    with pytest.raises(InputError, match=r"470\.txt: the text differs .* 'unknown' at character 70"):
        labels.locate_candidates("test", [books])
    (books / "470.txt").unlink()
    with pytest.raises(UserError, match=r"1 source text\(s\) are missing, such as 470\.txt \(Heretics\)"):
        labels.locate_candidates("test", [books])
    with pytest.raises(UserError, match="found no source text"):
        labels.locate_candidates("test", [tmp_path_factory.mktemp("empty")])


def test_only_candidates_are_scored(books, capsys):
    (books / "all.py").write_text(
        "def find(sentences):\n"
        "    return [(index, token) for index, s in enumerate(sentences) for token in range(len(s))]\n"
    )
    scores = run_evaluation(capsys, books, "--natural", "test", "--tagger", f"{books}/all.py:find")
    assert (scores["precision"]["total"], scores["recall"]["value"]) == (3, 1)
    assert scores["F1"]["value"] == scores["books: F1"]["value"] == pytest.approx(0.8)


def test_an_error_names_its_file_and_sentence(books, capsys):
    main([str(books), "--natural", "test", "--tagger", "identity"])
    assert "(130.txt, sentence 1)" in capsys.readouterr().out


def test_corenlp_supplies_the_tags_that_a_tagger_needs(books, capsys):
    assert run_evaluation(capsys, books, "--natural", "test", "--tagger", "screen")["F1"]["value"] == 1


def test_bert_on_the_development_split_of_brown_and_litbank(data, capsys):
    scores = run_evaluation(capsys, data / "brown", data / "litbank", "--natural", "dev")
    assert scores["recall"]["total"] > 40
    assert scores["F1"]["value"] > 0.8


def test_the_splits_share_no_source_and_training_no_author():
    sources = read_sources()
    files = {split: {row.file for row in labels.read_candidates(split)} for split in ("train", "dev", "test")}
    assert sum(map(len, files.values())) == len(set().union(*files.values()))
    authors = {split: {get_source(sources, file).author for file in files[split]} for split in files}
    assert authors["train"].isdisjoint(authors["dev"] | authors["test"])


def test_published_size_and_agreement():
    rows = labels.read_candidates("dev") + labels.read_candidates("test")
    assert (len(rows), Counter(row.label for row in rows)["people"]) == (2400, 289)
    first, second = zip(*(row.independent_labels for row in rows), strict=True)
    assert cohen_kappa_score(first, second) == pytest.approx(0.98, abs=0.005)
    assert all(row.label == one for row, one, other in zip(rows, first, second, strict=True) if one == other)


def test_the_pattern_covers_modifiers_conjuncts_and_near_misses():
    words = "The newly rich , the sick and dying , and the old man met our half - starved at the best"
    matches = {words.split()[token]: stratum for token, stratum in find_pattern_matches(words.split())}
    assert matches.keys() >= {"rich", "sick", "dying", "old", "starved", "best"}
    assert (matches["dying"], matches["best"]) == ("conjunct", "selector")
