"""The subcommands of `python -m j2n study`: argument parsing and output for `j2n.studies`."""
