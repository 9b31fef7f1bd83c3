import pytest

from benchmarks.corefud import check_agreement, main
from conll2011.errors import UserError

METRICS = ("muc", "bcub", "ceafe", "ceafm", "blanc", "lea", "mor", "zero")
HARNESS_OUTPUT = "metric,f1\n" + "".join(f"{metric},62.7349\n" for metric in METRICS)
OFFICIAL_OUTPUT = "".join(f"{metric}\nRecall: 61.48  Precision: 64.04  F1: 62.73\n" for metric in METRICS)


def test_scores_must_agree_to_two_decimals():
    check_agreement(HARNESS_OUTPUT, OFFICIAL_OUTPUT)
    with pytest.raises(UserError, match=r"muc F1 .* expected 62\.74"):
        check_agreement(HARNESS_OUTPUT, OFFICIAL_OUTPUT.replace("62.73", "62.74"))
    with pytest.raises(UserError, match="printed no score for muc"):
        check_agreement(HARNESS_OUTPUT, "")


def test_a_directory_without_the_scorer_is_refused(tmp_path):
    with pytest.raises(UserError, match="must be a clone"):
        main(["key", "response", "--scorer", str(tmp_path)])
