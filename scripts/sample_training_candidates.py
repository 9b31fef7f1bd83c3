"""Draw further candidates for the natural training set, and print them as CSV, for labelling.

They are unlabelled words that pass the filter of the shipped `bert` tagger, which suits training only.
"""

import argparse
import csv
import sys
from collections import Counter
from pathlib import Path
from random import Random

from conll2011.support.seed import DEFAULT_SEED
from j2n.natural.labels import read_candidates
from j2n.natural.sources import index_files, read_source_sentences, read_sources
from j2n.taggers.bert import BertTagger
from scripts.sample_natural_candidates import CandidateInContext, create_candidate

_STRATUM = "filter"
_MIN_PROBABILITY = 0.15
_FREQUENCY_EXPONENT = -0.7
"""Frequent words such as "other" are learned from few examples."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("directories", nargs="+", metavar="DIR", help="directories with the training texts")
    parser.add_argument("--count", type=int, default=6000, help="the sample size (default: %(default)s)")
    args = parser.parse_args()

    patterns = [source.file for source in read_sources() if source.split == "train"]
    candidate_filter = BertTagger().candidate_filter._replace(min_probability=_MIN_PROBABILITY)
    pool = [
        create_candidate(path, located, token, _STRATUM)
        for name, path in sorted(index_files(args.directories).items())
        if any(map(Path(name).match, patterns))
        for located in read_source_sentences(path)
        for token in candidate_filter.select_tokens(located.sentence.words)
    ]
    frequencies = Counter(candidate.word.lower() for candidate in pool)
    labelled = {(candidate.file, candidate.offset) for candidate in read_candidates("train")}
    pool = [candidate for candidate in pool if (candidate.file, candidate.offset) not in labelled]
    print(f"{len(pool)} unlabelled candidates", file=sys.stderr)

    random = Random(DEFAULT_SEED)
    pool.sort(key=lambda row: random.expovariate(frequencies[row.word.lower()] ** _FREQUENCY_EXPONENT))
    csv.writer(sys.stdout, lineterminator="\n").writerows([CandidateInContext._fields, *pool[: args.count]])


if __name__ == "__main__":
    main()
