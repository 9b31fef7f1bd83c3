import random

import pytest

from benchmarks.scoring import check_agreement, main
from benchmarks.scoring_inputs import concatenate_documents, perturb_chains, repeat_documents
from conll2011.document import Document, Sentence
from conll2011.errors import UserError
from conll2011.formats import conll
from conll2011.metrics import Counts, count, score
from conll2011.metrics.overlap import find_repeated_spans

CHAINS = tuple(tuple((first, first + 1) for first in range(start, 100, 20)) for start in range(0, 20, 4))
CORPUS = [Document("d", (Sentence(("w",) * 10),) * 10, CHAINS)]


def test_inputs_have_the_requested_size():
    assert [document.length for document in repeat_documents(CORPUS, 250)] == [100] * 3
    book = concatenate_documents(CORPUS, 300)
    assert (book.length, sorted(map(len, book.chains))) == (300, [5] * 6 + [15] * 3)


def test_perturbation_is_seeded_and_gives_an_intermediate_score():
    key = concatenate_documents(CORPUS, 2000)
    response = perturb_chains(key, random.Random(1))
    assert response == perturb_chains(key, random.Random(1))
    assert not find_repeated_spans(response.chains)
    assert 0.4 < score("conll", count(key.chains, response.chains)) < 0.9


def test_a_scorer_with_other_counts_fails_the_run():
    harness_result = dict.fromkeys(["muc", "bcub", "ceafe"], Counts(1, 2, 1, 2))
    with pytest.raises(UserError, match="on ceafe, peer gives"):
        check_agreement("peer", harness_result | {"ceafe": Counts(1.001, 2, 1, 2)}, harness_result)


def test_a_small_run(tmp_path, capsys):
    with (tmp_path / "corpus.conll").open("w") as file:
        conll.write(CORPUS, file)
    main([str(tmp_path), "--tokens", "2000", "--runs", "1"])
    assert capsys.readouterr().out.count("scorch as a library") == 2
