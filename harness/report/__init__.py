"""Format results for terminals, papers, spreadsheets and browsers. Nothing here computes a score."""
