"""The replay of links, against a direct simulation."""

from hypothesis import given
from hypothesis import strategies as st

from corenlp.trace import Link, MentionFeatures, ResolverTrace
from harness.analysis.decisions.history import LinkHistory

SPANS = [(token, token) for token in range(6)]
MENTIONS = tuple(
    MentionFeatures(span, span[0], "nominal", "plural", "unknown", "unknown", "unknown", f"TYPE{span[0]}")
    for span in SPANS
)


@given(st.lists(st.tuples(st.sampled_from(SPANS), st.sampled_from(SPANS)), max_size=8))
def test_entities_and_joining_links_equal_those_of_a_simulation(pairs):
    links = tuple(Link(*pair, f"sieve {index}") for index, pair in enumerate(pairs))
    history = LinkHistory(ResolverTrace(MENTIONS, links))
    entities = {span: {span} for span in SPANS}
    joining_links = {}
    for step, link in enumerate(links, 1):
        merged = entities[link.mention] | entities[link.antecedent]
        entities |= dict.fromkeys(merged, merged)
        if {SPANS[0], SPANS[1]} <= merged:
            joining_links.setdefault("first pair", link)
        for span in SPANS:
            assert {item.span for item in history.get_entity(span, step).samples} == entities[span]
    assert history.find_joining_link(SPANS[0], SPANS[1]) == joining_links.get("first pair")
