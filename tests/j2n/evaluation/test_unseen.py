from j2n.corpora.training_text import read_word_lists
from j2n.evaluation.unseen import UNSEEN_ADJECTIVES_PATH
from j2n.training.examples import collect_training_vocabulary


def test_unseen_adjectives_are_absent_from_the_training_text():
    listed = {word for words in read_word_lists(UNSEEN_ADJECTIVES_PATH).values() for word in words}
    assert len(listed) > 50
    assert listed.isdisjoint(collect_training_vocabulary())
