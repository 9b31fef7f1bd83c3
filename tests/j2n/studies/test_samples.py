import argparse

import pytest

from conll2011.document import Document, Sentence
from conll2011.errors import UserError
from j2n.commands.studies import options
from j2n.studies import samples


def read_sample(*arguments, seed=1):
    parser = argparse.ArgumentParser()
    options.add_sample_options(parser)
    options.add_division_options(parser)
    parser.set_defaults(seed=seed)
    return options.read_sample(parser.parse_args(list(map(str, arguments))))


def list_first_words(sample):
    return [
        tuple([sentence.words[0] for sentence in part] for part in parts) for parts in sample.iter_splits()
    ]


def test_a_corpus_is_tested_on_its_test_split_and_dev_is_not_trained_on(write_columns):
    paths = [write_columns(f"c/{split}.txt", f"{split}/NN") for split in ("train", "dev", "test")]
    assert list_first_words(read_sample(paths[0].parent)) == [(["train"], ["test"])]
    assert list_first_words(read_sample(*paths[:2])) == [(["train"], ["dev"])]


def test_a_test_file_inside_the_corpus_is_not_trained_on(write_columns):
    directory = write_columns("c/a.txt", "a/NN").parent
    assert list_first_words(
        read_sample(directory, "--test", directory / ".." / write_columns("c/b.txt", "b/NN"))
    ) == [(["a"], ["b"])]


def test_a_corpus_without_splits_gives_a_seeded_tenth(write_columns):
    path = write_columns("c.txt", *(f"w{number}/NN" for number in range(100)))
    [(train, test)] = list_first_words(read_sample(path))
    assert (len(train), len(test), len({*train, *test})) == (90, 10, 100)
    assert (
        list_first_words(read_sample(path)) == [(train, test)] != list_first_words(read_sample(path, seed=2))
    )


def test_folds_test_each_sentence_once_and_keep_documents_whole():
    documents = [Document(f"d{number}", (Sentence((f"d{number}",)),) * 3) for number in range(20)]
    sample = samples.split_cross_validation(documents, 4, seed=1)
    assert sorted(sample.test_indexes) == list(range(60))
    assert [(len(set(train)), len(set(test))) for train, test in list_first_words(sample)] == [(15, 5)] * 4


@pytest.mark.parametrize(
    ("names", "arguments", "message"),
    [
        (["a"], [], r"1 sentence\(s\) cannot be divided into 10 folds"),
        (["a", "b"], ["--folds", "1"], "--folds must be at least 2, got 1"),
        (["train", "test", "extra"], [], r"extra\.txt: this file belongs to no split"),
    ],
)
def test_a_division_that_cannot_be_made_raises_user_error(write_columns, names, arguments, message):
    with pytest.raises(UserError, match=message):
        read_sample(*(write_columns(f"{name}.txt", "dog/NN") for name in names), *arguments)


@pytest.mark.parametrize(("text", "message"), [("dog/_/0/root", "POS tags"), ("[WORD]/NN/0/root", "masked")])
def test_words_and_tags_are_required(write_treebank, text, message):
    with pytest.raises(UserError, match=rf"t\.conllu:1: .*{message}"):
        read_sample(write_treebank("t.conllu", text))
