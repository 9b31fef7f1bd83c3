from dataclasses import replace

import pytest

from conll2011.document import Document
from conll2011.errors import UserError
from conll2011.metrics import METRICS, Counts
from harness.scoring.options import ScoringOptions
from harness.scoring.scoreboard import build_scoreboard
from harness.scoring.verification import verify_with_scorch

A, B = (0, 0), (1, 1)
KEY = [Document("d00", (), ((A, B),))]


def build_arguments(key, chains_by_arm, **options):
    responses = {
        arm: [replace(document, chains=chains) for document, chains in zip(key, side, strict=True)]
        for arm, side in chains_by_arm.items()
    }
    return key, responses, build_scoreboard(key, responses, ScoringOptions(**options))


@pytest.mark.parametrize("drop_singletons", [False, True])
def test_correct_counts_pass(random_corpus, drop_singletons):
    key, arms = random_corpus
    arms["odd"] = [(), (((20, 20), (21, 21)),), ((A, A, B),), *arms["base"][3:]]
    lines = verify_with_scorch(*build_arguments(key, arms, metrics="all", drop_singletons=drop_singletons))
    assert "on all 30 documents" in lines[0]
    assert "were left out in 1 of them" in lines[1]
    assert lines[2].endswith("no such metric: mentions, lea")


@pytest.mark.parametrize("metric", ["muc", "bcub", "ceafm", "ceafe", "blanc_coref", "blanc_noncoref"])
def test_one_wrong_count_fails(random_corpus, metric):
    key, responses, scoreboard = build_arguments(*random_corpus, metrics=METRICS)
    scoreboard.counts["one"][7][metric] += Counts(precision_num=1e-6)
    with pytest.raises(UserError, match=f"scorch disagrees on {metric} for one in document d07"):
        verify_with_scorch(key, responses, scoreboard)


def test_a_document_too_large_for_scorch_is_refused():
    arguments = build_arguments(KEY, {"r": [(tuple((token, token) for token in range(20_001)),)]})
    with pytest.raises(UserError, match="cannot verify document d00: with more than 20,000 mentions"):
        verify_with_scorch(*arguments)


def test_a_metric_that_scorch_lacks_does_not_pass():
    with pytest.raises(UserError, match="cannot verify lea"):
        verify_with_scorch(*build_arguments(KEY, {"r": [((A, B),)]}, metrics=["lea"]))
