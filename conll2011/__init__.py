"""Coreference corpora and their scores: documents, file formats, metrics and significance."""
