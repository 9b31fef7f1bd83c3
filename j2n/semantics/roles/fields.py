"""Streaming role labelling of plain or parsed text, with the results as output fields."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from conll2011.document import Layer
from conll2011.errors import InputError, UserError
from conll2011.support.tables import CellValue
from corenlp.server import Server, Settings
from j2n.semantics.detokenizer import detokenize
from j2n.semantics.roles.decoding import is_numbered
from j2n.semantics.roles.frames import Frames
from j2n.semantics.roles.labelling import Labeller, Proposition, label_roles
from j2n.semantics.roles.rephrase import rephrase_proposition
from j2n.semantics.roles.svm import SvmLabeller
from j2n.semantics.roles.syntax import Tree
from j2n.text.annotation import add_parses
from j2n.text.output import MarkedSentence
from j2n.text.recogniser import iter_batches
from j2n.text.sentences import LocatedSentence

FIELDS = ("sense", "meaning", "lexical_type", "arg0", "arg1", "arg2", "arg3", "arg4", "modifiers", "heads")


def find_roles(
    sentences: Iterable[LocatedSentence],
    method: str = "encoder",
    model: Path | None = None,
    *,
    clauses: bool = False,
    server_settings: Settings | None = None,
) -> Iterator[MarkedSentence]:
    """Yield each sentence with `FIELDS` for each noun predicate, and `clause` if `clauses` is set."""
    labeller = None
    for batch in _parse_batches(iter_batches(sentences), server_settings):
        trees = list(map(_build_tree, batch))
        # Load the model lazily, so that empty input returns immediately.
        labeller = labeller or load_labeller(method, model)
        for located, tree, propositions in zip(batch, trees, label_roles(labeller, trees), strict=True):
            marks = {
                token: _build_fields(tree, token, proposition, labeller.frames)
                for token, proposition in propositions.items()
            }
            for token, proposition in propositions.items() if clauses else ():
                marks[token]["clause"] = rephrase_proposition(tree, token, proposition, labeller.frames)
            yield MarkedSentence(located, marks)


def _parse_batches(
    batches: Iterable[list[LocatedSentence]], settings: Settings | None
) -> Iterator[list[LocatedSentence]]:
    """Parse the sentences that lack tags or dependencies. The JVM starts only if there are any."""
    with Server(settings) as server:
        for batch in batches:
            unparsed = [
                index
                for index, located in enumerate(batch)
                if not (located.sentence.has(Layer.POS) and located.sentence.has(Layer.DEPENDENCIES))
            ]
            parsed = add_parses(server, [batch[index].sentence for index in unparsed])
            for index, sentence in zip(unparsed, parsed, strict=True):
                batch[index] = replace(batch[index], sentence=sentence)
            yield batch


def load_labeller(method: str, directory: Path | None) -> Labeller:
    if method == "svm":
        return SvmLabeller.load(directory)
    from j2n.semantics.roles.combination import CombinedLabeller

    return CombinedLabeller.load(directory)


def _build_tree(located: LocatedSentence) -> Tree:
    try:
        return Tree(located.sentence)
    except UserError as error:
        raise InputError(f"sentence {located.index + 1} {error}", located.document) from None


def _build_fields(tree: Tree, token: int, proposition: Proposition, frames: Frames) -> dict[str, CellValue]:
    sense, arguments = proposition
    phrases = [
        (role, detokenize(tree.sentence.words[word] for word in tree.get_argument_tokens(head, token)))
        for head, role in arguments.items()
    ]
    modifiers = (f"{role.removeprefix('ARGM-')}={text}" for role, text in phrases if not is_numbered(role))
    return {
        **dict.fromkeys(FIELDS),
        "sense": sense,
        "meaning": frames.rolesets[sense].name if sense else None,
        "lexical_type": frames.get_lexical_type(tree.lemmas[token], sense),
        **{role.lower(): text for role, text in phrases if role.lower() in FIELDS},
        "modifiers": "; ".join(modifiers) or None,
        "heads": " ".join(f"{role}:{head}" for head, role in arguments.items()) or None,
    }
