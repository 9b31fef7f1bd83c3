"""The commands and Python calls that `benchmarks.interfaces` times.

Each runs in a directory with `key.conll`, `response.conll`, `treebank.conllu` and `text.txt`, after the ones
before it, and with an empty result cache.
"""

SENTENCE = "The wealthy drive fast cars, and the army's neglect of the poor angers everyone."

COMMANDS = (
    "harness.compare key.conll --rewrite nn --cache compare-cache --out run",
    "harness.render run --out rendered",
    "harness.cache --cache compare-cache",
    "harness.resolve text.txt --cache resolve-cache",
    "harness.score key.conll response.conll",
    "harness.score key.conll response.conll --out scored",
    "conll2011 check key.conll",
    "conll2011 convert key.conll --out key.jsonl",
    "corenlp annotate text.txt",
    "j2n tag text.txt",
    "j2n tag treebank.conllu",
    "j2n explain text.txt",
    "j2n roles text.txt --rephrase",
    "j2n roles treebank.conllu --method svm",
    "j2n evaluate treebank.conllu",
    "j2n study context treebank.conllu --out studies",
    "j2n study pos treebank.conllu --out studies",
    "j2n study chunk treebank.conllu --out studies",
    "j2n study ngram treebank.conllu --out studies",
    "j2n train reading treebank.conllu --out reading-model",
    "j2n train linear treebank.conllu --out linear-model",
)

SENTENCE_COMMANDS = (
    "j2n tag sentence.txt",
    "j2n explain sentence.txt",
    "j2n choose 'tall|high' status",
    "j2n choose 'tall|high' 'She was a ___ woman.'",
    "j2n roles sentence.txt",
    "harness.resolve sentence.txt --cache sentence-cache",
)

PYTHON_PRELUDE = (
    "import harness, j2n; from conll2011.corpus import read_corpus; "
    "text = open('text.txt', encoding='utf-8').read()"
)
_READ_CHAINS = (
    "key, response = ([d.chains for d in read_corpus([f'{n}.conll']).documents] for n in ('key', 'response'))"
)
_UNCACHED = "execution=harness.ExecutionOptions(cache=False)"

PYTHON_CALLS = {
    "compare_taggers": "harness.compare_taggers('key.conll', 'linear', 'nn', cache=False).scores",
    "run_experiment": f"harness.run_experiment('run/experiment.toml', {_UNCACHED}).scores",
    "Comparison.load, .errors": "harness.Comparison.load('run').errors",
    "resolve_text": f"harness.resolve_text(text, {_UNCACHED})",
    "resolve_files": f"harness.resolve_files(['key.conll'], {_UNCACHED})",
    "score_files": "import harness.score as s; s.score_files('key.conll', ['response.conll']).scoreboard",
    "score_clusters": f"{_READ_CHAINS}; harness.score_clusters(key, response).scores",
    "read_corpus": "read_corpus(['treebank.conllu'])",
    "metrics.count": f"from conll2011 import metrics; {_READ_CHAINS}; [*map(metrics.count, key, response)]",
    "find_nominal_adjectives": "j2n.find_nominal_adjectives(text)",
    "semantics.describe": (
        "from j2n import gold, semantics; "
        "sentences = [s for d in read_corpus(['treebank.conllu']).documents for s in d.sentences]; "
        "semantics.describe([(s, token) for s in sentences for token in gold.nominal_adjectives(s)])"
    ),
}
