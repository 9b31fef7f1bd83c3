from random import Random

from conll2011.document import Dependency, Document, Sentence
from j2n import challenge
from j2n.corpora import training_text
from j2n.tagger import Reading
from j2n.training import examples


def test_markup_is_parsed():
    example = training_text.parse_example(
        "The [poor] don't own the {old} city's [best:elided].", Reading.PEOPLE
    )
    assert " ".join(example.sentence.words) == "The poor do n't own the old city 's best ."
    assert (example.nominal, example.ordinary) == ({1: "people", 9: "elided"}, (6,))


def test_the_written_sentences_are_well_formed():
    for sentence, nominal, *_ in training_text.read_written_examples():
        assert set("[]{}").isdisjoint(sentence.words), sentence.words
        assert None not in nominal.values(), sentence.words


def test_no_challenge_sentence_with_a_hit_is_trained_on():
    trained = {example.sentence.words for example in training_text.read_written_examples()}
    shared_count = sum(
        document.sentences[hit.sentence].words in trained
        for half in challenge.HALVES
        for document, hits in challenge.load(half)
        for hit in hits
    )
    assert shared_count == 0


def test_swapping_changes_only_marked_words_and_keeps_their_case():
    example = training_text.parse_example("THE [POOR] OWN THE {SAME} LAND", Reading.PEOPLE)
    variants = {examples.swap_adjectives(example, Random(seed)).sentence.words for seed in range(20)}
    assert len(variants) > 10
    assert {words[:1] + words[2:] for words in variants} == {("THE", "OWN", "THE", "SAME", "LAND")}
    assert all(words[1].isupper() for words in variants)


def test_grafting_replaces_a_whole_phrase():
    relations = [(2, "det"), (2, "amod"), (3, "nsubj"), (-1, "root")]
    sentence = Sentence(
        ("Some", "local", "workers", "left"),
        ("DT", "JJ", "NNS", "VBD"),
        dependencies=tuple(Dependency(*relation) for relation in relations),
    )
    (graft,) = examples.create_grafts(examples.label_documents([Document("a", (sentence,))]), 5, Random(0))
    assert graft.sentence.words[::2] == ("The", "left")
    assert (graft.sentence.tags, graft.nominal) == (("DT", "JJ", "VBD"), {1: "people"})
