"""Write the table of several data sets beside their run directories."""

import io
from collections.abc import Collection
from pathlib import Path

from conll2011.support.files import StrPath
from conll2011.support.output import OutputFile, check_output_directory, write_output_directory
from harness.report import dataset_scores, scores
from harness.report.scores import OutputOptions
from harness.scoring.files import ScoredDatasets

_DATASET_TABLE_NAME = "datasets.csv"
_DATASET_OUTPUT_KIND = "datasets"


def check_dataset_table(directory: Path, inputs: Collection[StrPath]) -> None:
    check_output_directory(directory, [_DATASET_TABLE_NAME], inputs=inputs, kind=_DATASET_OUTPUT_KIND)


def write_dataset_table(result: ScoredDatasets, directory: Path, inputs: Collection[StrPath]) -> None:
    text = io.StringIO()
    scores.write_records(dataset_scores.build_csv_records(result, OutputOptions()), text)
    files = {_DATASET_TABLE_NAME: OutputFile([text.getvalue().encode(errors="replace")], private=False)}
    write_output_directory(directory, files, inputs=inputs, kind=_DATASET_OUTPUT_KIND)
