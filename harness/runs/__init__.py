"""Define, sign and serialise the result of an experiment."""
