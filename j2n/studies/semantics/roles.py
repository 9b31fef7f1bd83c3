"""Label the arguments of noun predicates, on gold and on predicted parses, by the head word of each."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from pathlib import Path

from conll2011.errors import UserError
from corenlp.server import Server
from j2n.semantics.roles.labelling import Labeller, Proposition, label_roles
from j2n.semantics.roles.syntax import Tree
from j2n.studies.measures import Measure, build_prf_measures, count_matches
from j2n.studies.semantics import score_table
from j2n.studies.tables import StudyReport
from j2n.text.annotation import add_parses
from j2n.training.semantics.propbank import Example
from j2n.training.semantics.role_svm import fit_svm

Predictions = Sequence[dict[int, Proposition]]
ItemLister = Callable[[dict[int, Proposition]], Iterable[Hashable]]


def run_roles_study(
    train: Sequence[Example], test: Sequence[Example], split: str, model_directory: Path | None, seed: int
) -> StudyReport:
    """Score the labellers on `test`, which is the corpus split named `split`."""
    trees, predicates = [example.tree for example in test], [list(example.nouns) for example in test]
    if not any(predicates):
        raise UserError(f"the {split} split has no noun predicates")

    from j2n.semantics.roles.combination import CombinedLabeller

    combined = CombinedLabeller.load(model_directory)
    svm = combined.svm
    labellers: dict[str, Labeller] = {
        "two SVMs": fit_svm(train, svm.frames, seed, lexical_type=False),
        "two SVMs + lexical type (the report)": svm,
        "ours": combined,
    }
    by_rule = [{token: label_by_rule(example.tree, token) for token in example.nouns} for example in test]
    by_frequency = [
        {
            token: Proposition(next(iter(svm.frames.senses.get(example.tree.lemmas[token], ())), None), {})
            for token in example.nouns
        }
        for example in test
    ]
    with Server() as server:
        parsed_trees = list(map(Tree, add_parses(server, [tree.sentence for tree in trees])))
    with_predicates, parsed_with_predicates = _label_both_parses(labellers, trees, parsed_trees, predicates)
    predicted, parsed = _label_both_parses(labellers, trees, parsed_trees, None)

    def build_f1(name: str, arms: Mapping[str, Predictions], list_items: ItemLister) -> Measure:
        _, _, f1 = build_measures(name + " {}", test, arms, list_items)
        return f1

    sense_arms = {"most frequent sense": by_frequency, **with_predicates}
    measures = [
        *build_measures(
            "given predicates: argument {}", test, {"rules": by_rule, **with_predicates}, list_arguments
        ),
        build_f1("given predicates: sense", sense_arms, list_sense_labels),
        build_f1("predicted predicates: predicate", predicted, dict.keys),
        build_f1("predicted predicates: sense", predicted, list_sense_labels),
        *build_measures("predicted predicates: argument {}", test, predicted, list_arguments),
        build_f1("predicted parses, given predicates: argument", parsed_with_predicates, list_arguments),
        build_f1("predicted parses and predicates: argument", parsed, list_arguments),
    ]
    note = f"{sum(map(len, predicates)):,} noun predicates of the {split} split. Senses are never given."
    title = "The arguments of noun predicates"
    return score_table.build_report("roles", title, measures, note, unit="documents", seed=seed)


def _label_both_parses(
    labellers: Mapping[str, Labeller],
    gold_trees: Sequence[Tree],
    parsed_trees: Sequence[Tree],
    predicates: Sequence[Sequence[int]] | None,
) -> tuple[dict[str, Predictions], dict[str, Predictions]]:
    """Label both parses of each sentence in one batch, in which the encoder reads a sentence once."""
    trees, count = [*gold_trees, *parsed_trees], len(gold_trees)
    tokens = None if predicates is None else [*predicates, *predicates]
    results = {arm: label_roles(labeller, trees, tokens) for arm, labeller in labellers.items()}
    return (
        {arm: rows[:count] for arm, rows in results.items()},
        {arm: rows[count:] for arm, rows in results.items()},
    )


def label_by_rule(tree: Tree, token: int) -> Proposition:
    """Label each dependent by its relation, except that a by-phrase is ARG0."""
    roles = {"nmod:poss": "ARG0", "nmod": "ARG1", "compound": "ARG1", "amod": "ARGM-ADJ"}
    arguments = {
        child: "ARG0" if tree.get_marker(child) == "by" else roles[tree.relations[child]]
        for child in tree.get_dependents(token, *roles)
    }
    return Proposition(None, arguments)


def list_arguments(propositions: dict[int, Proposition]) -> Iterable[Hashable]:
    return [
        (token, *argument)
        for token, proposition in propositions.items()
        for argument in proposition.arguments.items()
    ]


def list_sense_labels(propositions: dict[int, Proposition]) -> Iterable[Hashable]:
    return [(token, proposition.sense) for token, proposition in propositions.items()]


def build_measures(
    name: str,
    gold: Sequence[Example],
    arms: Mapping[str, Predictions],
    list_items: ItemLister,
) -> list[Measure]:
    """Build precision, recall and F1 over the items that `list_items` extracts from each sentence."""
    documents, gold_items = (
        [example.document for example in gold],
        [set(list_items(example.nouns)) for example in gold],
    )
    counts = {
        arm: score_table.sum_by_unit(
            documents,
            count_matches(gold_items, (set(list_items(propositions)) for propositions in predictions)),
        )
        for arm, predictions in arms.items()
    }
    return build_prf_measures(name, counts)
