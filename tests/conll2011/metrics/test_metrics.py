from itertools import combinations, product

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from scorch import scores

from conll2011.errors import UserError
from conll2011.metrics import METRICS, Counts, count, remove_singletons, score, sum_counts


def parse_chains(text):
    """Parse 'abc de' as two chains of one-token mentions."""
    return tuple(tuple((ord(letter), ord(letter)) for letter in chain) for chain in text.split())


def generate_clusterings(*, repeats=False, min_size=0):
    spans = st.tuples(st.integers(0, 3 if repeats else 7), st.integers(0, 1)).map(lambda s: (s[0], sum(s)))
    mentions = st.lists(
        st.tuples(spans, st.integers(0, 4)),
        min_size=min_size,
        max_size=14,
        unique_by=None if repeats else lambda mention: mention[0],
    )

    def group_mentions(mentions):
        ids = dict.fromkeys(chain for _, chain in mentions)
        return tuple(tuple(span for span, chain in mentions if chain == chain_id) for chain_id in ids)

    return mentions.map(group_mentions)


def test_the_worked_example_of_pradhan_et_al():
    counts = count(parse_chains("abc defg"), parse_chains("ab cd fghi"))
    assert counts == {
        "mentions": (6, 7, 6, 8),
        "muc": (2, 5, 2, 5),
        "bcub": pytest.approx((35 / 12, 7, 4, 8)),
        "ceafm": (4, 7, 4, 8),
        "ceafe": pytest.approx((1.3, 2, 1.3, 3)),
        "blanc_coref": (2, 9, 2, 8),
        "blanc_noncoref": (8, 12, 8, 20),
        "lea": pytest.approx((5 / 3, 7, 8 / 3, 8)),
    }
    assert score("blanc", counts) == pytest.approx((4 / 17 + 1 / 2) / 2)
    assert score("conll", counts) == pytest.approx((0.4 + 5 / 11 + 0.52) / 3)


def test_counts_add_field_by_field():
    assert Counts(1, 2, 3, 4) + Counts(1, 1, 1, 1) == Counts(2, 3, 4, 5)
    assert sum_counts([Counts(1, 2, 3, 4)] * 3) == Counts(3, 6, 9, 12)
    assert sum_counts([]) == Counts()


@pytest.mark.parametrize("metric", METRICS)
def test_an_empty_key_and_response_score_zero(metric):
    assert score(metric, count((), (), METRICS)) == 0


def test_blanc_leaves_out_a_kind_of_link_that_the_key_lacks():
    assert score("blanc", count(parse_chains("abc"), parse_chains("ab c"))) == pytest.approx(0.5)
    assert score("blanc", count(parse_chains("a b c"), parse_chains("ab c"))) == pytest.approx(0.8)
    assert score("blanc", count(parse_chains("a"), parse_chains("a"))) == 0


def test_an_average_is_counted_as_its_components():
    assert list(count((), (), ["conll", "muc", "blanc_coref"])) == ["muc", "bcub", "ceafe", "blanc_coref"]


def test_an_unknown_metric_is_refused():
    with pytest.raises(UserError, match="no metric 'b3'"):
        count((), (), ["b3"])


def test_an_empty_chain_is_ignored():
    assert count(((), *parse_chains("ab")), (*parse_chains("ab"), ())) == count(
        parse_chains("ab"), parse_chains("ab")
    )


def test_a_span_listed_twice_is_still_a_singleton():
    assert remove_singletons(parse_chains("a bb cd")) == parse_chains("cd")


@given(generate_clusterings(), generate_clusterings())
def test_swapping_key_and_response_swaps_precision_and_recall(key, response):
    swapped = count(response, key)
    for metric, counts in count(key, response).items():
        assert swapped[metric] == pytest.approx(counts[2:] + counts[:2])


@given(generate_clusterings(), generate_clusterings(), st.randoms(use_true_random=False))
def test_the_order_of_chains_and_mentions_does_not_matter(key, response, rng):
    def shuffle_chains(clustering):
        return tuple(
            tuple(rng.sample(chain, len(chain))) for chain in rng.sample(clustering, len(clustering))
        )

    shuffled_counts = count(shuffle_chains(key), shuffle_chains(response))
    for metric, counts in count(key, response).items():
        assert shuffled_counts[metric] == pytest.approx(counts)


@settings(max_examples=200)
@given(generate_clusterings(min_size=2), generate_clusterings(min_size=2))
def test_scorch_agrees_on_clean_input(key, response):
    counts = count(key, response)
    assume(counts["mentions"].recall_num)  # scorch's CEAF fails on a score of 0.
    gold, predicted = [set(chain) for chain in key], [set(chain) for chain in response]
    scorch_metrics = {
        "muc": scores.muc,
        "bcub": scores.b_cubed,
        "ceafm": scores.ceaf_m,
        "ceafe": scores.ceaf_e,
        "blanc": scores.blanc,
    }
    for metric, function in scorch_metrics.items():
        actual = [score(metric, counts, measure) for measure in ("recall", "precision", "f1")]
        assert actual == pytest.approx(function(gold, predicted))
    assert score("conll", counts) == pytest.approx(scores.conll2012(gold, predicted))


@settings(max_examples=200)
@given(generate_clusterings(repeats=True), generate_clusterings(repeats=True))
def test_blanc_equals_listing_the_links_when_spans_repeat(key, response):
    def list_links(clustering):
        within = {frozenset(pair) for chain in clustering for pair in combinations(chain, 2)}
        between = {frozenset(pair) for two in combinations(clustering, 2) for pair in product(*two)}
        return within, between

    in_key, seen, kept = {span for chain in key for span in chain}, set(), []
    for chain in response:
        kept.append([])
        for span in chain:
            if span not in seen & in_key:
                kept[-1].append(span)
            seen.add(span)

    counts = count(key, response, ["blanc"])
    for actual, gold, predicted in zip(counts.values(), list_links(key), list_links(kept), strict=True):
        assert actual == (len(gold & predicted), len(gold), len(gold & predicted), len(predicted))
