"""The learned taggers' speed on a treebank, called once a document as the harness calls them.

python -m benchmarks.taggers gum/ UD_English-EWT/ --split dev --split test
"""

import argparse
import os
import time
from collections.abc import Sequence
from typing import NamedTuple

from conll2011.commands.options import add_corpus_options
from conll2011.document import Document, Sentence
from conll2011.support.cli import parse_positive_int, run_command
from j2n.corpora.treebank import read_treebanks
from j2n.evaluation import scores as evaluation
from j2n.tagger import Hit, Tagger
from j2n.taggers.bert import BertTagger
from j2n.taggers.linear import LinearTagger

_WARM_UP = Sentence(("The", "poor", "are", "here", "."), ("DT", "JJ", "VBP", "RB", "."))


class Timing(NamedTuple):
    words_per_second: float
    """By CPU time, with the model already loaded."""
    f1: float


def measure_tagger(tagger: Tagger, labelled: Sequence[tuple[Document, list[Hit]]]) -> Timing:
    list(tagger([_WARM_UP]))
    start = time.process_time()
    results = evaluation.collect_outcomes(tagger, labelled)
    seconds = time.process_time() - start
    *_, f1 = evaluation.compute_detection_scores(results)
    return Timing(sum(document.length for document, _ in labelled) / seconds, f1.value or 0.0)


def main(argv: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.taggers", description=__doc__)
    parser.add_argument("treebanks", nargs="+", metavar="TREEBANK")
    add_corpus_options(parser)
    parser.add_argument("--limit", type=parse_positive_int, help="use only this many documents")
    args = parser.parse_args(argv)

    os.environ["OMP_NUM_THREADS"] = "1"  # Threads that wait for each other would count as CPU time.
    documents = read_treebanks(args.treebanks, split=args.split, edition=args.edition)[: args.limit]
    labelled = list(evaluation.label_by_gold_rule(documents))
    timings = {
        "linear": measure_tagger(LinearTagger(), labelled),
        "bert": measure_tagger(BertTagger(), labelled),
        "bert on every sentence": measure_tagger(BertTagger(exhaustive=True), labelled),
    }
    print(f"{sum(document.length for document in documents):,} words in {len(documents):,} documents")
    print(f"{'':24}words a CPU second     F1")
    for name, (speed, f1) in timings.items():
        print(f"{name:24}{speed:18,.0f}  {f1:.3f}")
    _, filtered, whole = timings.values()
    print(
        f"bert is {filtered.words_per_second / whole.words_per_second:.1f} times as fast "
        "as on every sentence, "
        f"and its F1 differs by {filtered.f1 - whole.f1:+.3f}"
    )


if __name__ == "__main__":
    run_command(main)
