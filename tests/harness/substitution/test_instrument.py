"""Check that link scores on substituted text reward correct links and nothing else."""

from dataclasses import replace

from conll2011.document import Document, Sentence, get_sentence_offsets
from conll2011.trees import read_tree

NOUNS = ("students", "nurses", "miners", "tenants", "sailors", "voters")
VERBS = ("arrived", "waited", "complained")
INTRODUCTION = "(S (NP (DT A) (JJ cold) (NN wind)) (VP (VBD shook) (NP (DT a) (JJ wooden) (NN gate))) (. .))"
PRONOUN_SENTENCE = "(S (NP (PRP They)) (VP (VBD wanted) (NP (JJ hot) (NN soup))) (. .))"


def parse_sentence(tree):
    parse, words = read_tree(tree)
    tags = tuple(leaf.split()[0] for leaf in tree.split("(") if ")" in leaf)
    return Sentence(words, tags, parse)


def create_document(name, tree, antecedent):
    """Return a document whose one chain links "They" with `antecedent`, a span within `tree`."""
    sentences = tuple(map(parse_sentence, (INTRODUCTION, tree, PRONOUN_SENTENCE)))
    _, offset, pronoun = get_sentence_offsets(sentences)[:3]
    chain = ((offset + antecedent[0], offset + antecedent[1]), (pronoun, pronoun))
    return Document(name, sentences, (chain,))


COREFERENT_DOCUMENTS = [
    create_document(f"{noun}-{verb}", f"(S (NP (DT The) (NNS {noun})) (VP (VBD {verb})) (. .))", (0, 1))
    for noun in NOUNS
    for verb in VERBS
]
NON_COREFERENT_DOCUMENTS = [
    create_document(
        f"{noun}-fed",
        f"(S (NP (NNP Ann) (CC and) (NNP Bob)) (VP (VBD fed) (NP (DT the) (NNS {noun}))) (. .))",
        (0, 2),
    )
    for noun in NOUNS
]
DOCUMENTS = COREFERENT_DOCUMENTS + NON_COREFERENT_DOCUMENTS


def get_target_row(comparison, arm):
    (row,) = [row for row in comparison.link_scoreboard.rows if (row.arm, row.link_class) == (arm, "target")]
    return row


def link_every_plural_phrase(sentences):
    tokens = [pair for sentence in sentences for pair in zip(sentence.words, sentence.tags, strict=True)]
    phrases = [(index - 1, index) for index, (_, tag) in enumerate(tokens) if tag == "NNS"]
    pronouns = [(index, index) for index, (word, _) in enumerate(tokens) if word == "They"]
    return [phrases + pronouns] if phrases else []


def test_placebo_gains_nothing(compare):
    comparison = compare(DOCUMENTS, ["linear", "placebo"], "agree", substitute=True)
    treatment, placebo = (get_target_row(comparison, arm) for arm in ("linear+agree", "placebo+agree"))
    # Without a gain from the real tagger, the placebo's result would not test the instrument.
    assert treatment.delta_f1 > 0
    assert treatment.p_adjusted < 0.05
    retag_counts = [len(comparison.get_arm(arm).retags) for arm in ("linear+agree", "placebo+agree")]
    assert retag_counts[0] == retag_counts[1]
    assert placebo.delta_f1 <= 0
    assert placebo.correct_links <= get_target_row(comparison, "baseline").correct_links


def test_linking_every_plural_phrase_loses_precision_at_non_coreferent_sites(compare):
    comparison = compare(DOCUMENTS, "identity", "agree", resolver=link_every_plural_phrase, substitute=True)
    coreferent_sites = tuple(site for site in comparison.substitutions if site.is_coreferent)
    assert (len(coreferent_sites), len(comparison.substitutions)) == (18, 24)

    row = get_target_row(comparison, "labels+agree")
    assert (row.recall, row.precision) == (100, 75)
    # The same response is perfect if only the coreferent sites are targets.
    row = get_target_row(replace(comparison, substitutions=coreferent_sites), "labels+agree")
    assert (row.recall, row.precision) == (100, 100)
