import shutil
import stat
from pathlib import Path

import pytest

from conll2011.errors import UserError
from conll2011.support.output import check_output_directory
from j2n.commands.study import STUDIES, main

RESULTS_DIRECTORY = Path(__file__).parents[3] / "results"
SENTENCES = ["the/DT poor/JJ left/VBD", "dogs/NNS left/VBD"] * 5
EXTRA_ARGUMENTS = {
    "classes": ["--wordnet", "missing"],
    "attributes": ["--wordnet", "missing", "--triples", "missing"],
    "roles": ["--propbank", "missing"],
}


@pytest.mark.parametrize("study", STUDIES)
@pytest.mark.parametrize("is_input", [True, False])
def test_study_does_not_replace_file_with_its_output_name(tmp_path, study, is_input):
    path = tmp_path / f"{study}.csv"
    content = "item,a,b\nred,x,x\nbig,x,y\n"
    path.write_text(content)
    input_path = str(path) if is_input else "missing"
    with pytest.raises(UserError, match=rf"{study}\.csv"):
        main([study, input_path, *EXTRA_ARGUMENTS.get(study, ()), "--out", str(tmp_path)])
    assert path.read_text() == content
    assert list(tmp_path.iterdir()) == [path]


def test_study_does_not_replace_unrelated_figure(run_study, write_columns, tmp_path):
    figure_path = write_columns("out/pos.svg", "unrelated/NN")
    with pytest.raises(UserError, match=r"pos\.svg was not written by an earlier run"):
        run_study("pos", write_columns("c.txt", *SENTENCES))
    assert figure_path.read_text() == "unrelated NN O\n"


def test_studies_share_directory_and_files_with_corpus_words_are_private(run_study, write_columns, tmp_path):
    corpus = write_columns("c.txt", *SENTENCES)
    for study in ("pos", "ngram", "pos"):
        run_study(study, corpus, "--folds", "2")
    modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in (tmp_path / "out").glob("[!.]*")}
    assert modes.keys() == {"pos.csv", "pos-confusions.csv", "pos.svg", "ngram.csv", "ngram-mistakes.csv"}
    assert modes["pos-confusions.csv"] == modes["ngram-mistakes.csv"] == 0o600


def test_output_inside_corpus_directory_is_not_read_back(write_columns):
    directory = write_columns("corpus/c.txt", *SENTENCES).parent
    arguments = ["ngram", str(directory), "--folds", "2", "--out", str(directory)]
    main(arguments)
    expected = (directory / "ngram.csv").read_text()
    main(arguments)
    assert (directory / "ngram.csv").read_text() == expected


@pytest.mark.parametrize("name", ["studies", "studies/gold", "semantics"])
def test_published_results_can_be_rebuilt_in_place(tmp_path, name):
    directory = shutil.copytree(RESULTS_DIRECTORY / name, tmp_path / "results")
    file_names = {path.name for path in directory.glob("[!.]*.*")}
    for study in STUDIES:
        study_files = {file_name for file_name in file_names if file_name.startswith(study)}
        check_output_directory(directory, study_files, inputs=[], kind=f"study-{study}")
        file_names -= study_files
    assert not file_names
