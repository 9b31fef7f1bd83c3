"""Run one of the experiments beside the coreference one. Each prints a table and writes NAME.csv."""

from conll2011.support.cli import create_dispatcher

STUDIES = {
    "context": ("j2n.commands.studies.context", "the tags around nominal adjectives, nouns and adjectives"),
    "pos": ("j2n.commands.studies.pos", "an HMM POS tagger with and without the JN tag"),
    "chunk": ("j2n.commands.studies.chunk", "a MaxEnt noun-phrase chunker with and without the JN tag"),
    "ngram": ("j2n.commands.studies.ngram", "default, unigram, bigram and trigram back-off taggers"),
    "agreement": ("j2n.commands.studies.agreement", "agreement between sets of adjective labels"),
    "classes": ("j2n.commands.studies.classes", "property against relational adjectives"),
    "attributes": ("j2n.commands.studies.attributes", "the attribute that an adjective gives its noun"),
    "nouns": ("j2n.commands.studies.nouns", "the noun that an elliptical adjective omits"),
    "selection": ("j2n.commands.studies.selection", "choosing among near-synonymous adjectives"),
    "roles": ("j2n.commands.studies.roles", "the arguments of noun predicates"),
}

main = create_dispatcher("python -m j2n study", __doc__, STUDIES)
