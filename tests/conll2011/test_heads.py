from dataclasses import replace

import pytest

from conll2011.corpus import read_corpus
from conll2011.document import Dependency, Document, Sentence, get_sentence_offsets
from conll2011.heads import HeadSource, find_head, get_head_source
from conll2011.mentions import create_mention, replace_mention
from conll2011.trees import read_tree

PARSE, WORDS = read_tree(
    "(S (NP (NP (NP (NNP Ann) (POS 's)) (NN dog)) (PP (IN from) (NP (NNP Oslo))))"
    " (VP (VBD bit) (NP (DT the) (JJ poor))))"
)
TAGS = ("NNP", "POS", "NN", "IN", "NNP", "VBD", "DT", "JJ")
DEPENDENCIES = tuple(Dependency(head, "dep") for head in (2, 0, 5, 4, 2, -1, 7, 5))
SENTENCES = {
    HeadSource.DEPENDENCIES: Sentence(WORDS, dependencies=DEPENDENCIES),
    HeadSource.TREES: Sentence(WORDS, TAGS, PARSE),
    HeadSource.TAGS: Sentence(WORDS, TAGS),
}


@pytest.mark.parametrize("source", SENTENCES)
@pytest.mark.parametrize(
    ("span", "head"), [((0, 1), 0), ((0, 2), 2), ((0, 4), 2), ((6, 7), 7), ((8, 12), 10)]
)
def test_every_source_finds_the_head_noun(source, span, head):
    document = Document("d", (SENTENCES[source],) * 2)
    assert (find_head(document, span), get_head_source([document])) == (head, source)


@pytest.mark.parametrize("source", [HeadSource.DEPENDENCIES, HeadSource.TREES])
def test_a_clause_is_headed_by_its_verb_even_across_sentences(source):
    document = Document("d", (SENTENCES[source],) * 2)
    assert find_head(document, (0, 7)) == find_head(document, (0, 12)) == 5


def test_an_annotated_head_takes_precedence():
    document = Document("d", (SENTENCES[HeadSource.DEPENDENCIES],))
    assert find_head(document, create_mention([(0, 4)], head=3)) == 3


def test_the_head_of_a_discontinuous_mention_is_not_in_its_gap():
    document = Document("d", (SENTENCES[HeadSource.DEPENDENCIES],))
    assert find_head(document, create_mention([(1, 1), (3, 4)])) == 1
    assert find_head(document, create_mention([(1, 2), (4, 4)])) == 2


def test_placeholder_dependencies_are_ignored():
    placeholders = tuple(Dependency(word - 1, "_") for word in range(len(WORDS)))
    document = Document("d", (replace(Sentence(WORDS), dependencies=placeholders),))
    assert (find_head(document, (0, 2)), get_head_source([document])) == (2, HeadSource.LAST_WORD)


def test_dependency_heads_equal_those_of_udapi(data):
    differences = []
    for document in read_corpus([data / "corefud-oracle/gum/gum.key"], chains_only=True).documents:
        offsets = get_sentence_offsets(document.sentences)
        differences += [
            (document.id, mention)
            for chain in document.chains
            for mention in chain
            if find_head(document, replace_mention(mention, head=None), offsets) != mention.head
        ]
    assert differences == []
