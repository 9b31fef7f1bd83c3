"""Rebuild a shipped model, or train one on your own treebanks."""

from conll2011.support.cli import create_dispatcher

MODELS = {
    "linear": ("j2n.commands.trainers.linear", "the default tagger, which reads words and POS tags"),
    "bert": ("j2n.commands.trainers.bert", "the tagger that reads untagged words"),
    "reading": ("j2n.commands.trainers.reading", "the model that gives each hit its reading"),
    "lexicon": ("j2n.commands.trainers.lexicon", "the word classes and adjective kinds that the others use"),
    "classes": ("j2n.commands.trainers.classes", "property and relational adjectives, for explain"),
    "attributes": ("j2n.commands.trainers.attributes", "the attributes of adjectives, for explain"),
    "selection": ("j2n.commands.trainers.selection", "the adjectives that nouns prefer, for choose"),
    "roles": ("j2n.commands.trainers.roles", "noun predicates and their arguments, for roles"),
}

main = create_dispatcher("python -m j2n train", __doc__, MODELS)
