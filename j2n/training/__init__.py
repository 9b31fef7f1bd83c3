"""Model training. No tagger imports this package."""
