"""Semantic role labelling of noun predicates, and their rephrasing as clauses."""
