"""Scripts that rebuild the shipped data, the references and the results."""
