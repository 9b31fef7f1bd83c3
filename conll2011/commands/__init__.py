"""Subcommands of `python -m conll2011`."""
