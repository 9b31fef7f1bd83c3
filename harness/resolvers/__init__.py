"""Coreference resolvers, one module each."""
