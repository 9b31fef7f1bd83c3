"""Write resolved documents through the corpus writers of `conll2011`."""

import json
from dataclasses import replace

from conll2011.corpus.conversion import serialize_documents
from conll2011.document import Document, Sentence, get_sentence_offsets
from conll2011.formats import conll, conllu
from conll2011.formats.conllu.rows import build_rows, update_misc
from conll2011.formats.table import escape_cell
from conll2011.heads import find_head
from conll2011.mentions import create_mention
from harness.experiment.resolving.results import ResolvedCorpus, ResolvedDocument
from j2n.text.sentences import LocatedSentence


def render_jsonlines(corpus: ResolvedCorpus) -> tuple[str, list[str]]:
    return "".join(json.dumps(_build_record(resolved)) + "\n" for resolved in corpus.documents), []


def render_conll(corpus: ResolvedCorpus) -> tuple[str, list[str]]:
    documents = [resolved.document for resolved in corpus.documents]
    return serialize_documents(documents, "conll"), conll.describe_limits(documents)


def render_conllu(corpus: ResolvedCorpus) -> tuple[str, list[str]]:
    # CoNLL-U has no valid notation for a document without sentences.
    documents = [_build_conllu_document(resolved) for resolved in corpus.documents if resolved.sentences]
    return serialize_documents(documents, "conllu"), conllu.describe_limits(documents)


def _build_record(resolved: ResolvedDocument) -> dict[str, object]:
    # The offsets are flat lists, so that no scorer mistakes them for a second set of clusters.
    return {
        **json.loads(serialize_documents([resolved.document], "jsonlines")),
        "text": resolved.text,
        "token_offsets": resolved.token_offsets,
        "mention_offsets": [
            {"cluster": index, **mention._asdict()}
            for index, chain in enumerate(resolved.mentions)
            for mention in chain
        ],
    }


def _build_conllu_document(resolved: ResolvedDocument) -> Document:
    """Return the document with a head for each mention, and the input's own rows where it is CoNLL-U."""
    document = resolved.document
    offsets = get_sentence_offsets(document.sentences)
    chains = tuple(
        tuple(create_mention([span], head=find_head(document, span, offsets)) for span in chain)
        for chain in document.chains
    )
    sentences = tuple(
        located.sentence if located.sentence.conllu_lines else _add_spacing(sentence, located)
        for sentence, located in zip(document.sentences, resolved.source.located_sentences, strict=True)
    )
    return replace(document, sentences=sentences, chains=chains, declares_heads=True)


def _add_spacing(sentence: Sentence, located: LocatedSentence) -> Sentence:
    """Return `sentence` with source rows that record its spacing, in `# text` and `SpaceAfter`."""
    rows = build_rows(sentence)
    for token in located.joined:
        update_misc(rows[token], {"SpaceAfter": "No"})
    text = "".join(escape_cell(word) + space for word, space in located.get_spaced_words())
    return replace(sentence, conllu_lines=(f"# text = {text}", *map("\t".join, rows)))
