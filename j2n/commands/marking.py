"""The input and output arguments of the commands that mark words: tag, explain and roles."""

import argparse
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import TextIO

from conll2011.commands.options import add_corpus_options, get_corpus_options
from conll2011.support.files import STDIN, StrPath
from conll2011.support.output import open_output
from conll2011.support.status import print_status
from conll2011.support.tables import format_count
from j2n.specs import list_spec_paths
from j2n.text.output import WRITERS, MarkedSentence
from j2n.text.reader import read_sentences
from j2n.text.sentences import LocatedSentence


def add_input_options(parser: argparse.ArgumentParser) -> None:
    """Add the arguments of `read_input_sentences`."""
    description = "UTF-8 text, a directory of *.txt files, or a corpus's file or directory"
    parser.add_argument(
        "files", nargs="*", default=[STDIN], metavar="FILE", help=f"{description} (default: standard input)"
    )
    add_corpus_options(parser, default_language="english")
    group = parser.add_mutually_exclusive_group()
    for text_format, help_text in (
        ("tokenized", "the text has one sentence a line, with spaces between tokens"),
        ("prose", "the text is prose, even if it looks like a corpus"),
    ):
        group.add_argument(
            f"--{text_format}", dest="text_format", action="store_const", const=text_format, help=help_text
        )


def add_output_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--format",
        choices=list(WRITERS),
        help="text highlights words in context, jsonl and csv have one record a word, and conllu has every "
        "sentence (default: the extension of --out if it is one of these, else text)",
    )
    parser.add_argument("--out", metavar="FILE", help="the output file (default: standard output)")


def read_input_sentences(args: argparse.Namespace) -> Iterator[LocatedSentence]:
    return read_sentences(args.files, args.text_format, **get_corpus_options(args))


def write_marked_sentences(
    sentences: Iterable[MarkedSentence], fields: Sequence[str], args: argparse.Namespace, noun: str
) -> None:
    """Stream `sentences` to `--out` in `--format`, then print the number of marks, each called a `noun`.

    `fields` names the keys of each mark, in order.
    """
    extension = Path(args.out or "").suffix.lower().removeprefix(".")
    write = WRITERS[args.format or (extension if extension in WRITERS else "text")]
    counts: Counter[str] = Counter()
    output = nullcontext(sys.stdout) if args.out is None else open_output(args.out, inputs=_list_inputs(args))
    with output as file:
        write(_count_and_flush(sentences, counts, file), fields, file)
    print_status(f"found {format_count(counts['marks'], noun)} in {format_count(counts['tokens'], 'token')}")


def _list_inputs(args: argparse.Namespace) -> list[StrPath]:
    """Return the text, and the files of `--tagger` and `--model` where the command has those options."""
    models = getattr(args, "model", None) or []
    model_paths = models if isinstance(models, list) else [models]
    return [*args.files, *list_spec_paths(getattr(args, "tagger", None)), *model_paths]


def _count_and_flush(
    sentences: Iterable[MarkedSentence], counts: Counter[str], file: TextIO
) -> Iterator[MarkedSentence]:
    for marked in sentences:
        counts["marks"] += len(marked.marks)
        counts["tokens"] += len(marked.located.sentence)
        yield marked
        if marked.marks:
            # The next program in a pipeline gets each result before the next batch is tagged.
            file.flush()
