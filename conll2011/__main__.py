"""Check and convert coreference corpora."""

from conll2011.support.cli import create_dispatcher, run_command

main = create_dispatcher(
    "python -m conll2011",
    __doc__,
    {
        "check": (
            "conll2011.commands.check",
            "report a corpus's documents, its layers and every problem in it",
        ),
        "convert": ("conll2011.commands.convert", "write a corpus in another format"),
    },
)

if __name__ == "__main__":
    run_command(main)
