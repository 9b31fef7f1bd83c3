"""Small comparisons whose links can be verified by inspection."""

from contextlib import nullcontext
from dataclasses import replace
from functools import partial

import pytest

from conll2011.corpus import Corpus
from conll2011.document import Document, Sentence
from conll2011.trees import read_tree
from corenlp.server import Server
from harness import (
    ArmSpec,
    Comparison,
    CorpusSpec,
    ExecutionOptions,
    ExperimentSpec,
    compare_taggers,
    run_experiment,
)
from harness.compare import main as compare_main
from harness.runs.comparison import Arm, Retag
from harness.runs.substitution import Substitution
from harness.scoring.options import ScoringOptions
from j2n.rewriting import load_rewrite
from j2n.tagger import Hit, Number, Reading

POOR, RENTS, THEY = (0, 1), (3, 3), (9, 9)
CATS, TALLEST, IT = (0, 1), (3, 4), (6, 6)


def parse_sentence(tree):
    parse, words = read_tree(tree)
    tags = tuple(leaf.split()[0] for leaf in tree.split("(") if ")" in leaf)
    return Sentence(words, tags, parse)


def make_document(name, genre, chains, *trees):
    return Document(name, tuple(map(parse_sentence, trees)), chains, genre=genre)


KEY = (
    make_document(
        "housing",
        "news",
        ((POOR, THEY),),
        "(S (NP (DT The) (JJ poor)) (VP (VBP pay) (NP (NNS rents))) (. .))",
        "(S (NP (NN Winter)) (VP (VBZ comes) (ADVP (RB early))) (. .))",
        "(S (NP (PRP They)) (VP (VBP worry)) (. .))",
    ),
    make_document(
        "cats",
        "fiction",
        ((TALLEST, IT),),
        "(S (NP (CD Two) (NNS cats)) (VP (VBD chased) (NP (DT the) (JJS tallest))) (. .))",
        "(S (NP (PRP It)) (VP (VBD hid)) (. .))",
    ),
    make_document("rain", "weather", (((0, 0), (3, 3)),), *["(S (NP (NN Rain)) (VP (VBD fell)) (. .))"] * 2),
)


def apply_retag(document, hit, rewrite, chains):
    return replace(document, sentences=load_rewrite(rewrite)(document.sentences, [hit]), chains=chains)


@pytest.fixture
def comparison():
    """`mine+agree` repairs a link in housing and changes its tree. `mine+nns` also breaks one in cats."""
    housing, cats, rain = KEY
    poor, tallest = Hit(0, 1, Reading.PEOPLE, Number.PLURAL, 0.75), Hit(0, 4, Reading.ELIDED)
    agree = apply_retag(housing, poor, "agree", housing.chains)
    reparsed = parse_sentence("(S (NP (NP (DT The) (NNS poor))) (VP (VBP pay) (NP (NNS rents))) (. .))").parse
    agree = replace(agree, sentences=(replace(agree.sentences[0], parse=reparsed), *agree.sentences[1:]))
    nns = (
        apply_retag(housing, poor, "nns", housing.chains),
        apply_retag(cats, tallest, "nns", ((CATS, IT),)),
        rain,
    )
    return Comparison(
        KEY,
        (
            Arm("baseline", (replace(housing, chains=((RENTS, THEY),)), cats, rain)),
            Arm("mine+agree", (agree, cats, rain), (Retag(0, poor),)),
            Arm("mine+nns", nns, (Retag(0, poor), Retag(1, tallest))),
        ),
        signature={"line": "corpus:0123|seed:7", "corenlp": {"version": "4.5.10", "sieves": ["a", "b"]}},
        notes=("These three documents are made up.",),
        skipped={"huge": "CoreNLP ran out of memory"},
        options=ScoringOptions(match="exact", zero_match="dependent", drop_singletons=False, seed=7),
        facets={"class": {(0, 0, 1): "wealth", (1, 0, 4): "size"}},
    )


@pytest.fixture
def make_text_comparison():
    """Return a factory of comparisons in which every name, word and label starts with `text`."""

    def make_from_text(text):
        old = Sentence((text,) * 3, (text,) * 3, ("(TOP(NP*", "*", "*))"))
        key = Document(f"{text}d", (old,), (((0, 0), (2, 2)),), genre=text)
        new = replace(key, sentences=(replace(old, tags=(f"{text}t",) * 3),))
        return Comparison(
            (key,),
            (Arm(text, (replace(key, chains=()),)), Arm(f"{text}2", (new,), (Retag(0, Hit(0, 0)),))),
            signature={"line": text, text: {text: text}},
            notes=(text,),
            skipped={text: text},
            facets={text: {(0, 0, 0): text}},
        )

    return make_from_text


@pytest.fixture
def make_comparison():
    """Return a factory of comparisons whose arms each win and lose a link in (wins, losses) documents."""

    def make_from_outcomes(document_count=40, **arms):
        chains = (((0, 0), (1, 1)),)
        key = tuple(
            Document(f"d{n}", (Sentence(("Ann", "herself")),), chains, genre="news")
            for n in range(document_count)
        )
        half = document_count // 2

        def make_arm(name, wins, losses):
            linked = [*range(wins), *range(half + losses, document_count)]
            return Arm(name, tuple(d if n in linked else replace(d, chains=()) for n, d in enumerate(key)))

        return Comparison(
            key, (make_arm("baseline", 0, 0), *(make_arm(name, *result) for name, result in arms.items()))
        )

    return make_from_outcomes


@pytest.fixture
def substitution():
    """Return the record of a substitution that gives the first sentence of `comparison`."""
    return Substitution(
        document=0,
        sentence=0,
        span=POOR,
        original_phrase="The tenants",
        original_sentence="The tenants pay rents .",
        new_phrase="The poor",
        adjective="poor",
        control_noun="farmers",
        stratum="people",
        is_coreferent=True,
        animacy_list="animate",
    )


@pytest.fixture
def closed_server():
    """Return a server that fails every request, so a run with it proves that CoreNLP was not needed."""
    with Server() as server:
        return server


@pytest.fixture(scope="session")
def compare(server):
    """Return `compare_taggers` with the shared JVM and without a cache."""
    return partial(compare_taggers, cache=False, server=server)


@pytest.fixture
def run_arms(server):
    """Return a function that runs a baseline and the given arms on the first sample documents."""

    def run_with_baseline(*arms, baseline=ArmSpec("baseline"), documents=None, execution=None, **options):  # noqa: B008
        corpus = CorpusSpec(limit=4) if documents is None else CorpusSpec(in_memory=Corpus(tuple(documents)))
        execution_options = ExecutionOptions(**{"cache": False, "server": server, **(execution or {})})
        return run_experiment(ExperimentSpec([baseline, *arms], corpus, **options), execution_options)

    return run_with_baseline


@pytest.fixture
def run_compare(server, tmp_path, monkeypatch):
    """Return `harness.compare` as an in-process call in `tmp_path`, which loads the run that it wrote."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("harness.execution.context.Server", lambda _: nullcontext(server))

    def run_and_load(*arguments, out="run"):
        compare_main([*map(str, arguments), "--no-cache", "--out", out])
        return Comparison.load(out)

    return run_and_load
