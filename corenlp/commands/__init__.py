"""The subcommands of `python -m corenlp`."""
