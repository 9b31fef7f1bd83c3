"""The default seed of every random choice."""

DEFAULT_SEED = 2011
