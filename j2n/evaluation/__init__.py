"""Evaluate taggers against gold labels."""
