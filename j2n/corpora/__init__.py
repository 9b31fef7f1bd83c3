"""Read training and evaluation data."""
