"""Add the layers that a corpus lacks: POS tags, named entities and trees."""
