"""Tokenization, input and output for the commands that mark words: tag, explain and roles."""
