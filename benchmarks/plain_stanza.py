"""The usual way to run dcoref with stanza: annotate every document from scratch, once for each tagging.

It attaches to our server only because the stock one listens on every interface.
"""

import argparse
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from corenlp import steps
from corenlp.server import Server


def main() -> None:
    import stanza.server

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("directory", type=Path, help="a text file for each document")
    parser.add_argument("--tokenized", action="store_true", help="one sentence a line, split at spaces")
    parser.add_argument("--passes", type=int, default=1)
    arguments = parser.parse_args()

    parsing = steps.create_parsing_step("sr")
    properties = {
        "annotators": "tokenize,pos,lemma,ner,parse,dcoref",
        # The same models as ours. With its defaults, entity recognition would take several times as long.
        "parse.model": parsing.properties["parse.model"],
        "ner.applyFineGrained": "false",
        "ner.useSUTime": "false",
        "timeout": "600000",
    }
    if arguments.tokenized:
        properties |= {"tokenize.whitespace": "true", "ssplit.eolonly": "true"}
    else:
        properties |= {"ssplit.newlineIsSentenceBreak": "two"}
    texts = [path.read_text(encoding="utf-8") for path in sorted(arguments.directory.iterdir())]
    with Server() as server:
        start = stanza.server.StartServer.DONT_START
        client = stanza.server.CoreNLPClient(start, server.start(parsing.jars).endpoint, timeout=600_000)
        with ThreadPoolExecutor(server.get_concurrency()) as executor:
            list(executor.map(partial(client.annotate, properties=properties), texts * arguments.passes))


if __name__ == "__main__":
    main()
