"""Specify an experiment and run its stages in order."""
