"""Train the two labellers of noun predicates and their arguments on PropBank's training split."""

from collections.abc import Sequence
from pathlib import Path

from j2n.commands.semantic_options import add_propbank_arguments
from j2n.commands.trainers.options import create_train_parser
from j2n.models import check_model_directory
from j2n.models.archive import save_archive
from j2n.semantics.encoder_names import ROBERTA
from j2n.training.semantics.propbank import read_examples, read_frames
from j2n.training.semantics.roles import LICENCE, train_roles


def main(argv: Sequence[str]) -> None:
    parser = create_train_parser("roles", __doc__)
    add_propbank_arguments(parser)
    parser.add_argument("--frames", type=Path, required=True, metavar="DIR", help="PropBank's frame files")
    args = parser.parse_args(argv)
    inputs = [args.treebank, args.propbank, args.frames]
    check_model_directory(args.out, "roles", inputs)
    examples = read_examples(args.propbank, args.treebank, "train")
    contents = train_roles(examples, read_frames(args.frames, examples), args.seed)
    save_archive(args.out, "roles", contents, {"encoder": ROBERTA, "licence": LICENCE}, inputs=inputs)
