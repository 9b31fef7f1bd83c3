"""Build long tables, each the source of a DataFrame and a CSV file. docs/output.md lists the columns."""
