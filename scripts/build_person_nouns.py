"""Rebuild the list of plural nouns that `--substitute` treats as groups of people."""

import argparse
import textwrap
from collections.abc import Sequence
from pathlib import Path

from lemminflect import getInflection

from conll2011.support.cli import run_command
from conll2011.support.output import open_output
from harness.substitution.strata import PERSON_NOUNS_PATH
from j2n.corpora.wordnet import WordNet

_PERSON_TOPIC = "18"
_OFFENSIVE_USAGES = {"ethnic_slur", "disparagement", "obscenity"}
# WordNet files these outside noun.person, or has an entry for the plural itself.
_EXTRA_NOUNS = {
    "people",
    "persons",
    "individuals",
    "folks",
    "humans",
    "men",
    "businessmen",
    "followers",
    "leaders",
}


def is_common_person_noun(wordnet: WordNet, key: str) -> bool:
    synset = wordnet.synsets[key]
    is_name = any(symbol == "@i" for symbol, _ in synset.pointers)
    usages = {wordnet.synsets[target].words[0] for symbol, target in synset.pointers if symbol == ";u"}
    return synset.topic == _PERSON_TOPIC and not is_name and not usages & _OFFENSIVE_USAGES


def list_person_nouns(wordnet: WordNet) -> list[str]:
    """Return the plural of each noun whose commonest sense is a person."""
    plurals = {
        plural
        for word, senses in wordnet.senses.items()
        if word.isalpha()
        and len(word) > 2
        and "n" in senses
        and is_common_person_noun(wordnet, senses["n"][0])
        for plural in getInflection(word, "NNS")[:1]
    }
    # A form with an entry of its own, such as "spirits", need not be that plural.
    return sorted({word for word in plurals if word.isalpha() and word not in wordnet.senses} | _EXTRA_NOUNS)


def main(argv: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "wordnet", type=Path, metavar="WORDNET", help="the directory of WordNet 3.0's database"
    )
    wordnet = WordNet(directory := parser.parse_args(argv).wordnet)
    notice = f"Derived from WordNet 3.0 by scripts/build_person_nouns.py. {wordnet.licence}"
    with open_output(PERSON_NOUNS_PATH, inputs=[directory], private=False) as file:
        print(textwrap.fill(notice, 110, initial_indent="# ", subsequent_indent="# "), file=file)
        print(textwrap.fill(" ".join(list_person_nouns(wordnet)), 110), file=file)


if __name__ == "__main__":
    run_command(main)
