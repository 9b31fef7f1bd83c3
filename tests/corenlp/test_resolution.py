import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from conll2011 import trees
from conll2011.document import Document, Sentence
from conll2011.errors import UserError
from corenlp.jars import ENGLISH_MODELS
from corenlp.properties import LEARNED_RESOLVERS, RESOLVERS
from corenlp.resolution import ResolutionStep, is_conll_style
from corenlp.trace import ResolverTrace
from harness.corpora.packaged import load_sample
from harness.corpora.validation import MAX_TREE_DEPTH

BAKER, FARMERS = ((0, 1), (7, 7), (17, 18)), ((3, 4), (9, 9))
IT = "(S (NP (PRP It)) (VP (VBZ needs) (NP (NN help))) (. .))"
THEY = "(S (NP (PRP They)) (VP (VBP need) (NP (NN help))) (. .))"


@pytest.mark.parametrize(
    ("tag", "animate", "links_they", "links_it"),
    [("JJ", (), False, True), ("NN", (), False, True), ("NNS", (), False, False), ("NNS", [1], True, False)],
)
def test_dcoref_uses_the_given_tag_and_animacy(resolve, read_sentence, tag, animate, links_they, links_it):
    gifted = read_sentence(f"(S (NP (DT The) ({tag} gifted)) (VP (VBD suffered)) (. .))")
    gifted = replace(gifted, animate=frozenset(animate))
    actual = [((0, 1), (4, 4)) in resolve([gifted, read_sentence(tree)]).chains for tree in (THEY, IT)]
    assert actual == [links_they, links_it]


def test_a_tree_at_the_depth_limit_is_resolved(resolve, read_sentence):
    sentence = read_sentence(IT)
    extra = MAX_TREE_DEPTH - 3
    deep = replace(sentence, parse=("(TOP" + "(S" * extra + "(S(NP*)", "(VP*", "*)", "*))" + ")" * extra))
    assert trees.get_depth(deep.parse) == MAX_TREE_DEPTH
    assert resolve([deep, sentence]).chains == (((0, 0), (4, 4)),)


@pytest.mark.parametrize("sentences", [[], [Sentence(("\n",), ("SYM",), ("(TOP*)",), ())]])
def test_a_document_without_words_has_no_chains(resolve, sentences):
    assert resolve(sentences) == ((), ResolverTrace())


def test_a_result_is_unchanged_by_a_json_round_trip(server, story):
    step = ResolutionStep()
    (result,) = step.run(server, [step.create_input(story)])
    assert step.decode_result(json.loads(json.dumps(result))) == step.decode_result(result)
    assert step.decode_result(result).chains == (BAKER, FARMERS)


@pytest.mark.parametrize("resolver", RESOLVERS)
def test_a_resolver_considers_exactly_the_given_mentions(resolve, resolver):
    for document in load_sample().documents[:4]:
        # The extra spans are a verb or other single word, and a span that is not a constituent.
        spans = {mention for chain in document.chains for mention in chain} | {(2, 2), (1, 4)}
        chains, trace = resolve(document.sentences, resolver, spans)
        assert [mention.span for mention in trace.mentions] == sorted(spans)
        assert all(
            first <= mention.head <= last for mention in trace.mentions for first, last in [mention.span]
        )
        assert chains
        assert {mention for chain in chains for mention in chain} <= spans


@pytest.mark.parametrize("resolver", RESOLVERS)
def test_an_empty_mention_list_does_not_enable_mention_detection(resolve, story, resolver):
    assert resolve(story, resolver, mentions=[]) == ((), ResolverTrace())


def test_given_mentions_keep_their_boundaries(resolve, story):
    assert resolve(story, mentions=[(1, 1), (7, 7)]).chains == (((1, 1), (7, 7)),)


def test_the_input_is_independent_of_the_order_of_mentions(story):
    step = ResolutionStep()
    assert step.create_input(story, [*BAKER, *FARMERS]) == step.create_input(
        story, [*FARMERS, *BAKER[::-1]] * 2
    )


def test_mentions_that_corenlp_cannot_represent_are_omitted(story):
    across_sentences, out_of_range = (4, 7), (90, 91)
    assert ResolutionStep().create_input(story, [(0, 1), across_sentences, out_of_range]).mentions == (
        (0, 1),
    )


def test_concurrent_requests_each_get_their_own_properties(resolve, story):
    cases = [
        ({}, (BAKER, FARMERS)),
        ({"dcoref.sievePasses": "-PronounMatch"}, (((0, 1), (17, 18)),)),
        ({"dcoref.maxdist": 1}, (((0, 1), (7, 7)), FARMERS)),
        ({"dcoref.maxdist": 0}, ()),
    ] * 4
    with ThreadPoolExecutor(4) as executor:
        actual = executor.map(lambda case: resolve(story, overrides=case[0]).chains, cases)
        assert list(actual) == [expected for _, expected in cases]


def test_postprocessing_removes_predicates_unless_disabled(resolve, read_sentence):
    sentences = [read_sentence("(S (NP (PRP He)) (VP (VBD was) (NP (DT the) (NN baker))) (. .))")]
    removed = resolve(sentences)
    kept = resolve(sentences, overrides={"dcoref.postprocessing": False})
    assert (removed.chains, kept.chains) == ((), (((0, 0), (2, 3)),))
    assert [link.is_in_response for link in removed.trace.links + kept.trace.links] == [False, True]


def test_the_singleton_predictor_can_be_disabled(resolve):
    sentences = [sentence for document in load_sample().documents[:8] for sentence in document.sentences]
    for is_enabled in (True, False):
        trace = resolve(sentences, overrides={"dcoref.singleton.predictor": is_enabled}).trace
        assert any(mention.is_predicted_singleton for mention in trace.mentions) == is_enabled


@pytest.mark.parametrize("resolver", LEARNED_RESOLVERS)
def test_properties_of_a_learned_resolver_apply_to_one_request(resolve, resolver):
    greedy = {
        "statistical": {"coref.statistical.pairwiseScoreThresholds": 0},
        "neural": {"coref.neural.greedyness": 1},
        "fastneural": {"coref.fastneural.greedyness": 1},
    }[resolver]
    adjacent_only = {"coref.maxMentionDistance": 1, "coref.maxMentionDistanceWithStringMatch": 1}
    sentences = [sentence for document in load_sample().documents[:4] for sentence in document.sentences]
    default = resolve(sentences, resolver)
    assert len(resolve(sentences, resolver, overrides=greedy).trace.links) > len(default.trace.links) > 0
    assert resolve(sentences, resolver, overrides=adjacent_only).chains != default.chains
    assert resolve(sentences, resolver) == default


def test_conll_style_requires_ontonotes_names_and_layers(story):
    document = Document("bc/cnn/00/cnn_0001", story)
    assert is_conll_style([document])
    assert not is_conll_style([document, replace(document, name="GUM_news_example")])
    assert not is_conll_style([replace(document, sentences=(Sentence(("Words",)),))])


def test_conll_style_selects_the_conll_models_unless_overridden():
    assert ResolutionStep("statistical", conll_style=True).properties["coref.algorithm"] == "clustering"
    assert ResolutionStep("neural", conll_style=True).jars == (ENGLISH_MODELS,)
    assert ResolutionStep("neural", overrides={"coref.conll": False}, conll_style=True).jars == ()
    for resolver in ("dcoref", "fastneural"):
        assert ResolutionStep(resolver, conll_style=True).properties == ResolutionStep(resolver).properties


def test_conll_models_reject_a_document_without_a_genre(story):
    step = ResolutionStep("neural", overrides={"coref.conll": True})
    with pytest.raises(UserError, match=r"coref\.conll=true needs .* got 'story'"):
        step.create_input(story, document_name="story")


def test_a_property_that_the_clusterer_would_ignore_is_rejected():
    with pytest.raises(UserError, match=r"coref\.maxMentionDistance has no effect"):
        ResolutionStep("statistical", overrides={"coref.maxMentionDistance": 5}, conll_style=True)
