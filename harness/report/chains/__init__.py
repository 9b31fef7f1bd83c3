"""The output formats of `harness.resolve`."""
