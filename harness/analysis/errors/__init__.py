"""Classify a response's errors into the seven classes of Kummerfeld and Klein (2013)."""
