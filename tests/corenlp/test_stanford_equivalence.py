"""Equality with Stanford's own runners and annotators."""

import os
import subprocess
from dataclasses import replace
from itertools import combinations

import pytest

from conll2011.corpus import read_corpus
from conll2011.document import Document, Entity, get_sentence_offsets
from conll2011.formats import conll
from corenlp import install, protocol, runtime
from corenlp.properties import LEARNED_RESOLVERS
from corenlp.server import Server
from corenlp.spelling import spell_for_resolver
from harness import compare_taggers
from harness.corpora.packaged import load_sample

RUNNER = (
    "edu.stanford.nlp.dcoref.SieveCoreferenceSystem -dcoref.conll2011 . -dcoref.replicate.conll true "
    "-dcoref.postprocessing true -dcoref.conll.output out"
)
ACRONYM_TREES = [
    "(S (NP (NNS Players)) (VP (VBD joined) (NP (NP (DT the) (NNP World) (NNP Chess) (NNP Union)) "
    "(PRN (-LRB- -LRB-) (VP (VBN based) (ADVP (RB abroad))) (-RRB- -RRB-)))) (. .))",
    "(S (NP (NNP WCU)) (VP (VBD thanked) (NP (PRP them))) (. .))",
]


def run_stanford_runner(document, directory):
    """Return the chains that the CoNLL-2011 runner writes for `document` with a blank coreference column."""
    with (directory / "input.v4_auto_conll").open("w", encoding="utf-8") as file:
        conll.write([replace(document, chains=())], file)
    classpath = os.pathsep.join(map(str, install.get_classpath()))
    command = [runtime.find_java(), "-Xmx4g", "-Dfile.encoding=UTF-8", "-cp", classpath, *RUNNER.split()]
    # The runner writes its output and then fails to find the Perl scorer.
    subprocess.run(command, cwd=directory, capture_output=True, check=False)
    (output,) = directory.rglob("*.coref.predicted.txt")
    return convert_to_sets(read_corpus([output]).documents[0].chains)


def convert_to_sets(chains):
    return set(map(frozenset, chains))


@pytest.mark.parametrize("brackets", [("-LRB-", "-RRB-"), ("(", ")"), ("=LRB=", "=RRB=")])
def test_brackets_do_not_count_as_capitals_of_an_acronym(resolve, read_sentence, brackets):
    first, second = map(read_sentence, ACRONYM_TREES)
    spelling = dict(zip(("-LRB-", "-RRB-"), brackets, strict=True))
    first = replace(first, words=tuple(spelling.get(word, word) for word in first.words))
    assert ((2, 9), (11, 11)) in resolve([first, second]).chains


def test_dcoref_equals_the_conll_2011_runner(resolve, read_sentence, story, tmp_path):
    sentences = (*map(read_sentence, ACRONYM_TREES), *story)
    expected = run_stanford_runner(Document("chess", sentences), tmp_path)
    assert frozenset([(2, 9), (11, 11)]) in expected
    assert convert_to_sets(resolve(sentences).chains) == expected


@pytest.mark.parametrize(
    ("resolver", "expected"),
    [
        ("statistical", (((0, 1), (7, 7), (17, 18)), ((3, 4), (9, 9), (34, 34)))),
        ("neural", (((0, 1), (17, 18)), ((3, 4), (9, 9)), ((21, 21), (34, 34)))),
    ],
)
def test_conll_models_equal_the_conll_2012_runner(resolve, read_sentence, story, resolver, expected):
    """`expected` is the output of `CorefSystem -props RESOLVER-english-conll.properties`, which is slow."""
    settings = {"name": "nw/wsj/00/chess", "conll_style": True}
    sentences = (*story, *map(read_sentence, ACRONYM_TREES))
    # The earlier document has the same mention ids, which are the keys of the clusterer's static cache.
    resolve(sentences[::-1], resolver, **settings)
    assert resolve(sentences, resolver, **settings).chains == expected


@pytest.fixture(scope="module")
def pcfg_server():
    """The stock resolvers find heads with any parser that their JVM has loaded, so they get their own."""
    with Server() as server:
        yield server


@pytest.mark.parametrize("resolver", LEARNED_RESOLVERS)
def test_default_models_equal_the_stock_annotator(pcfg_server, resolve, resolver):
    properties = {"annotators": "lemma,parse,entitymentions,coref", "coref.algorithm": resolver}
    actual, expected = [], []
    for document in load_sample().documents[:16]:
        message = protocol.encode_sentences(document.sentences, spell_for_resolver)
        response = pcfg_server.annotate(message, properties)
        # The PCFG labels some phrases NP-TMP, and CoNLL trees have no function tags.
        if "NP-TMP" not in str(response):
            parses = map(protocol.decode_parse, response.sentence)
            sentences = [replace(s, parse=p) for s, p in zip(document.sentences, parses, strict=True)]
            actual.append(convert_to_sets(resolve(sentences, resolver).chains))
            expected.append(
                {frozenset(get_span(response, m) for m in chain.mention) for chain in response.corefChain}
            )
    assert len(expected) >= 8
    assert actual == expected


def get_span(response, mention):
    offset = response.sentence[mention.sentenceIndex].tokenOffsetBegin
    return offset + mention.beginIndex, offset + mention.endIndex - 1


@pytest.mark.parametrize("speakers", [(None, None), ("Ann_Baker", "Bo")])
@pytest.mark.parametrize("sieves", ["-MarkRole", "StrictHeadMatch3,RelaxedHeadMatch,PreciseConstructs"])
def test_omitted_comparisons_change_no_link(resolve, speakers, sieves):
    sentences = [
        replace(sentence, speakers=speakers[index % 2] and (speakers[index % 2],) * len(sentence))
        for document in load_sample().documents[:30]
        for index, sentence in enumerate(document.sentences)
    ]
    indexed, exhaustive = (
        resolve(sentences, overrides={"dcoref.sievePasses": sieves}, reuse=reuse) for reuse in (True, False)
    )
    assert len(exhaustive.trace.links) > 10
    assert indexed == exhaustive


def test_heads_of_arbitrary_spans_equal_the_stock_parsers(resolve):
    """Few of these spans are constituents, so their heads come from parses."""
    sentences = [sentence for document in load_sample().documents[:2] for sentence in document.sentences]
    spans = [
        (offset + first, offset + last)
        for sentence, offset in zip(sentences, get_sentence_offsets(sentences), strict=False)
        for first, last in list(combinations(range(len(sentence)), 2))[::7]
    ]
    actual, expected = (resolve(sentences, mentions=spans, reuse=reuse) for reuse in (True, False))
    assert len(expected.trace.mentions) > 100
    assert actual == expected


def test_genders_from_the_converted_list_give_the_runners_chains(resolve, read_sentence, tmp_path):
    sentences = []
    for name in ("Lady Chatterley", "Paris Hilton", "Jamie Foxx", "Kim Philby", "Leslie Nielsen"):
        leaves = " ".join(f"(NNP {word})" for word in name.split())
        sentence = read_sentence(f"(S (NP {leaves}) (VP (VBD arrived)) (. .))")
        sentences.append(replace(sentence, entities=(Entity(0, 1, "PERSON"),)))
        sentences += [read_sentence(f"(S (NP (PRP {word})) (VP (VBD sat)) (. .))") for word in ("He", "She")]
    expected = run_stanford_runner(Document("names", tuple(sentences)), tmp_path)
    assert convert_to_sets(resolve(sentences).chains) == expected


def test_speakers_of_a_dialogue_equal_the_runners(data, server, tmp_path):
    """dcoref's speakers depend on token fields that the server sets as a side effect of reading numbers."""
    (document,) = read_corpus(list((data / "litbank").glob("5230_*"))).documents
    center = next(index for index, row in enumerate(document.sentences) if "embarrassed" in row.words)
    excerpt = Document("dialogue", document.sentences[center - 5 : center + 5], (((0, 0),),))
    comparison = compare_taggers([excerpt], "identity", "nn", cache=False, server=server)
    (resolved,) = comparison.arms[0].documents
    assert convert_to_sets(resolved.chains) == run_stanford_runner(resolved, tmp_path)
