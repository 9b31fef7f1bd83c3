"""Read and validate the corpus of an experiment."""
