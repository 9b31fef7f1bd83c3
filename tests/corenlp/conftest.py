import re

import pytest

from conll2011 import trees
from conll2011.document import Sentence
from corenlp.resolution import ResolutionStep


@pytest.fixture(scope="session")
def read_sentence():
    """Return a function that builds a sentence with tags and no entities from a Penn tree."""

    def read_tree(tree, speaker=None):
        parse, words = trees.read_tree(tree)
        tags = tuple(re.findall(r"\(([^() ]+) [^()]+\)", tree))
        speakers = None if speaker is None else (speaker,) * len(words)
        return Sentence(words, tags, parse, (), speakers)

    return read_tree


@pytest.fixture(scope="session")
def resolve(server):
    """Return a function that resolves one document, with its result decoded."""

    def run_step(sentences, resolver="dcoref", mentions=None, name="", **settings):
        step = ResolutionStep(resolver, **settings)
        (result,) = step.run(server, [step.create_input(sentences, mentions, name)])
        return step.decode_result(result)

    return run_step


@pytest.fixture(scope="session")
def story(read_sentence):
    """Four sentences with the chains `the baker` (0-1, 7, 17-18) and `the farmers` (3-4, 9)."""
    return tuple(
        map(
            read_sentence,
            [
                "(S (NP (DT The) (NN baker)) (VP (VBD met) (NP (DT the) (NNS farmers))) (. .))",
                "(S (ADVP (RB Later)) (NP (PRP he)) (VP (VBD paid) (NP (PRP them))) (. .))",
                "(S (NP (NN Rain)) (VP (VBD fell) (PP (IN on) (NP (DT the) (NN roof)))) (. .))",
                "(S (NP (DT The) (NN baker)) (VP (VBD slept)) (. .))",
            ],
        )
    )
