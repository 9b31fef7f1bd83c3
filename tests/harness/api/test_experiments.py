"""`compare_taggers` on the real CoreNLP."""

from dataclasses import replace

import pytest

from conll2011.corpus import read_corpus
from conll2011.document import Document, Layer, Sentence
from conll2011.errors import UserError
from harness.corpora import validation
from harness.corpora.packaged import load_sample


@pytest.fixture
def status_log(caplog):
    caplog.set_level("INFO", "j2n_harness")
    return caplog


def get_chains(comparison):
    return {arm.name: [document.chains for document in arm.documents] for arm in comparison.arms}


def remove_layers(documents):
    return [replace(d, sentences=tuple(Sentence(s.words) for s in d.sentences)) for d in documents]


def test_a_tagger_that_changes_nothing_has_a_delta_of_exactly_zero_without_reuse(compare, status_log):
    comparison = compare(None, "identity", "nn", reuse=False)
    assert "Coreference: 80 of 80 documents computed" in status_log.text
    rows = comparison.scores.query("arm == 'identity+nn'")
    assert list(rows.delta_f1) == [0.0] * 4
    assert min(rows.f1) > 30


@pytest.mark.parametrize("tagger", ["linear", "bert"])
def test_agree_links_the_gifted_to_they_and_the_papers_rewrite_does_not(compare, passage, tagger):
    link = ((0, 1), (8, 8))
    text = passage(
        "gifted", "The gifted are often bored in school .", "They need harder work .", chains=(link,)
    )
    actual = get_chains(compare([text], tagger))
    assert actual == {"baseline": [()], f"{tagger}+nn": [()], f"{tagger}+agree": [(link,)]}


@pytest.mark.parametrize("words_only", [False, True])
def test_chains_are_the_same_without_reuse_and_from_the_cache(
    compare, closed_server, tmp_path, status_log, words_only
):
    corpus = remove_layers(load_sample().documents[:15]) if words_only else load_sample()
    arms = (corpus, ["screen", "jj2nn"], ["nn", "agree"])
    reference = compare(*arms, reuse=False)
    assert get_chains(reference)["screen+agree"] != get_chains(reference)["baseline"]
    assert compare(*arms, cache=tmp_path).arms == reference.arms
    status_log.clear()
    assert compare(*arms, cache=tmp_path, server=closed_server).arms == reference.arms
    assert all(": 0 of " in line for line in status_log.messages)
    assert status_log.messages


def test_reuse_is_exact_on_real_documents(compare, data):
    corpus = read_corpus([data / "gum"], split=["dev"]).documents[:4]
    reused, reference = (
        compare(corpus, "jj2nn", "nns", trees="parse", reuse=reuse) for reuse in (True, False)
    )
    assert reused.arms[1].retags
    assert reused.arms == reference.arms


def test_document_without_retags_is_resolved_once(compare, status_log):
    comparison = compare(None, "screen", "nn")
    retagged = len({retag.document for retag in comparison.arms[1].retags})
    assert 0 < retagged < 40
    assert f"Coreference: {40 + retagged} of 80 documents computed" in status_log.text


def test_the_baseline_is_shared_between_runs_but_not_between_settings(
    compare, closed_server, tmp_path, monkeypatch
):
    corpus = load_sample().documents[:2]
    compare(corpus, "screen", cache=tmp_path)
    cached = {"cache": tmp_path, "server": closed_server}
    compare(corpus, "identity", **cached)

    def add_speakers(document):
        return replace(
            document, sentences=tuple(replace(s, speakers=("Ann",) * len(s)) for s in document.sentences)
        )

    for documents, options in [
        (corpus, {"resolver": "statistical"}),
        (corpus, {"trees": "flat"}),
        ([add_speakers(corpus[0])], {}),
    ]:
        with pytest.raises(UserError, match="closed"):
            compare(documents, "identity", **cached, **options)
    monkeypatch.setattr("harness.execution.jobs.fingerprint_pipeline_code", lambda: "edited")
    with pytest.raises(UserError, match="closed"):
        compare(corpus, "identity", **cached)


def test_each_layer_comes_from_the_corpus_where_it_has_it(compare):
    first, second = load_sample().documents[:2]
    marked = replace(first, sentences=tuple(replace(s, tags=("NN",) * len(s)) for s in first.sentences))
    mixed = compare([marked, *remove_layers([second])], "identity")
    assert [d.sentences for d in mixed.key] == [marked.sentences, select_corenlp_layers(second)]
    assert mixed.signature["layers"]["trees"] == "given+corenlp-sr(1)"
    assert "The parser found a tree for every sentence." in mixed.notes

    retagged = compare([marked], "identity", pos="corenlp")
    assert retagged.key[0].sentences == first.sentences
    assert retagged.signature["layers"] == {"pos": "corenlp", "entities": "given", "trees": "given"}


@pytest.mark.parametrize("trees", ["parse", "flat"])
def test_only_fallback_parses_are_counted_as_failures(compare, passage, trees):
    too_deep = "He said that " * 45 + "she left ."
    comparison = compare([passage("d", "A heading", too_deep, "They left .")], "identity", trees=trees)
    assert "The parser failed on 1 sentence, which got a flat tree." in comparison.notes


def select_corenlp_layers(document):
    """Return the sample's layers, which CoreNLP computed, so that a copy without layers gets the same."""
    return tuple(Sentence(s.words, s.tags, s.parse, s.entities) for s in document.sentences)


def test_new_tags_change_the_brackets_only_with_trees_parse(compare):
    def count_reparsed_sentences(trees):
        baseline, arm = compare(None, "screen", "nns", trees=trees).arms
        pairs = zip(baseline.documents, arm.documents, strict=True)
        return sum(
            a.parse != b.parse
            for old, new in pairs
            for a, b in zip(old.sentences, new.sentences, strict=True)
        )

    assert count_reparsed_sentences("parse") > 0
    assert count_reparsed_sentences("given") == count_reparsed_sentences("flat") == 0


@pytest.mark.parametrize(("corpus", "count"), [("litbank", 1), ("winobias", 30)])
def test_a_corpus_of_words_and_chains_runs(compare, data, corpus, count):
    comparison = compare(read_corpus([data / corpus]).documents[:count], "screen", "nn")
    assert all(document.has(Layer.TREES) and document.has(Layer.ENTITIES) for document in comparison.key)
    assert comparison.scores.f1.min() > 10


def test_a_placebo_retags_as_many_other_words_as_the_tagger_before_it(compare):
    arms = {arm.name: arm for arm in compare(None, ["screen", "placebo", "jj2nn", "placebo"], "nn").arms}
    assert list(arms) == ["baseline", "screen+nn", "placebo-screen+nn", "jj2nn+nn", "placebo-jj2nn+nn"]
    real, placebo = ({(r.document, *r.hit[:2]) for r in arms[name].retags} for name in list(arms)[1:3])
    assert len(placebo) == len(real) > 20
    assert not placebo & real


def test_plugin_resolver_gets_the_rewrite_and_is_cached_only_with_a_fingerprint(
    compare, closed_server, tmp_path
):
    calls = []

    def resolver(sentences):
        calls.append(sentences)
        assert all(isinstance(sentence, Sentence) for sentence in sentences)
        return [[(0, 0), (2, 2)]] if any(sentence.animate for sentence in sentences) else []

    def run_comparison():
        people = lambda sentences: [(0, 0, "people", "plural")]  # noqa: E731
        return compare(
            load_sample().documents[:1], people, resolver=resolver, cache=tmp_path, server=closed_server
        )

    assert list(get_chains(run_comparison()).values()) == [[()], [()], [(((0, 0), (2, 2)),)]]
    run_comparison()
    assert len(calls) == 6
    resolver.fingerprint = "model 1"
    run_comparison()
    assert "counts only if resolver reads `Sentence.animate`" in run_comparison().notes[-1]
    assert len(calls) == 9


@pytest.mark.parametrize(
    ("resolver", "message"),
    [
        (lambda sentences: [[(0, 9999)]], r"on the document news/shelter.*span \(0, 9999\)"),
        (lambda sentences: 1 / 0, r"test_experiments.py:\d+: ZeroDivisionError"),
        ("spacy", "unknown resolver 'spacy'; the resolvers are dcoref"),
        ("no_such_module:resolve", "could not be loaded.*no_such_module"),
    ],
)
def test_a_faulty_resolver_is_named(compare, closed_server, resolver, message):
    with pytest.raises(UserError, match=message):
        compare(load_sample().documents[:1], "identity", resolver=resolver, server=closed_server)


def test_neural_resolver_notes_the_features_that_it_ignores(compare):
    comparison = compare(load_sample().documents[:1], "screen", resolver="neural")
    assert "ignores the animacy" in comparison.notes[-1]
    assert "resolver:neural" in comparison.signature["line"]


def test_invalid_input_is_refused_before_corenlp_starts(compare, closed_server, passage):
    short = passage("d", "a b")
    levels = validation.MAX_TREE_DEPTH + 1
    deep = replace(short, sentences=(Sentence(("a", "b"), parse=("(S" * levels + "*", "*" + ")" * levels)),))
    for documents, options, message in [
        ([passage("d", "a b", "w " * 401)], {}, "401 tokens in sentence 2; the limit is 400"),
        ([passage("d", *["w " * 100] * 301)], {}, "30,100 tokens; the limit is 30,000"),
        ([deep], {}, "a tree 91 deep in sentence 1; the limit is 90"),
        ([passage("d", "[WORD] [WORD]")], {}, "is a skeleton"),
        ([passage("d", "a b", chains=())], {}, "no coreference chains"),
        ([replace(short, sentences=(Sentence(("a", "b\0c")),))], {}, "a zero byte"),
        ([short, short], {}, "in the corpus twice"),
        ([short], {"trees": "given"}, "has no trees; use --trees parse"),
        ([short], {"pos": "given"}, "has no POS tags; use --pos corenlp"),
        ([short], {"trees": "gold"}, "must be one of"),
        ([passage("d", "Der Hund und die Katze sind nicht in dem Haus .")], {}, "not English"),
        ([short], {"taggers": "gold"}, "has no dependencies, which the tagger gold needs"),
        ([short], {"taggers": "placebo"}, "only mirrors one"),
        ([short], {"taggers": ["screen", "screen"]}, "two taggers are named screen"),
        ([short], {"rewrites": "jn"}, "unknown rewrite 'jn'"),
    ]:
        with pytest.raises(UserError, match=message):
            compare(documents, server=closed_server, **options)


def test_singletons_in_the_key_alone_are_noted_and_can_be_dropped(compare):
    reference = load_sample().documents[:3]
    # A document's last token is a full stop, so it is in no chain.
    marked = [replace(d, chains=(*d.chains, ((d.length - 1, d.length - 1),))) for d in reference]
    expected = compare(reference, "screen", "nn")
    kept, dropped = (compare(marked, "screen", "nn", drop_singletons=drop) for drop in (False, True))

    def has_singleton_note(comparison):
        return any("--drop-singletons" in note for note in comparison.notes)

    assert [has_singleton_note(comparison) for comparison in (expected, kept, dropped)] == [
        False,
        True,
        False,
    ]
    assert dropped.scores.equals(expected.scores)
    assert (kept.scores.query("metric == 'conll'").f1 < expected.scores.query("metric == 'conll'").f1).all()
    assert "|singletons:dropped|" in dropped.signature["line"]
    assert "|singletons:kept|" in kept.signature["line"]


def test_tags_of_another_tag_set_are_replaced_by_corenlp(compare):
    document = load_sample().documents[0]
    universal = replace(
        document, sentences=tuple(replace(s, tags=("NOUN",) * len(s)) for s in document.sentences)
    )
    comparison = compare([universal], "screen", "nn")
    assert comparison.arms == compare([document], "screen", "nn", pos="corenlp").arms
    assert any("are not Penn Treebank tags (NOUN)" in note for note in comparison.notes)
    with pytest.raises(UserError, match=r"tags such as NOUN; .* --pos given needs Penn Treebank tags"):
        compare([universal], "screen", pos="given")


def test_closures_with_different_results_have_different_signatures(compare, closed_server):
    def create_resolver(last):
        return lambda sentences: [[(0, 0), (last, last)]]

    documents = load_sample().documents[:1]
    lines = [
        compare(documents, "identity", resolver=create_resolver(last), server=closed_server).signature["line"]
        for last in (2, 3, 2)
    ]
    assert lines[0] == lines[2] != lines[1]


def test_pronoun_from_a_plugin_tagger_is_not_rewritten(compare, closed_server):
    def find_pronouns_and_verbs(sentences):
        for index, sentence in enumerate(sentences):
            yield from ((index, token) for token, tag in enumerate(sentence.tags) if tag in ("PRP", "VBD"))

    documents = load_sample().documents[:3]
    comparison = compare(
        documents, find_pronouns_and_verbs, "nn", resolver=lambda _: [], server=closed_server
    )
    retags = comparison.arms[1].retags
    assert {documents[index].sentences[hit.sentence].tags[hit.token] for index, hit in retags} == {"VBD"}
    notes = " ".join(comparison.notes)
    assert "never a nominal adjective, so none was rewritten" in notes
    assert f"{len(retags)} VBD" in notes


def test_plugin_rewrite_is_an_arm(compare, closed_server):
    def mark_proper(sentences, hits):
        sentences = list(sentences)
        for hit in hits:
            tags = list(sentences[hit.sentence].tags)
            tags[hit.token] = "NNP"
            sentences[hit.sentence] = replace(sentences[hit.sentence], tags=tuple(tags))
        return sentences

    documents = load_sample().documents[:3]
    arm = compare(documents, "screen", mark_proper, resolver=lambda _: [], server=closed_server).arms[1]
    assert arm.name == "screen+mark_proper"
    assert {arm.documents[index].sentences[hit.sentence].tags[hit.token] for index, hit in arm.retags} == {
        "NNP"
    }


def test_repeated_key_span_is_reported(compare, closed_server):
    document = load_sample().documents[0]
    repeated = replace(document, chains=(*document.chains, (document.chains[0][0],)))
    comparison = compare([repeated], "identity", resolver=lambda _: [], server=closed_server)
    assert any("more than once" in note for note in comparison.notes)


def test_training_documents_are_reported(compare, closed_server, data):
    documents = read_corpus([data / "dcoref-oracle" / "corpus"]).documents[:1]
    documents += read_corpus([data / "gum"], split=["train"]).documents[:2]
    comparison = compare(documents, "linear", "nn", resolver=ResolverWithoutLayers(), server=closed_server)
    assert any("linear was trained on 2 of the 3 scored documents" in note for note in comparison.notes)


class ResolverWithoutLayers:
    needs = ()

    def __call__(self, sentences):
        return []


def test_line_break_tokens_keep_their_positions(compare):
    words = [("The", "students", "left", ".", "\n"), ("They", "were", "tired", ".", "\n\n")]
    link = ((0, 1), (5, 5))
    comparison = compare([Document("notice", tuple(map(Sentence, words)), (link,))], "identity", "nn")
    assert get_chains(comparison)["baseline"] == [(link,)]
