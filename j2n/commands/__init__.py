"""The subcommands of `python -m j2n`: argument parsing and printing, one module each."""
