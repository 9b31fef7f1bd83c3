from dataclasses import replace

import pytest

from corenlp.properties import RESOLVERS
from corenlp.trace import Link, MentionFeatures, find_disagreements
from harness.corpora.packaged import load_sample

THEY = "(S (NP (PRP They)) (VP (VBP need) (NP (NN help))) (. .))"


def test_dcoref_records_each_link_with_its_sieve(resolve, story):
    assert resolve(story).trace.links == (
        Link((17, 18), (0, 1), "ExactStringMatch"),
        Link((7, 7), (0, 1), "PronounMatch"),
        Link((9, 9), (3, 4), "PronounMatch"),
    )


def test_dcoref_records_the_features_of_linked_and_unlinked_mentions(resolve, story):
    mentions = {mention.span: mention for mention in resolve(story).trace.mentions}
    assert mentions[7, 7][1:8] == (7, "pronominal", "singular", "male", "animate", "he", "O")
    assert mentions[14, 15][1:8] == (15, "nominal", "singular", "unknown", "inanimate", "unknown", "O")


@pytest.mark.parametrize(
    ("tag", "animate", "expected"),
    [("JJ", (), ["animacy"]), ("NN", (), ["number", "animacy"]), ("NNS", [1], [])],
)
def test_the_trace_names_the_agreement_test_that_fails(resolve, read_sentence, tag, animate, expected):
    gifted = read_sentence(f"(S (NP (DT The) ({tag} gifted)) (VP (VBD suffered)) (. .))")
    trace = resolve([replace(gifted, animate=frozenset(animate)), read_sentence(THEY)]).trace
    antecedent, pronoun = trace.mentions
    assert find_disagreements([pronoun], [antecedent]) == expected
    assert [link.sieve for link in trace.links] == ([] if expected else ["PronounMatch"])


def test_an_entity_pools_the_known_values_of_its_mentions():
    unknown = MentionFeatures((0, 0), 0, "nominal", "unknown", "unknown", "unknown", "unknown")
    singular, plural = unknown._replace(number="singular"), unknown._replace(number="plural")
    assert find_disagreements([plural], [unknown]) == []
    assert find_disagreements([plural], [unknown, singular]) == ["number"]
    assert find_disagreements([plural], [plural, singular]) == []
    person, location, other = (unknown._replace(entity_type=label) for label in ("PERSON", "GPE", "MISC"))
    assert find_disagreements([person], [location, other]) == ["entity_type"]
    assert find_disagreements([person], [unknown, other]) == []


@pytest.mark.parametrize("resolver", RESOLVERS)
def test_replaying_the_links_gives_the_chains(resolve, resolver):
    overrides = {"dcoref.postprocessing": False} if resolver == "dcoref" else {}
    for document in load_sample().documents[:10]:
        chains, trace = resolve(document.sentences, resolver, overrides=overrides)
        entities = {mention.span: frozenset([mention]) for mention in trace.mentions}
        for link in trace.links:
            entity, antecedent_entity = entities[link.mention], entities[link.antecedent]
            if link.sieve == "PronounMatch":
                assert find_disagreements(entity, antecedent_entity) == []
            assert (link.sieve is None) == (resolver != "dcoref")
            assert resolver == "dcoref" or link.antecedent[0] <= link.mention[0]
            merged = entity | antecedent_entity
            entities.update((mention.span, merged) for mention in merged)
        replayed = {tuple(sorted(m.span for m in entity)) for entity in entities.values() if len(entity) > 1}
        assert replayed == set(chains)
