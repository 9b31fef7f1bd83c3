"""The warning for hits that are not adjectives, which a rewrite would turn into nouns."""

from collections import Counter
from collections.abc import Mapping, Sequence

from conll2011.document import Sentence
from conll2011.support.tables import format_count
from j2n.tagger import Hit, Tagger
from j2n.taggers.plugin import PluginTagger


def get_non_adjective_warnings(
    tagger: Tagger, texts: Mapping[str, Sequence[Sentence]], hits: Mapping[str, Sequence[Hit]]
) -> list[str]:
    """Return a warning if a plugin's hits include words that are not tagged as adjectives.

    Both mappings are keyed by document id. Built-in taggers get no warning, since they select mistagged
    adjectives by design.
    """
    if not isinstance(tagger, PluginTagger):
        return []
    tag_counts: Counter[str] = Counter()
    example = ""
    for document_id, document_hits in hits.items():
        for hit in document_hits:
            sentence = texts[document_id][hit.sentence]
            if sentence.tags and not sentence.tags[hit.token].startswith("JJ"):
                tag_counts[sentence.tags[hit.token]] += 1
                example = example or f"{document_id}, sentence {hit.sentence}, token {hit.token}"
    if not tag_counts:
        return []
    counts = ", ".join(f"{count} {tag}" for tag, count in tag_counts.most_common())
    return [
        f"the tagger {tagger.name} returned {format_count(tag_counts.total(), 'word')} not tagged as an "
        f"adjective ({counts}; the first is in {example}), and the rewrite treats each as a nominal adjective"
    ]
