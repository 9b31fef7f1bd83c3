import pytest

from conll2011.document import Document, Sentence
from conll2011.errors import UserError
from conll2011.metrics import METRICS
from harness.report.terminal import print_scores
from harness.scoring.verdicts import Finding

A, B, C, D = ((token, token) for token in range(4))
CORRECT, WRONG = ((A, B, C),), ((A, B), (C, D))


def build_key(size):
    return [Document(f"d{number:02}", (), CORRECT) for number in range(size)]


def build_response(correct_count, size=30):
    return [CORRECT] * correct_count + [WRONG] * (size - correct_count)


def test_rows_contain_scores_of_summed_counts_and_tests_against_the_first_arm(score_chains):
    board = score_chains(build_key(30), {"base": build_response(0), "new": build_response(6)})
    rows = {(row.arm, row.metric): row for row in board.rows}
    assert rows["base", "muc"] == ("base", "muc", 50, 50, 50, 0, None, None, None, None, 0)
    muc, conll = rows["new", "muc"], rows["new", "conll"]
    assert (muc.f1, muc.delta_f1) == pytest.approx((60, 10))
    assert (muc.p_value, muc.p_adjusted, muc.documents_changed) == (2 / 64, None, 6)
    assert conll.f1 == pytest.approx(sum(rows["new", name].f1 for name in ("muc", "bcub", "ceafe")) / 3)
    assert conll.ci_low < conll.delta_f1 == board.tests["new"].delta < conll.ci_high
    assert conll.p_adjusted == 2 / 64


@pytest.mark.parametrize(
    ("before", "after", "verdict"),
    [
        (0, 0, "too few changed documents to test"),
        (0, 5, "too few changed documents to test"),
        (0, 6, "significantly better than the baseline (p = 0.0312)"),
        (16, 0, "significantly worse than the baseline (p = 0.00003)"),
    ],
)
def test_verdicts(score_chains, before, after, verdict):
    board = score_chains(build_key(30), {"base": build_response(before), "new": build_response(after)})
    assert board.verdict("new").startswith(f"{verdict}; the effect is within ±")


def test_gains_and_losses_that_cancel_are_not_significant(score_chains):
    board = score_chains(build_key(30), {"base": build_response(5), "new": build_response(5)[::-1]})
    assert board.verdict("new").startswith("no significant difference from the baseline (p = 1.0000);")
    assert board.tests["new"][-3:] == (5, 20, 5)


def test_the_verdict_follows_holms_p_and_reports_when_no_result_could_have_passed(score_chains):
    board = score_chains(
        build_key(30), {"base": build_response(0), "six": build_response(6), "same": build_response(0)}
    )
    assert board.p_adjusted == {"six": 4 / 64, "same": 1}
    assert board.verdict("six").startswith("not significant, but so few changed documents could not pass")


@pytest.mark.parametrize(("changed", "could_pass"), [(6, False), (7, False), (8, True)])
def test_no_difference_is_said_only_where_some_outcome_could_have_passed(score_chains, changed, could_pass):
    base = build_response(3)
    mixed = [WRONG] * 3 + build_response(changed - 3, 27)
    board = score_chains(build_key(30), {"base": base, "a": base, "mixed": mixed, "b": base, "c": base})
    assert board.tests["mixed"].changed == changed
    assert board.verdict("mixed").startswith("no significant difference") == could_pass


def test_the_parts_of_a_source_are_one_unit(score_chains):
    key = [Document(f"d{number % 3}", (), CORRECT, part=number // 3) for number in range(30)]
    board = score_chains(key, {"base": build_response(0), "new": build_response(30)})
    assert (board.tests["new"].changed, board.tests["new"].p_value) == (3, 0.25)
    assert len({row.document for row in board.document_rows}) == 30


def test_a_result_depends_neither_on_other_arms_nor_on_other_metrics(score_chains, random_corpus):
    key, systems = random_corpus
    whole = score_chains(key, systems, metrics=METRICS)
    for arm in ("one", "two"):
        alone = score_chains(key, {"base": systems["base"], arm: systems[arm]}, metrics=["lea"])
        assert alone.tests[arm] == whole.tests[arm]
        assert alone.rows[-1] in whole.rows


def test_the_order_of_documents_does_not_matter(score_chains, random_corpus):
    board = score_chains(*random_corpus)
    assert board.select_documents(reversed(range(30))).tests == board.tests


def test_a_subset_equals_scoring_those_documents_alone(score_chains, random_corpus):
    key, systems = random_corpus
    alone = score_chains(key[5:20], {arm: chains[5:20] for arm, chains in systems.items()})
    assert score_chains(key, systems).select_documents(range(5, 20)).rows == alone.rows


def test_singletons_are_dropped_on_both_sides(score_chains):
    key = [Document("d", (), ((A, B), (C,)))]
    board = score_chains(key, {"r": [((A, B), (D,))]}, metrics=["bcub"], drop_singletons=True)
    assert board.document_rows == [("d", "r", "bcub", 2, 2, 2, 2)]


def test_a_response_of_another_length_is_refused(score_chains):
    with pytest.raises(UserError, match="r has chains for 1 documents, and the key for 2"):
        score_chains(build_key(2), {"r": [CORRECT]})


def test_the_terminal_flags_intervals_on_few_documents_and_shows_names_as_text(score_chains, capsys):
    print_scores(
        score_chains(build_key(30), {"base": build_response(0), "[red]\x1b[2J\n{0}": build_response(19)})
    )
    few = capsys.readouterr().out
    assert "[red]\\x1b[2J\\n{0}: significantly better" in few
    assert "wins/ties/losses 19/11/0; smallest attainable p 0.0001" in few
    assert "* Unreliable" in few
    assert "\x1b" not in few
    print_scores(score_chains(build_key(30), {"base": build_response(0), "new": build_response(20)}))
    assert "*" not in capsys.readouterr().out


def test_each_arm_is_tested_against_its_own_baseline_with_one_correction(score_chains):
    arms = {"base": build_response(0), "other": build_response(10), "new": build_response(18)}
    board = score_chains(build_key(30), arms, baselines={"new": "other"})
    assert [test.changed for test in board.tests.values()] == [10, 8]
    assert board.p_adjusted == {"other": 2 * 2 / 2**10, "new": 2 / 2**8}
    assert board.verdict("new").startswith("significantly better than other (")
    assert board.select_arm("new").tests == {"new": board.tests["new"]}
    assert sum(board.compute_document_effects("new")) == pytest.approx(board.tests["new"].delta, rel=0.01)


@pytest.mark.parametrize("baseline", ["new", "missing"])
def test_a_baseline_must_be_another_arm(score_chains, baseline):
    with pytest.raises(UserError, match=f"the baseline of new is '{baseline}'"):
        score_chains(build_key(1), {"base": [CORRECT], "new": [CORRECT]}, baselines={"new": baseline})


def build_long_documents(document_count):
    chains = tuple(((token, token), (token + 1, token + 1)) for token in range(0, 80, 2))
    return [Document(f"d{index}", (Sentence(("_",) * 80),), chains) for index in range(document_count)]


def test_a_few_small_changes_in_a_large_corpus_are_equivalent(score_chains):
    key = build_long_documents(300)
    chains = [document.chains for document in key]
    arms = {"base": chains, "new": [chains[0][1:]] * 4 + chains[4:]}
    board = score_chains(key, arms)
    assert board.get_finding("new") is Finding.EQUIVALENT
    assert board.bounds["new"].low < board.tests["new"].delta < 0 < board.bounds["new"].high
    assert board.verdict("new").endswith("(95% bound, if no document moves it by more than 0.017)")
    assert board.estimate_required_text("new") == []
    assert score_chains(key, arms, margin=0.03).get_finding("new") is Finding.UNTESTABLE


def test_the_required_text_suffices_to_show_equivalence(score_chains):
    def score_copies(document_count):
        key = build_long_documents(document_count)
        return score_chains(key, {arm: [document.chains for document in key] for arm in ("base", "new")})

    small = score_copies(20)
    assert small.get_finding("new") is Finding.UNTESTABLE
    assert small.estimate_required_text("new") == [("equivalence", 150, 12_000)]
    assert score_copies(155).get_finding("new") is Finding.EQUIVALENT


def test_unchanged_short_documents_are_not_equivalent(score_chains):
    # One link is most of such a document's score, so an unobserved change could be large.
    board = score_chains(build_key(300), dict.fromkeys(("base", "new"), build_response(100, 300)))
    assert board.get_finding("new") is Finding.UNTESTABLE
    assert board.bounds["new"].magnitude > 0.5


E, F, G = ((token, token) for token in range(4, 7))


@pytest.mark.parametrize(
    ("response", "targets", "ideal"),
    [
        pytest.param(((B, C), (D, F)), [A], ((A, B, C), (D, F)), id="a missed target"),
        pytest.param(((A, D, E), (B, C)), [A], ((A, B, C), (D, E)), id="a target in a wrong chain"),
        pytest.param(((A, B), (G, F)), [G], ((A, B),), id="a target that is not coreferent"),
        pytest.param(((A, B, C), (D, F)), [A], ((A, B, C), (D, F)), id="a correct target"),
    ],
)
def test_the_ceiling_is_the_gain_from_correcting_the_target_links(score_chains, response, targets, ideal):
    key = [Document(name, (), ((A, B, C), (D, E))) for name in ("with", "without")]
    arms = {"base": [response, response], "ideal": [ideal, response]}
    board = score_chains(key, arms, targets=[dict.fromkeys(targets, ()), {}], metrics=METRICS)
    assert board.get_ceiling("ideal") == pytest.approx(board.tests["ideal"].delta)
    assert score_chains(key, arms).get_ceiling("ideal") is None


def test_a_bound_stays_within_the_range_of_a_score(score_chains):
    bound = score_chains(build_key(1), {"base": [CORRECT], "new": [()]}).bounds["new"]
    assert (bound.low, bound.worst_case) == (-100, 100)
