"""Train the `bert` tagger: fit its candidate filter, then fine-tune an encoder on the candidates."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from conll2011.support.cli import parse_positive_int
from j2n.commands.trainers.options import create_treebank_parser, read_training_documents
from j2n.models import ADAPTER_FILE_NAME, check_model_directory, save_model
from j2n.natural.labels import read_training_examples
from j2n.training.bert import DEFAULT_ENCODER, train_bert_model


def main(argv: Sequence[str]) -> None:
    args = _create_parser().parse_args(argv)
    inputs = [*args.treebanks, *args.natural]
    if Path(args.encoder).is_dir():
        inputs.append(args.encoder)
    check_model_directory(args.out, "bert", inputs, [ADAPTER_FILE_NAME])
    fields, adapter = train_bert_model(
        read_training_documents(args),
        read_training_examples(args.natural),
        args.encoder,
        layer_count=args.layers,
        epoch_count=args.epochs,
        seed=args.seed,
    )
    save_model(args.out, "bert", fields, files={ADAPTER_FILE_NAME: adapter}, inputs=inputs)


def _create_parser() -> argparse.ArgumentParser:
    parser = create_treebank_parser("bert", __doc__)
    parser.add_argument(
        "--encoder",
        default=DEFAULT_ENCODER,
        metavar="NAME",
        help="a BERT-like model on huggingface.co, or its directory (default: %(default)s)",
    )
    parser.add_argument(
        "--layers",
        type=parse_positive_int,
        metavar="N",
        default=12,
        help="the number of its lowest layers to use (default: %(default)s)",
    )
    parser.add_argument(
        "--epochs",
        type=parse_positive_int,
        metavar="N",
        default=6,
        help="the number of epochs, each on a new sample of excerpts (default: %(default)s)",
    )
    return parser
