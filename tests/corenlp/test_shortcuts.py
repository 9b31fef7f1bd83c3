"""With `reuse`, the JVM omits comparisons and shares work between documents. The results must not change."""

import re
from dataclasses import replace
from random import Random

import pytest

from conll2011.document import Entity
from corenlp.properties import SIEVES
from corenlp.resolution import ResolutionStep

NAMES = {
    "PERSON": ["Ann Baker", "Baker", "Ann", "Tom Cole", "Cole", "Bo"],
    "ORGANIZATION": ["World Chess Union", "WCU", "West Coast University", "Union", "Acme Box", "AB"],
    "LOCATION": ["France", "California", "Calif.", "Paris"],
}
PRONOUNS = ["I", "I", "I", "me", "you", "you", "we", "he", "she", "it", "they", "himself", "myself"]
PHRASES = [
    *(f"(NP (PRP {word}))" for word in PRONOUNS),
    *(f"(NP (DT the) (NN {word}))" for word in ["teacher", "union", "club", "baker"]),
    "(NP (DT the) (JJ old) (NN teacher))",
    "(NP (DT the) (NNPS French))",
    "(NP (DT a) (NN club))",
    "(NP (DT this))",
    "(NP (NNS players))",
    *["NAME"] * 16,
    "(NP (NP (NN teacher)) NAME)",
    *["(NP PHRASE (, ,) PHRASE (, ,))"] * 3,
    "(NP PHRASE (CC and) PHRASE)",
    "(NP (NP (DT the) (NN club)) (PP (IN of) PHRASE))",
    "(NP PHRASE (SBAR (WHNP (WP who)) (S (VP (VBD met) PHRASE))))",
]
CLAUSES = [
    "(S PHRASE (VP (VBD met) PHRASE))",
    "(S PHRASE (VP (VBD was) PHRASE))",
    "(S PHRASE (VP (VBD left)))",
]
SENTENCES = [
    *["(S CLAUSE (. .))"] * 4,
    "(S (`` ``) CLAUSE (, ,) ('' '') PHRASE (VP (VBD said)) (. .))",
    "(S (`` ``) CLAUSE (. .) ('' ''))",
    "(S PHRASE (VP (VBZ reports)) (. .))",
    "(FRAG NAME (. .))",
]
SPEAKER_SETS = [[None], ["-", "Bo"], ["Ann_Baker", "Cole", "Jo,_the_teacher"], ["-", "-", "Baker", "Ann"]]
LABELS_BY_WORD = {word: label for label, names in NAMES.items() for name in names for word in name.split()}
NAME_TREES = [
    f"(NP {' '.join(f'(NNP {word})' for word in name.split())})" for row in NAMES.values() for name in row
]


def generate_tree(random):
    choices = {"CLAUSE": CLAUSES, "PHRASE": PHRASES, "NAME": NAME_TREES}
    tree, count = random.choice(SENTENCES), 1
    while count:
        tree, count = re.subn("|".join(choices), lambda match: random.choice(choices[match[0]]), tree)
    return tree


def generate_document(random, read_sentence):
    """Return sentences that are dense in acronyms, appositions, quotations and changes of speaker."""
    speakers, sentences = random.choice(SPEAKER_SETS), []
    for _ in range(random.randint(5, 25)):
        sentence = read_sentence(generate_tree(random), random.choice(speakers))
        labels = map(LABELS_BY_WORD.get, sentence.words)
        entities = tuple(Entity(index, index, label) for index, label in enumerate(labels) if label)
        sentences.append(replace(sentence, entities=entities))
    return sentences


def generate_properties(random):
    sieves = random.choice([SIEVES, SIEVES, random.sample(SIEVES, 8), random.choices(SIEVES, k=12)])
    return {"dcoref.sievePasses": ",".join(sieves), "dcoref.singleton.predictor": random.random() < 0.5}


@pytest.mark.parametrize("seed", range(4))
def test_generated_documents_get_the_links_of_exhaustive_search(resolve, read_sentence, seed):
    random, linking_sieves = Random(seed), set()
    for _ in range(25):
        sentences, overrides = generate_document(random, read_sentence), generate_properties(random)
        actual, expected = (resolve(sentences, overrides=overrides, reuse=reuse) for reuse in (True, False))
        assert actual == expected
        linking_sieves.update(link.sieve for link in expected.trace.links)
    assert linking_sieves >= {"DiscourseMatch", "PreciseConstructs", "StrictHeadMatch1", "PronounMatch"}


def test_a_cached_sentence_keeps_nothing_of_an_earlier_request(server, story):
    """The variants have equal trees, and differ in what is not part of the key of the sentence cache."""
    variants = [
        (story, None),
        ([replace(sentence, animate=frozenset(range(len(sentence)))) for sentence in story], None),
        ([replace(sentence, speakers=("baker",) * len(sentence)) for sentence in story], None),
        (story, [(0, 1), (1, 1), (7, 7)]),
        (story, [(3, 4), (9, 9)]),
        ((*story[::-1], *story), None),
        (story, None),
    ]
    actual, expected = (
        step.run(server, [step.create_input(*variant) for variant in variants])
        for step in (ResolutionStep(), ResolutionStep(reuse=False))
    )
    assert actual == expected
    assert len(set(map(repr, expected))) >= 5
