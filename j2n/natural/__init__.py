"""Model-labelled candidates in natural text. The package has their positions, and the user has the text."""
