"""Four times the sentence length must cost about four times the operations. Nothing here is timed."""

import io
import sys

import pytest

from conll2011.document import Dependency, Document, Sentence
from j2n import registry
from j2n.rewriting import BUILT_IN_REWRITES, select_changed_hits
from j2n.rewriting.placebo import draw_placebo_hits
from j2n.tagger import Hit, Number, Reading
from j2n.tagging import run_tagger
from j2n.text.output import WRITERS, MarkedSentence
from j2n.text.prose import split_prose
from j2n.text.sentences import locate_sentences

# Each phrase has no boundary at which one of the searches over the sentence could stop.
PHRASES = [
    "the/DT poor/JJ are/VBP here/RB and/CC",
    "the/DT poor/JJ need/NN help/NN",
    "the/DT rich/JJ ,/, the/DT poor/JJ ;/:",
    "only/RB",
]


def count_operations(function):
    """Count the executed lines and calls, plus one for each word of each new Sentence."""
    count = 0

    def record_event(frame, event, argument):
        nonlocal count
        count += 1
        if event == "call" and frame.f_code is Sentence.__init__.__code__:
            count += len(frame.f_locals["words"])
        return record_event

    previous_tracer = sys.gettrace()
    sys.settrace(record_event)
    try:
        function()
    finally:
        sys.settrace(previous_tracer)
    return count


@pytest.fixture
def assert_linear(parse_tagged):
    def check_growth(function, phrase=PHRASES[0]):
        def create_sentence(repeat_count):
            tagged = parse_tagged(f"{phrase} " * repeat_count)
            dependencies = tuple(
                Dependency(token + 1, "det") if tag == "DT" else Dependency(-1, "root")
                for token, tag in enumerate(tagged.tags)
            )
            return Sentence(tagged.words, tagged.tags, dependencies=dependencies)

        short, long = create_sentence(60), create_sentence(240)
        function(short)  # Loads the models.
        ratio = count_operations(lambda: function(long)) / count_operations(lambda: function(short))
        assert 2 < ratio < 4.5

    return check_growth


def find_every_word(sentences):
    return [(0, token) for token in range(len(sentences[0]))]


@pytest.mark.parametrize("phrase", PHRASES)
@pytest.mark.parametrize("spec", ["linear", "jj2nn", "screen", "gold", find_every_word])
def test_rule_linear_and_plugin_taggers(assert_linear, spec, phrase):
    tagger = registry.load(spec)
    assert_linear(lambda sentence: run_tagger(tagger, [sentence]), phrase)


def test_hmm_tagger(assert_linear, write_treebank):
    path = write_treebank("t.conllu", "the/DT/2/det poor/JJ/3/nsubj are/VBP/0/root here/RB/3/advmod")
    tagger = registry.load(f"hmm={path}")
    assert_linear(lambda sentence: run_tagger(tagger, [sentence]))


def test_bert_tagger(assert_linear):
    tagger = registry.load("bert")
    # The encoder's cost is constant for each window, and would hide the growth of the code around it.
    import torch

    tagger._model = lambda texts: [torch.full((len(words), 4), 9.0) for words in texts]
    assert_linear(lambda sentence: run_tagger(tagger, [sentence]))


@pytest.mark.parametrize("name", BUILT_IN_REWRITES)
def test_rewrites_and_placebo(assert_linear, name):
    def rewrite_sentence(sentence):
        hits = [Hit(0, token, Reading.PEOPLE, Number.PLURAL) for token in range(1, len(sentence), 10)]
        changed_hits = select_changed_hits([sentence], BUILT_IN_REWRITES[name]([sentence], hits), hits)
        draw_placebo_hits({"a": [sentence]}, {"a": changed_hits}, 0)

    assert_linear(rewrite_sentence)


@pytest.mark.parametrize("name", WRITERS)
def test_output_formats(assert_linear, name):
    def write_sentence(sentence):
        (located,) = locate_sentences(Document("a", (sentence,)))
        marks = {token: {"reading": "people"} for token in range(1, len(sentence), 5)}
        file = io.StringIO()
        WRITERS[name]([MarkedSentence(located, marks)], ["reading"], file)
        assert len(file.getvalue()) < 200 * len(sentence)

    assert_linear(write_sentence)


def test_prose_splitter(assert_linear):
    assert_linear(lambda sentence: list(split_prose([" ".join(sentence.words)], "")))
