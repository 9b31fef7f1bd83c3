"""Train the model that classifies a nominal adjective as people, an abstraction or an elided noun."""

from collections.abc import Sequence

from j2n.commands.trainers.options import create_treebank_parser, read_training_documents
from j2n.models import check_model_directory, save_model
from j2n.natural.labels import read_training_examples
from j2n.training.reading import train_reading_model


def main(argv: Sequence[str]) -> None:
    args = create_treebank_parser("reading", __doc__).parse_args(argv)
    inputs = [*args.treebanks, *args.natural]
    check_model_directory(args.out, "reading", inputs)
    fields = train_reading_model(
        read_training_documents(args), read_training_examples(args.natural), args.seed
    )
    save_model(args.out, "reading", fields, inputs=inputs)
