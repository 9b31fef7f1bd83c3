"""Find and study nominal adjectives, such as "poor" in "the poor are housed here"."""

from conll2011.support.cli import create_dispatcher, run_command

COMMANDS = {
    "tag": ("j2n.commands.tag", "find the nominal adjectives in text or a corpus"),
    "evaluate": ("j2n.commands.evaluate", "score a tagger on a treebank"),
    "train": ("j2n.commands.train", "rebuild a model, or train one on your own data"),
    "study": ("j2n.commands.study", "run a study: an experiment other than coreference"),
    "explain": ("j2n.commands.explain", "describe the meaning of each adjective"),
    "choose": ("j2n.commands.choose", "rank near-synonymous adjectives for a noun"),
    "roles": ("j2n.commands.roles", "find noun predicates and their arguments"),
}

main = create_dispatcher("python -m j2n", __doc__, COMMANDS)

if __name__ == "__main__":
    run_command(main)
