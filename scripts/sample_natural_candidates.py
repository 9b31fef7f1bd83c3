"""Draw the candidates of the natural sets, and print them as CSV with their context, for labelling."""

import argparse
import csv
import sys
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

from conll2011.support.seed import DEFAULT_SEED
from j2n.natural.pattern import find_pattern_matches
from j2n.natural.sources import index_files, read_source_sentences, read_sources
from j2n.text.sentences import LocatedSentence

_STRATUM_SHARES = {
    "phrase end": 0.34,
    "before a conjunction": 0.17,
    "before a verb": 0.12,
    "conjunct": 0.10,
    "selector": 0.10,
    "other determiner": 0.06,
    "mostly a noun": 0.06,
    "before a noun": 0.05,
}
_SAMPLE_SIZES = {
    ("training", "train"): 6400,
    ("books", "dev"): 600,
    ("books", "test"): 1000,
    ("brown", "dev"): 240,
    ("brown", "test"): 400,
    ("litbank", "dev"): 60,
    ("litbank", "test"): 100,
}
_MIN_WEIGHT = 0.03
_FREQUENCY_EXPONENT = -0.3
_LEFT_CONTEXT, _RIGHT_CONTEXT = 16, 11


class CandidateInContext(NamedTuple):
    file: str
    offset: int
    word: str
    stratum: str
    context: str


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("directories", nargs="+", metavar="DIR", help="directories with all source texts")
    files = index_files(parser.parse_args().directories)

    pools: dict[tuple[str, str], list[CandidateInContext]] = defaultdict(list)
    for source in read_sources():
        for name in sorted(name for name in files if Path(name).match(source.file)):
            pools[source.collection, source.split or _assign_split(name)] += _find_candidates(files[name])

    weights = _compute_word_weights([candidate for pool in pools.values() for candidate in pool])
    random = Random(DEFAULT_SEED)
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(["split", *CandidateInContext._fields])
    for (collection, split), sample_size in _SAMPLE_SIZES.items():
        for stratum, share in _STRATUM_SHARES.items():
            pool = [candidate for candidate in pools[collection, split] if candidate.stratum == stratum]
            # Weighted sampling without replacement: the smallest exponential keys are drawn.
            pool.sort(key=lambda candidate: random.expovariate(weights[candidate.word.lower()]))
            print(f"{collection} {split}, {stratum}: {len(pool)} matches", file=sys.stderr)
            writer.writerows((split, *candidate) for candidate in pool[: round(share * sample_size)])


def _assign_split(file_name: str) -> str:
    # Middlemarch is a development book, and LitBank has its first pages.
    return "dev" if "middlemarch" in file_name or zlib.crc32(file_name.encode()) % 8 < 3 else "test"


def _find_candidates(path: Path) -> Iterator[CandidateInContext]:
    for located in read_source_sentences(path):
        for token, stratum in find_pattern_matches(located.sentence.words):
            yield create_candidate(path, located, token, stratum)


def create_candidate(path: Path, located: LocatedSentence, token: int, stratum: str) -> CandidateInContext:
    words = located.sentence.words
    before = words[max(token - _LEFT_CONTEXT, 0) : token]
    context = " ".join([*before, f"[[{words[token]}]]", *words[token + 1 :][:_RIGHT_CONTEXT]])
    return CandidateInContext(path.name, located.starts[token], words[token], stratum, context)


def _compute_word_weights(candidates: list[CandidateInContext]) -> dict[str, float]:
    """Favor words that often end a phrase, to draw enough positives, and rare words, for variety."""
    totals = Counter(candidate.word.lower() for candidate in candidates)
    ends = Counter(candidate.word.lower() for candidate in candidates if candidate.stratum == "phrase end")
    return {
        word: (_MIN_WEIGHT + ends[word] / (total + 1)) * total**_FREQUENCY_EXPONENT
        for word, total in totals.items()
    }


if __name__ == "__main__":
    main()
