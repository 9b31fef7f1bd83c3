"""Rebuild results/coreference: the scores, link scores and signature of each published comparison."""

import argparse
import gc
import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from pathlib import Path

import pandas as pd

from conll2011.corpus import Corpus, read_corpus
from conll2011.document import Document, Sentence, get_sentence_offsets
from conll2011.support.cli import run_command
from conll2011.support.output import OutputFile, write_output_directory
from conll2011.support.seed import DEFAULT_SEED
from conll2011.support.status import print_status
from corenlp.properties import LEARNED_RESOLVERS
from corenlp.server import Server
from harness import (
    ArmSpec,
    Comparison,
    CorpusSpec,
    ExecutionOptions,
    ExperimentSpec,
    ScoringOptions,
    compare_taggers,
    run_experiment,
)
from harness.corpora.natural import load_natural_passages
from harness.corpora.packaged import load_challenge
from harness.substitution.sites import SiteFinder
from j2n import challenge
from j2n.registry import TaggerSpec
from j2n.tagger import Hit

OUTPUT_DIRECTORY = Path(__file__).resolve().parent.parent / "results" / "coreference"
SEED_COUNT = 5
EXCERPT_DISTANCES = range(-2, 4)
"""Two sentences before a site and three after it."""

Experiment = Callable[..., Comparison]
"""Takes the keyword `server`."""


class LabelTagger:
    """A tagger that returns a data set's own labels, to show what a perfect tagger would gain."""

    def __init__(self, labelled: Sequence[tuple[Document, Sequence[Hit]]]) -> None:
        self._hits = {tuple(s.words for s in document.sentences): hits for document, hits in labelled}

    def __call__(self, sentences: Sequence[Sentence]) -> Sequence[Hit]:
        return self._hits[tuple(sentence.words for sentence in sentences)]


def iter_unchanged_experiments(gum: Path, ewt: Path) -> Iterator[tuple[str, Experiment]]:
    """Yield the comparisons on GUM as it is, and on the challenge set."""
    specs = ["linear", "placebo", "bert", f"hmm={ewt}", "jj2nn", "screen", "identity"]
    taggers: dict[str, TaggerSpec] = {spec.partition("=")[0]: spec for spec in specs}
    corpus = read_corpus([gum])
    yield "gum-given", partial(compare_taggers, corpus, taggers | {"gold": "gold"}, trees="given")
    for trees in ("flat", "parse"):
        yield (
            f"gum-{trees}",
            partial(compare_taggers, corpus, ["linear", "placebo", "jj2nn", "gold"], trees=trees),
        )
    # The challenge set has labels of its own, but not the dependencies that the tagger gold needs.
    labels = LabelTagger([*challenge.load("dev"), *challenge.load("test")])
    yield "challenge-test", partial(compare_taggers, load_challenge(["test"]), taggers | {"labels": labels})


def iter_substitution_experiments(corpora: Mapping[str, Path]) -> Iterator[tuple[str, Experiment]]:
    for name, path in corpora.items():
        corpus, prefix = read_corpus([path]), f"substitution-{name}"
        yield f"{prefix}-dcoref", partial(compare_taggers, corpus, substitute=True, drop_singletons=True)
        for seed in range(DEFAULT_SEED + 1, DEFAULT_SEED + SEED_COUNT):
            yield f"{prefix}-seed-{seed}", partial(compare_rewrites, corpus, "dcoref", seed)
        # These resolvers take up to minutes for a document, so they get excerpts.
        excerpts = replace(corpus, documents=tuple(iter_excerpts(corpus.documents)))
        for resolver in LEARNED_RESOLVERS:
            yield f"{prefix}-{resolver}", partial(compare_rewrites, excerpts, resolver, DEFAULT_SEED)


def iter_excerpts(documents: Sequence[Document]) -> Iterator[Document]:
    """Yield the sentences around the sites in chains. The excerpts of a document are its parts."""
    for document in documents:
        sites = (site for referent in SiteFinder(document).find_coreferent() for site in referent.sites)
        selected = {site.sentence + distance for site in sites for distance in EXCERPT_DISTANCES}
        offsets = get_sentence_offsets(document.sentences)
        runs = groupby(range(len(document.sentences)), key=selected.__contains__)
        for part, indices in enumerate(list(run) for is_selected, run in runs if is_selected):
            start, end = offsets[indices[0]], offsets[indices[-1] + 1]
            chains = (
                tuple((first - start, last - start) for first, last in chain if start <= first and last < end)
                for chain in document.chains
            )
            sentences = tuple(document.sentences[index] for index in indices)
            yield replace(document, sentences=sentences, chains=tuple(filter(None, chains)), part=part)


def compare_rewrites(corpus: Corpus, resolver: str, seed: int, server: Server) -> Comparison:
    """Run a substitution with the arms linear+nn and linear+agree, and without the controls."""
    arms = [ArmSpec("baseline", resolver=resolver)]
    for rewrite in ("nn", "agree"):
        arms.append(ArmSpec(f"linear+{rewrite}", tagger="linear", rewrite=rewrite, resolver=resolver))
    scoring = ScoringOptions(drop_singletons=True, seed=seed)
    spec = ExperimentSpec(arms, CorpusSpec(in_memory=corpus), scoring, substitute=True)
    return run_experiment(spec, ExecutionOptions(server=server))


def compare_natural_passages(books: Path, split: str, server: Server) -> Comparison:
    passages = load_natural_passages(books, [split])
    labels = LabelTagger([(passage.document, [passage.hit]) for passage in passages])
    documents = [passage.document for passage in passages]
    comparison = compare_taggers(documents, {"linear": "linear", "labels": labels}, server=server)
    return replace(
        comparison, targets=[{passage.target: (str(passage.hit.reading),)} for passage in passages]
    )


def serialize_results(name: str, comparison: Comparison) -> dict[str, str]:
    links = comparison.links
    files = {"signature.json": json.dumps(comparison.signature, indent=2) + "\n"}
    if name.startswith("natural"):
        # Only the targets' chains are labelled, so no other score has a meaning.
        return files | {"links.csv": format_csv(links[links["class"].str.startswith("target")])}
    return files | {
        "scores.csv": comparison.render("csv"),
        "links.csv": format_csv(links),
        "verdicts.csv": format_csv(comparison.verdicts),
    }


def format_csv(table: pd.DataFrame) -> str:
    return table.to_csv(index=False, float_format="%.4f", lineterminator="\n")


def main(argv: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(prog="tox -e results --", description=__doc__)
    parser.add_argument("gum", type=Path, metavar="GUM", help="a clone of the GUM repository")
    parser.add_argument("ewt", type=Path, metavar="EWT", help="UD English EWT, on which the HMM is trained")
    parser.add_argument("litbank", type=Path, metavar="LITBANK", help="LitBank's coref/conll directory")
    parser.add_argument("books", type=Path, metavar="BOOKS", help="the books of the natural passages")
    parser.add_argument(
        "--only", default="", metavar="TEXT", help="rebuild the comparisons whose names have TEXT"
    )
    arguments = parser.parse_args(argv)

    experiments: list[tuple[str, Experiment]] = [
        *iter_substitution_experiments({"gum": arguments.gum, "litbank": arguments.litbank}),
        *(
            (f"natural-{split}", partial(compare_natural_passages, arguments.books, split))
            for split in ("dev", "test")
        ),
        *iter_unchanged_experiments(arguments.gum, arguments.ewt),
    ]
    inputs = [arguments.gum, arguments.ewt, arguments.litbank, arguments.books]
    for name, run in experiments:
        if arguments.only in name:
            print_status(f"== {name}")
            with Server() as server:
                texts = serialize_results(name, run(server=server))
            files = {file: OutputFile([text.encode()], private=False) for file, text in texts.items()}
            write_output_directory(OUTPUT_DIRECTORY / name, files, inputs=inputs, kind="results")


if __name__ == "__main__":
    gc.set_threshold(1_000_000)  # As in harness.compare.
    run_command(main)
