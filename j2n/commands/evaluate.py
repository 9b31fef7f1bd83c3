"""Score a tagger against the gold rule on UD treebanks, or on the natural set or the challenge set."""

import argparse
from collections.abc import Sequence

from conll2011.commands.options import add_corpus_options, get_corpus_options
from conll2011.document import Document, Layer
from conll2011.errors import UserError
from conll2011.support.cli import add_seed_option
from conll2011.support.status import print_status, show_status
from j2n import challenge, registry
from j2n.commands.options import add_tagger_option
from j2n.corpora.treebank import read_treebanks
from j2n.evaluation.natural import score_natural_set
from j2n.evaluation.report import format_json_report, format_text_report
from j2n.evaluation.scores import (
    Outcome,
    Score,
    collect_outcomes,
    compute_detection_scores,
    compute_reading_scores,
    label_by_gold_rule,
)
from j2n.evaluation.tagged_copy import attach_tags
from j2n.evaluation.unseen import substitute_unseen_adjectives
from j2n.natural.labels import EVALUATION_SPLITS, locate_candidates
from j2n.tagger import Hit, Tagger
from j2n.training.examples import collect_training_vocabulary

_HELD_OUT_SPLITS = frozenset({"dev", "test"})


@show_status
def main(argv: Sequence[str]) -> None:
    args = _parse_arguments(argv)
    is_untagged = args.natural or (args.challenge and not args.tags)
    spec = args.tagger or (registry.DEFAULT_WORDS_ONLY_TAGGER if is_untagged else registry.DEFAULT_TAGGER)
    name, tagger = registry.get_tagger_name(spec), registry.load(spec)
    if args.natural:
        candidates = locate_candidates(args.natural, args.treebanks)
        outcomes, scores = score_natural_set(tagger, candidates, args.seed)
    else:
        outcomes, scores = _score_documents(args, name, tagger)
    errors = [outcome for outcome in outcomes if outcome.error] if args.errors else None
    format_report = format_json_report if args.format == "json" else format_text_report
    print(format_report(scores, errors))


def _score_documents(
    args: argparse.Namespace, name: str, tagger: Tagger
) -> tuple[list[Outcome], list[Score]]:
    labelled_documents = (
        _read_challenge(args, name, tagger) if args.challenge else _read_labelled_treebanks(args)
    )
    for warning in registry.get_training_warnings(
        name, tagger, (document for document, _ in labelled_documents)
    ):
        print_status(f"warning: {warning}")

    outcomes = collect_outcomes(tagger, labelled_documents)
    if args.unseen is not None:
        seen_words = _collect_seen_words(args)
        outcomes = [
            outcome for outcome in outcomes if outcome.words[outcome.hit.token].lower() not in seen_words
        ]
    scores = compute_detection_scores(outcomes, seed=args.seed)
    if args.challenge:
        scores += compute_reading_scores(outcomes, seed=args.seed)
    return outcomes, scores


def _read_challenge(args: argparse.Namespace, name: str, tagger: Tagger) -> list[tuple[Document, list[Hit]]]:
    passages = challenge.load(args.challenge)
    if args.tags:
        passages = attach_tags(passages, args.tags)
    elif Layer.POS in tagger.needs:
        raise UserError(
            f"the tagger {name} needs POS tags, and the challenge set has only words; "
            "give a tagged copy with --tags, or use --tagger bert"
        )
    return list(substitute_unseen_adjectives(passages)) if args.swap_adjectives else passages


def _read_labelled_treebanks(args: argparse.Namespace) -> list[tuple[Document, list[Hit]]]:
    documents = read_treebanks(args.treebanks, default_splits=_HELD_OUT_SPLITS, **get_corpus_options(args))
    return list(label_by_gold_rule(documents))


def _collect_seen_words(args: argparse.Namespace) -> set[str]:
    documents = read_treebanks(args.unseen, **get_corpus_options(args)) if args.unseen else ()
    return collect_training_vocabulary() | {word.lower() for document in documents for word in document.words}


def _parse_arguments(argv: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m j2n evaluate", description=__doc__)
    parser.add_argument(
        "treebanks",
        nargs="*",
        metavar="TREEBANK",
        help="CoNLL-U files or directories with Penn tags in XPOS; a directory with splits defaults to "
        "dev and test. With --natural, the directories with its source texts",
    )
    add_tagger_option(
        parser,
        "the tagger to score",
        f"{registry.DEFAULT_TAGGER}, or {registry.DEFAULT_WORDS_ONLY_TAGGER} without POS tags",
    )
    add_corpus_options(parser, default_language="english")
    parser.add_argument(
        "--no-errors", dest="errors", action="store_false", help="print the scores without the list of errors"
    )
    parser.add_argument(
        "--format", choices=["text", "json"], default="text", help="output format (default: text)"
    )
    add_seed_option(parser, "the random seed of the intervals")
    parser.add_argument(
        "--natural",
        choices=EVALUATION_SPLITS,
        help="score on this split of the natural set, including readings",
    )
    group = parser.add_argument_group("the challenge set")
    group.add_argument(
        "--challenge",
        choices=challenge.HALVES,
        help="score on this half, including readings, instead of a treebank",
    )
    group.add_argument(
        "--tags", metavar="FILE", help="a copy of that half with POS tags, for taggers that need them"
    )
    group.add_argument(
        "--unseen",
        nargs="*",
        metavar="TREEBANK",
        help="score only adjectives that are neither in the package's training text nor anywhere in these "
        "treebanks, to which --split applies",
    )
    group.add_argument(
        "--swap-adjectives",
        action="store_true",
        help="first replace the adjectives for people and abstractions by ones that no shipped model was "
        "trained on; POS tags stay as they were",
    )
    args = parser.parse_intermixed_args(argv)
    if args.natural and (args.challenge or args.split or not args.treebanks):
        parser.error(
            "--natural takes the directories with its source texts, and neither --challenge nor --split"
        )
    if bool(args.treebanks) == bool(args.challenge):
        parser.error("give either treebanks or --challenge")
    if not args.challenge and (args.tags or args.swap_adjectives or args.unseen is not None):
        parser.error("--tags, --unseen and --swap-adjectives require --challenge")
    if args.challenge and args.split and not args.unseen:
        parser.error("--split selects from treebanks; --challenge names its own half")
    return args
