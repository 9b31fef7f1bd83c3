"""MUC, B³ and CEAF-e of two CoNLL files with scorch as a library: its reader and its metric functions.

Usage: python scorch_peer.py KEY RESPONSE. scorch's own command gives other numbers than the official ones,
so this weights each document's ratios by their denominators. It imports nothing of ours.
"""

import sys
from collections.abc import Callable, Hashable, Iterator
from pathlib import Path

from scorch import conll, scores

Chains = list[set[Hashable]]


def read_chains(path: str) -> Iterator[tuple[str, Chains]]:
    with Path(path).open(encoding="utf-8") as file:
        for name, entities in conll.parse_file(line.strip() for line in file):
            yield name, [set(mentions) for mentions in entities.values()]


def main(key_path: str, response_path: str) -> None:
    metrics: dict[str, tuple[Callable[[Chains, Chains], tuple[float, ...]], Callable[[Chains], int]]] = {
        "muc": (scores.muc, lambda chains: sum(len(chain) - 1 for chain in chains)),
        "bcub": (scores.b_cubed, lambda chains: sum(map(len, chains))),
        "ceafe": (scores.ceaf_e, len),
    }
    keys, responses = dict(read_chains(key_path)), dict(read_chains(response_path))
    # scorch's CEAF raises an error where no mention is shared, and every score is 0 there.
    scorable = [
        (key, responses[name])
        for name, key in keys.items()
        if not set().union(*key).isdisjoint(set().union(*responses[name]))
    ]
    print("metric,recall_num,recall_den,precision_num,precision_den")
    for metric, (function, size) in metrics.items():
        recalled = correct = 0.0
        for key, response in scorable:
            recall, precision, _ = function(key, response)
            recalled += recall * size(key)
            correct += precision * size(response)
        print(
            metric,
            recalled,
            sum(map(size, keys.values())),
            correct,
            sum(map(size, responses.values())),
            sep=",",
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
