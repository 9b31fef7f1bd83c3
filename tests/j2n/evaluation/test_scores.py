import pytest

from j2n.evaluation import scores as evaluation
from j2n.tagger import Hit, Number, Reading


def test_readings_are_scored_among_the_words_found():
    words = ("a", "b", "c")
    people = Hit(0, 0, Reading.PEOPLE, Number.PLURAL)
    outcomes = [
        evaluation.Outcome("passage", words, people, people),
        evaluation.Outcome("passage", words, people, people._replace(reading=Reading.ELIDED, number=None)),
        evaluation.Outcome("passage", words, people, None),
    ]
    scores = {score.measure: score.value for score in evaluation.compute_reading_scores(outcomes)}
    assert scores["people: recall"] == pytest.approx(2 / 3)
    assert scores["people: reading right"] == 0.5
    assert scores["people: number right, where given"] == 1
    assert scores["abstract: recall"] is None
    assert [outcome.error for outcome in outcomes] == [None, "people read as elided", "missed"]
    without_number = evaluation.compute_reading_scores(outcomes, include_number=False)
    assert {score.measure.partition(": ")[2] for score in without_number} == {"recall", "reading right"}
