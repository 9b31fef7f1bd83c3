"""Evaluations of the semantic models against a baseline and the published method, on the same data."""
