from conll2011.document import Sentence
from j2n.rewriting.placebo import draw_placebo_hits
from j2n.tagger import Hit, Number, Reading

SENTENCE = Sentence(("the", "poor", "and", "the", "best"), ("DT", "JJ", "CC", "DT", "JJS"))
OTHER = Sentence(("red", "big", "old", "new", "bigger", "cars"), ("JJ", "JJ", "JJ", "JJ", "JJR", "NNS"))
PEOPLE = Hit(0, 1, Reading.PEOPLE, Number.PLURAL)
ELIDED = Hit(0, 4, Reading.ELIDED)


def test_placebo_moves_each_hit_to_another_adjective_of_its_document():
    def draw_hits(seed):
        return draw_placebo_hits(
            {"a": [SENTENCE, OTHER], "b": [OTHER]}, {"a": [PEOPLE, ELIDED], "b": []}, seed
        )

    draws = [draw_hits(seed) for seed in range(30)]
    for hits in draws:
        assert (len({hit[:2] for hit in hits["a"]}), hits["b"]) == (2, [])
        assert {hit[2:] for hit in hits["a"]} == {PEOPLE[2:], ELIDED[2:]}
    assert {hit[:2] for hits in draws for hit in hits["a"]} == {(1, 0), (1, 1), (1, 2), (1, 3)}
    assert draws == [draw_hits(seed) for seed in range(30)]


def test_placebo_uses_another_document_only_if_adjectives_run_out():
    texts = {"a": [SENTENCE], "b": [OTHER]}
    assert draw_placebo_hits(texts, {"a": [PEOPLE], "b": []}, 0) == {"a": [PEOPLE._replace(token=4)], "b": []}
    moved = draw_placebo_hits(texts, {"a": [PEOPLE, ELIDED], "b": []}, 0)
    assert (moved["a"], len({hit.token for hit in moved["b"]})) == ([], 2)
    assert draw_placebo_hits({"a": [SENTENCE]}, {"a": [PEOPLE, ELIDED]}, 0) == {"a": []}
