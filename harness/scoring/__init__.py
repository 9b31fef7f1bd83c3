"""Score responses against a key and test their differences."""
