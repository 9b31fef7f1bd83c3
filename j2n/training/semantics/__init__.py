"""Training of the semantic models. Inference does not import this package."""
