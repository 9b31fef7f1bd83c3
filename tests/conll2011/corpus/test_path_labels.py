import pytest

from conll2011.corpus.path_labels import PathLabels, label_file


@pytest.mark.parametrize(
    ("name", "split", "language"),
    [
        ("english_development_head.jsonlines", "dev", "english"),
        ("Arabic.test.jsonl", "test", "arabic"),
        ("train_chinese.conll", "train", "chinese"),
        ("valid.jsonl", "dev", None),
        ("en_gum-corefud-minidev.conllu", "dev", None),
        ("GUM_news_chinese.conllu", None, None),
    ],
)
def test_file_name_gives_split_and_language(name, split, language):
    assert label_file(name, PathLabels()) == PathLabels(split, language)
