"""Derive results from a comparison: scores, changed links, edits, breakdowns and errors."""
