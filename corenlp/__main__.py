"""CoreNLP with no Java set-up."""

from conll2011.support.cli import create_dispatcher, run_command

main = create_dispatcher(
    "python -m corenlp",
    __doc__,
    {
        "annotate": ("corenlp.commands.annotate", "tokenise, tag and parse plain text, and print CoNLL-U"),
        "install": ("corenlp.commands.install", "download CoreNLP now, for use without a network"),
    },
)

if __name__ == "__main__":
    run_command(main)
