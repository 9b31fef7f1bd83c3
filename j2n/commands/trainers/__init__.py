"""The subcommands of `python -m j2n train`, one module for each kind of model."""
