"""Decoding speed and accuracy of our HMM beside nltk's, in CPU time.

python -m benchmarks.hmm conll2000/
"""

import argparse
import time
from collections.abc import Callable, Sequence

from nltk.probability import LidstoneProbDist
from nltk.tag import HiddenMarkovModelTrainer

from conll2011.support.cli import run_command
from j2n.commands.studies import options
from j2n.sequence.hmm import Hmm

Tags = Sequence[Sequence[str]]


def time_decoder(decode: Callable[[], Tags]) -> tuple[float, Tags]:
    """Time the second of two passes, so that nltk has its emission tables built, unknown words included."""
    decode()
    start = time.process_time()
    tags = decode()
    return time.process_time() - start, tags


def main(argv: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    options.add_sample_options(parser)
    options.add_division_options(parser)
    parser.set_defaults(seed=0)
    train, test = next(iter(options.read_sample(parser.parse_args(argv)).iter_splits()))

    hmm = Hmm(train)
    nltk_tagger = HiddenMarkovModelTrainer().train_supervised(
        [list(zip(sentence.words, sentence.tags or (), strict=True)) for sentence in train],
        estimator=lambda counts, bins: LidstoneProbDist(counts, 0.1, bins),
    )
    # nltk grows its tables at each new word unless it meets them all at once.
    nltk_tagger.best_path(list({word for sentence in test for word in sentence.words}))
    decoders: dict[str, Callable[[], Tags]] = {
        "nltk": lambda: [nltk_tagger.best_path(sentence.words) for sentence in test],
        "ours": lambda: hmm.tag(test),
        "ours, a sentence a call": lambda: [hmm.tag([sentence])[0] for sentence in test],
    }

    gold = [tag for sentence in test for tag in sentence.tags or ()]
    results = {name: time_decoder(decode) for name, decode in decoders.items()}
    print(f"{'decoder':24} {'accuracy':>8} {'words/s':>9} {'× nltk':>7}")
    for name, (seconds, tags) in results.items():
        correct_count = sum(map(str.__eq__, gold, (tag for sentence in tags for tag in sentence)))
        ratio = results["nltk"][0] / seconds
        print(f"{name:24} {correct_count / len(gold):8.2%} {len(gold) / seconds:9,.0f} {ratio:7.1f}")


if __name__ == "__main__":
    run_command(main)
