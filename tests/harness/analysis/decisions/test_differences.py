from corenlp.trace import Link, MentionFeatures, ResolverTrace
from harness.analysis.decisions.differences import find_affected_mentions
from harness.corpora.packaged import load_sample
from harness.report.html.views import errors

MENTIONS = tuple(
    MentionFeatures((index, index), index, "nominal", "singular", "unknown", "animate", "unknown")
    for index in range(5)
)
LINKS = tuple(
    Link((index, index), (antecedent,) * 2, "PronounMatch") for index, antecedent in [(1, 0), (2, 0), (4, 3)]
)
TRACE = ResolverTrace(MENTIONS, LINKS)


def replace_mention(index, **features):
    return TRACE._replace(
        mentions=(*MENTIONS[:index], MENTIONS[index]._replace(**features), *MENTIONS[index + 1 :])
    )


def test_a_changed_feature_affects_the_whole_entity():
    assert find_affected_mentions(TRACE, TRACE) == set()
    assert find_affected_mentions(TRACE, replace_mention(2, number="plural")) == {(0, 0), (1, 1), (2, 2)}


def test_other_links_spans_or_heads_may_affect_any_mention():
    for other_trace in (
        TRACE._replace(links=LINKS[:2]),
        TRACE._replace(mentions=MENTIONS[:4]),
        replace_mention(2, head=1),
        replace_mention(2, span=(2, 3)),
    ):
        assert find_affected_mentions(TRACE, other_trace) is None


def test_arms_that_share_error_items_get_their_own_explanations(compare, monkeypatch):
    comparison = compare(load_sample().documents, taggers=["linear"], rewrites=["nn", "nns", "agree"])
    actual = errors.build_error_view(comparison).cards
    monkeypatch.setattr(errors, "find_affected_mentions", lambda *_: None)
    expected = errors.build_error_view(comparison).cards
    assert actual == expected

    # Sharing every item would give other explanations.
    monkeypatch.setattr(errors, "find_affected_mentions", lambda *_: set())
    assert errors.build_error_view(comparison).cards != expected
