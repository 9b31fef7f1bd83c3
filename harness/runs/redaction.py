"""Remove the directories of absolute paths from text that users share, such as notes and signatures."""

import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

# A path starts a word, so URLs, fractions and document ids such as bc/cctv/00 do not match.
_PATH_START = r"(?<![^\s\"'`(\[{<=,;:|@+])"
_ROOT = r"(?:/|[A-Za-z]:[\\/]+|\\\\)"
# The lookahead keeps the last component of a path that ends with a separator.
_DIRECTORY = r"(?:[^\s\\/\"'`,;|=]+[\\/]+(?=[^\s\\/\"'`]))"


class PathRedactor:
    """Shortens each absolute path to its last component."""

    def __init__(self, input_paths: Iterable[Path] = ()) -> None:
        # Known directories are matched literally, because they may contain spaces.
        directories = {Path.cwd(), *Path.cwd().parents}
        for path in input_paths:
            directories.update([path, *path.parents, path.resolve(), *path.resolve().parents])
        prefixes = [f"{directory}{os.sep}" for directory in directories if directory != directory.parent]
        known = "|".join(map(re.escape, sorted(prefixes, key=len, reverse=True))) or "(?!)"
        self._pattern = re.compile(rf"{_PATH_START}(?:(?:{known})(?=\S)|{_ROOT}{_DIRECTORY}){_DIRECTORY}*")

    def redact_text(self, text: str) -> str:
        return self._pattern.sub("", text)

    def redact_names(self, names: Iterable[str]) -> dict[str, str]:
        """Map each name to its redacted form, with a number appended where two forms would be equal."""
        redacted = {name: self.redact_text(name) for name in names}
        used = {name for name, short_name in redacted.items() if name == short_name}
        for name, short_name in redacted.items():
            if name == short_name:
                continue
            number = 1
            while redacted[name] in used:
                number += 1
                redacted[name] = f"{short_name} ({number})"
            used.add(redacted[name])
        return redacted

    def redact_json(self, value: Any) -> Any:
        """Return JSON data with every string and key redacted, and tuples converted to lists."""
        if isinstance(value, str):
            return self.redact_text(value)
        if isinstance(value, Mapping):
            keys = self.redact_names(map(str, value))
            return {keys[str(key)]: self.redact_json(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return [self.redact_json(item) for item in value]
        return value
