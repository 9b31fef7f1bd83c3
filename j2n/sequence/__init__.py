"""The sequence models of the J2N paper: an HMM for POS tags and a MaxEnt chunker."""
