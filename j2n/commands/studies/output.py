"""Printing and saving of a study's report."""

from collections.abc import Iterable
from pathlib import Path

from conll2011.support.files import StrPath
from conll2011.support.output import OutputFile, check_output_directory, write_output_directory
from conll2011.support.status import print_status
from j2n.studies.tables import StudyReport, format_csv, format_text


class StudyOutput:
    """A study's files in an output directory. Each study has its own manifest, so several can share one."""

    def __init__(
        self, directory: Path, study: str, file_names: Iterable[str], inputs: Iterable[StrPath | None]
    ) -> None:
        """Raise UserError now, before the computation, if `file_names` cannot be written."""
        self._directory = directory
        self._kind = f"study-{study}"
        self._inputs = [path for path in inputs if path is not None]
        check_output_directory(directory, file_names, inputs=self._inputs, kind=self._kind)

    def publish_report(self, report: StudyReport) -> None:
        files = {
            f"{table.name}.csv": OutputFile([format_csv(table).encode()], table.private)
            for table in report.tables
        }
        files |= {name: OutputFile([svg.encode()], private=False) for name, svg in report.figures.items()}
        for table in report.tables:
            print(format_text(table))
        write_output_directory(self._directory, files, inputs=self._inputs, kind=self._kind)
        for name in files:
            print_status(f"wrote {self._directory / name}")
