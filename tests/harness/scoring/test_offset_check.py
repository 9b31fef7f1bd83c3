import json

import pytest

from conll2011.errors import UserError
from harness import score_clusters
from harness.score import main, score_files

CLUSTERS = [[(0, 1), (6, 6)], [(9, 12), (15, 15), (20, 21)]]
SHIFTS = {"exclusive": (0, 1), "inclusive-from-1": (1, 1), "exclusive-from-1": (1, 2)}


def shift_clusters(clusters, convention):
    first_shift, last_shift = SHIFTS[convention]
    return [[(first + first_shift, last + last_shift) for first, last in cluster] for cluster in clusters]


@pytest.fixture(params=["files", "clusters"])
def compute_f1(request, tmp_path):
    def write_record(name, clusters):
        record = {"doc_key": "d", "sentences": [["word"] * 1000], "clusters": clusters}
        (tmp_path / name).write_text(json.dumps(record))
        return tmp_path / name

    def compute_score(key, response, **options):
        if request.param == "clusters":
            return score_clusters(key, response, metrics="mentions", **options).scoreboard.rows[0].f1
        paths = write_record("key.jsonl", key), [write_record("response.jsonl", response)]
        return score_files(*paths, metrics="mentions", **options).scoreboard.rows[0].f1

    return compute_score


@pytest.mark.parametrize("convention", SHIFTS)
def test_another_convention_is_named_and_can_be_stated(compute_f1, convention):
    shifted = shift_clusters(CLUSTERS, convention)
    with pytest.raises(UserError, match=rf"but 5 do .* State that with --offsets {convention} \("):
        compute_f1(CLUSTERS, shifted)
    with pytest.raises(UserError, match=rf"State that with --key-offsets {convention} \("):
        compute_f1(shifted, CLUSTERS)
    assert compute_f1(CLUSTERS, shifted, offsets=convention) == 100
    assert compute_f1(shifted, CLUSTERS, key_offsets=convention) == 100
    assert compute_f1(CLUSTERS, shifted, offsets="inclusive", key_offsets="inclusive") == 0


def test_a_wrongly_stated_convention_is_named(compute_f1):
    with pytest.raises(UserError, match="State that with --offsets exclusive-from-1 "):
        compute_f1(CLUSTERS, shift_clusters(CLUSTERS, "exclusive-from-1"), offsets="exclusive")


def test_a_weak_system_in_another_convention_is_detected(compute_f1):
    key = [[(token, token + 1) for token in range(0, 900, 9)]]
    response = [key[0][:30] + [(first + 4, last + 4) for first, last in key[0][30:]]]
    assert compute_f1(key, response) == pytest.approx(30)
    with pytest.raises(UserError, match="but 30 do"):
        compute_f1(key, shift_clusters(response, "exclusive"))


def test_a_wrong_response_with_a_chance_match_is_scored(compute_f1):
    assert compute_f1(CLUSTERS, [[(7, 7), (30, 30)]]) == 0


def test_discontinuous_key_mentions_are_not_evidence_of_a_shift(tmp_path):
    cells = ["(1a)", "-", "(1a)", "(1b)", "-", "(1b)"]
    rows = "".join(f"d 0 {index} word {cell}\n" for index, cell in enumerate(cells))
    (tmp_path / "key.conll").write_text(f"#begin document (d); part 000\n{rows}\n#end document\n")
    record = {"doc_key": "d", "sentences": [["word"] * 6], "clusters": [[[0, 2], [3, 5]]]}
    (tmp_path / "response.jsonl").write_text(json.dumps(record))
    result = score_files(tmp_path / "key.conll", [tmp_path / "response.jsonl"], metrics=["mentions"])
    assert [row.f1 for row in result.scoreboard.rows] == [0]


def test_each_response_may_state_its_own_field_and_offsets(tmp_path, capsys):
    record = {"sentences": [["a", "b", "c"]], "clusters": [[[0, 0], [2, 2]]]}
    path = tmp_path / "all.jsonl"
    path.write_text(json.dumps(record | {"first": [[[0, 1], [2, 3]]], "second": [[[1, 1], [3, 3]]]}))
    arguments = [*[str(path)] * 3, "--format=json", "--metric=muc", "--clusters-field=first"]
    main([*arguments, "--clusters-field=second", "--offsets=exclusive", "--offsets=inclusive-from-1"])
    assert [row["f1"] for row in json.loads(capsys.readouterr().out)["scores"]] == [100, 100]
    with pytest.raises(UserError, match="offsets has 3 values; expected one, or one for each of the 2"):
        main([*arguments, *["--offsets=exclusive"] * 3])


def test_saved_response_with_cut_mentions_scores_as_the_run(tmp_path):
    key = {"doc_key": "d", "sentences": [["Ann's", "dog", "saw", "her", "and", "her"]]}
    response = {"doc_key": "d", "text": "Ann's dog saw her and her"}
    (tmp_path / "key.jsonl").write_text(json.dumps(key | {"clusters": [[[0, 0], [3, 3], [5, 5]]]}))
    (tmp_path / "a.jsonl").write_text(json.dumps(response | {"clusters": [[[0, 3], [14, 17], [22, 25]]]}))
    main([str(tmp_path / "key.jsonl"), str(tmp_path / "a.jsonl"), "--out", str(tmp_path / "run")])
    for path in (tmp_path / "a.jsonl", *(tmp_path / "run" / "responses").iterdir()):
        result = score_files(tmp_path / "run" / "key.conll", [path], metrics=["muc"])
        assert [row.f1 for row in result.scoreboard.rows] == [50]
