"""Join ES modules into one inline script, because a page that is one file cannot import them."""

import hashlib
import re
from base64 import b64encode
from typing import NamedTuple

from markupsafe import Markup

from harness.report.html.templating import read_asset

_IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w.]+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)


class Script(NamedTuple):
    source: Markup
    sha256: str
    """Base64 digest, by which the page's Content-Security-Policy allows this script alone."""


def bundle_script(entry_name: str) -> Script:
    """Return `templates/scripts/ENTRY_NAME` after the modules that it imports.

    The modules share one scope, so their top-level names must be distinct and imports cannot be renamed.
    """
    sources: dict[str, str] = {}

    def add_module(name: str) -> None:
        if name not in sources:
            source = str(read_asset(f"scripts/{name}"))
            for dependency in _IMPORT.findall(source):
                add_module(dependency)
            sources[name] = _EXPORT.sub("", _IMPORT.sub("", source))

    add_module(entry_name)
    bundle = "\n".join(sources.values())
    return Script(Markup(bundle), b64encode(hashlib.sha256(bundle.encode()).digest()).decode())
