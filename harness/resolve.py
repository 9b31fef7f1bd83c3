"""`python -m harness.resolve`: find the coreference chains of any English text."""

import argparse
import sys
from collections.abc import Sequence

from conll2011.commands.options import add_corpus_options, get_corpus_options
from conll2011.support.cli import parse_positive_int, run_command
from conll2011.support.files import STDIN
from conll2011.support.output import check_output_file, open_output
from conll2011.support.status import print_status, show_status
from conll2011.support.text import escape_control_characters
from corenlp.properties import RESOLVERS
from corenlp.steps import PARSERS
from harness.annotation.plan import DEFAULT_PARSER, POS_SOURCES, TREE_SOURCES
from harness.api.resolve import resolve_files
from harness.corpora.spec import CorpusSpec
from harness.execution.options import add_execution_options, read_execution_options
from harness.experiment.paths import list_input_paths
from harness.experiment.resolving.runner import design_resolution_arms
from harness.experiment.spec import ExperimentSpec
from harness.report.chains.formats import FORMATS, get_format_for_path
from harness.report.chains.text import format_summary
from harness.resolvers.registry import DEFAULT_RESOLVER
from j2n.registry import BUILT_IN_TAGGERS, DEFAULT_TAGGER
from j2n.rewriting import BUILT_IN_REWRITES

_PLUGIN_HELP = "file.py:object or module:object"


def create_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m harness.resolve",
        description="Find the coreference chains of English text. The first run downloads CoreNLP.",
        epilog='example: echo "Ann said that she was late." | python -m harness.resolve',
    )
    _add_input_options(parser.add_argument_group("input"))
    _add_pipeline_options(parser.add_argument_group("pipeline"))
    output = parser.add_argument_group("output")
    output.add_argument(
        "--format",
        choices=list(FORMATS),
        help="html shows the chains with and without the rewrite (default: by --out's suffix, or text)",
    )
    output.add_argument("--out", metavar="FILE", help="the output file (default: standard output)")
    add_execution_options(parser.add_argument_group("execution"))
    return parser


def _add_input_options(group: argparse._ArgumentGroup) -> None:
    group.add_argument(
        "files",
        nargs="*",
        default=[STDIN],
        metavar="FILE",
        help="UTF-8 text, a directory of *.txt files, or a corpus (default: standard input)",
    )
    text_formats = group.add_mutually_exclusive_group()
    for name, help_text in (
        ("tokenized", "the text has one sentence a line, with spaces between tokens"),
        ("prose", "the text is prose, even if it looks like a corpus"),
    ):
        text_formats.add_argument(
            f"--{name}", dest="text_format", action="store_const", const=name, help=help_text
        )
    group.add_argument(
        "--part-tokens",
        type=parse_positive_int,
        metavar="N",
        help="resolve each document in independent parts of whole sentences, with at most N tokens each",
    )
    add_corpus_options(group, default_language="english")


def _add_pipeline_options(group: argparse._ArgumentGroup) -> None:
    group.add_argument(
        "--resolver",
        default=DEFAULT_RESOLVER,
        metavar="NAME",
        help=f"{', '.join(RESOLVERS)}, 'command=COMMAND', {_PLUGIN_HELP} (default: {DEFAULT_RESOLVER})",
    )
    group.add_argument(
        "--tagger",
        metavar="NAME",
        help=f"finds the words for --rewrite: {', '.join(BUILT_IN_TAGGERS)}, {_PLUGIN_HELP} "
        f"(default: {DEFAULT_TAGGER})",
    )
    group.add_argument(
        "--rewrite", metavar="NAME", help=f"{', '.join(BUILT_IN_REWRITES)}, {_PLUGIN_HELP} (default: none)"
    )
    layer_default = "(default: the corpus's if it has them, else CoreNLP's)"
    group.add_argument("--pos", choices=POS_SOURCES, help=f"source of the POS tags {layer_default}")
    group.add_argument("--trees", choices=TREE_SOURCES, help=f"source of the trees {layer_default}")
    group.add_argument("--parser", choices=PARSERS, default=DEFAULT_PARSER, help=f"default: {DEFAULT_PARSER}")


@show_status
def main(argv: Sequence[str]) -> None:
    arguments = create_parser().parse_intermixed_args(argv)
    output_path = None if arguments.out == STDIN else arguments.out
    output_format = FORMATS[arguments.format or get_format_for_path(output_path or "")]
    components = {name: getattr(arguments, name) for name in ("resolver", "tagger", "rewrite")}
    inputs = list_input_paths(
        ExperimentSpec(design_resolution_arms(**components), CorpusSpec(arguments.files))
    )
    if output_path is not None:
        check_output_file(output_path, inputs)

    corpus = resolve_files(
        arguments.files,
        **components,
        with_baseline=output_format.shows_baseline,
        pos=arguments.pos,
        trees=arguments.trees,
        parser=arguments.parser,
        text_format=arguments.text_format,
        part_tokens=arguments.part_tokens,
        execution=read_execution_options(arguments),
        **get_corpus_options(arguments),
    )
    content, format_notes = output_format.render(corpus)
    if output_path is None:
        sys.stdout.write(escape_control_characters(content) if sys.stdout.isatty() else content)
        sys.stdout.flush()
    else:
        with open_output(output_path, inputs=inputs) as file:
            file.write(content)
    for note in (*corpus.notes, *format_notes, format_summary(corpus)):
        print_status(note)


if __name__ == "__main__":
    run_command(main)
