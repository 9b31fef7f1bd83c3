"""One module for each tagger of `j2n.registry`, and the components of the learned taggers."""
