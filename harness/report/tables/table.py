"""Define the table type that CSV files and DataFrames share."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple, TextIO

from conll2011.support.tables import CellValue, write_csv

if TYPE_CHECKING:
    from pandas import DataFrame

SCORE_FORMAT = ".6f"


class Table(NamedTuple):
    columns: Sequence[str]
    rows: Sequence[Sequence[CellValue]]
    float_format: str = ""
    """Format of floats in a CSV file; the default keeps all digits."""
    integer_columns: Sequence[str] = ()
    """Integer columns with missing values, which pandas would otherwise convert to floats."""

    def to_frame(self) -> "DataFrame":
        from pandas import DataFrame

        frame = DataFrame(self.rows, columns=list(self.columns))
        for column in self.integer_columns:
            frame[column] = frame[column].astype("Int64")
        return frame

    def to_records(self) -> list[dict[str, CellValue]]:
        return [dict(zip(self.columns, row, strict=True)) for row in self.rows]

    def write_csv(self, file: TextIO) -> None:
        write_csv(file, self.columns, self.rows, [self.float_format] * len(self.columns))
