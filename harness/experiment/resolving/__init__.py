"""Resolve text that has no key: the work behind `harness.resolve`."""
