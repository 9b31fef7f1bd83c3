"""Location of downloads and cached results."""

import os
from pathlib import Path


def get_cache_directory() -> Path:
    """Return the user's cache directory, all of whose content can be downloaded or computed again."""
    # platformdirs ignores this variable on Windows, and our messages advise it on every platform.
    if base_directory := os.environ.get("XDG_CACHE_HOME"):
        return Path(base_directory, "j2n-harness")

    from platformdirs import user_cache_path

    return user_cache_path("j2n-harness", appauthor=False)
