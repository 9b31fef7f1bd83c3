"""`python -m corenlp install`."""

import argparse
import os
from collections.abc import Sequence

from corenlp import install
from corenlp.jars import COMPILER, ENGLISH_MODELS


def main(argv: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(
        prog="python -m corenlp install",
        description="Download every jar that a run may need (935 MB) and print their directory. "
        "A copy of that directory serves as CORENLP_HOME on a machine without a network.",
    )
    parser.parse_args(argv)
    os.environ.pop("CORENLP_HOME", None)  # The directory must be complete without it.
    install.get_classpath([ENGLISH_MODELS, COMPILER])
    print(install.get_jar_directory())
