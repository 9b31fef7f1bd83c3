"""Compute Fleiss' kappa of annotators' labels: overall, per class and pair, and after merging classes."""

from collections.abc import Sequence

from j2n.commands.studies import options
from j2n.commands.studies.output import StudyOutput
from j2n.studies.agreement import run_agreement_study
from j2n.studies.label_table import read_label_table


def main(argv: Sequence[str]) -> None:
    parser = options.create_study_parser("agreement", __doc__)
    parser.add_argument(
        "table",
        metavar="TABLE",
        help="a CSV file (- for standard input) with a header and one row per item: the item's name, then "
        "each annotator's label; case is ignored",
    )
    parser.add_argument(
        "--merge",
        action="append",
        default=[],
        metavar="A+B",
        help="score again with these classes merged, as in basic+event; may be repeated",
    )
    parser.add_argument(
        "--annotators", nargs="+", metavar="COLUMN", help="the label columns (default: all but the first)"
    )
    parser.add_argument(
        "--delimiter", choices=[",", ";", "tab"], help="the cell separator (default: detected)"
    )
    args = parser.parse_args(argv)
    output = StudyOutput(args.out, "agreement", ["agreement.csv"], [args.table])
    delimiter = "\t" if args.delimiter == "tab" else args.delimiter
    labels = read_label_table(args.table, delimiter, args.annotators)
    output.publish_report(run_agreement_study(labels, args.merge, args.seed))
