"""Put nominal adjectives in place of the nouns of a labelled corpus, and keep its chains."""

from harness.substitution.corpus import SubstitutedCorpus, substitute_corpus

__all__ = ["SubstitutedCorpus", "substitute_corpus"]
