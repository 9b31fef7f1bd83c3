"""Locate a pretrained encoder's files, which are downloaded from huggingface.co once."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import huggingface_hub as hub
from huggingface_hub import constants

from conll2011.errors import UserError
from conll2011.support.status import logger

WEIGHTS_FILE_NAME = "model.safetensors"
CONFIG_FILE_NAME = "config.json"

_TOKENIZER_FILE_SETS = (["tokenizer.json"], ["vocab.txt"], ["vocab.json", "merges.txt"])
"""transformers builds a tokenizer from any one of these."""
_DOWNLOAD_PATTERNS = [
    CONFIG_FILE_NAME,
    WEIGHTS_FILE_NAME,
    "tokenizer.json",
    "tokenizer_config.json",
    "vocab.*",
    "merges.txt",
]
_CONNECTION_TIMEOUT_SECONDS = 10


def get_encoder_directory(name: str, revision: str | None = None) -> Path:
    """Return `name` if it is a directory, or else that model's directory in the Hugging Face cache.

    A cached model needs no network access.
    """
    if Path(name).is_dir():
        return Path(name)
    # The cache's documented layout. Looking there first avoids the import of the hub's HTTP client.
    directory = Path(
        constants.HF_HUB_CACHE, f"models--{name.replace('/', '--')}", "snapshots", revision or ""
    )
    if _is_complete(directory):
        return directory
    options: dict[str, Any] = {
        "revision": revision,
        "allow_patterns": _DOWNLOAD_PATTERNS,
        "ignore_patterns": "*/*",
    }
    with suppress(OSError, ValueError):
        directory = Path(hub.snapshot_download(name, local_files_only=True, **options))
        if _is_complete(directory):
            return directory
    try:
        # One request first, since without a network the download retries for half a minute.
        url = hub.hf_hub_url(name, CONFIG_FILE_NAME, revision=revision)
        hub.get_hf_file_metadata(url, timeout=_CONNECTION_TIMEOUT_SECONDS)
        logger.info(f"downloading the encoder {name} from huggingface.co, which happens once")
        directory = Path(hub.snapshot_download(name, **options))
    except Exception as error:
        # The hub propagates the errors of its HTTP client, and that client varies by release.
        cause = str(error).partition("\n")[0] or type(error).__name__
        raise UserError(
            f"the encoder {name} is not in the Hugging Face cache and could not be downloaded; check the "
            "name and run this once with a network connection, or set HF_HOME to a cache that contains it "
            f"({cause})"
        ) from error
    if not _is_complete(directory):
        raise UserError(
            f"the encoder {name} lacks a required file; expected {CONFIG_FILE_NAME}, {WEIGHTS_FILE_NAME}, "
            "and tokenizer.json, vocab.txt or vocab.json with merges.txt"
        )
    return directory


def _is_complete(directory: Path) -> bool:
    """Return False after an interrupted download, or for a model in an unsupported format."""
    return any(
        all((directory / name).is_file() for name in (CONFIG_FILE_NAME, WEIGHTS_FILE_NAME, *tokenizer_files))
        for tokenizer_files in _TOKENIZER_FILE_SETS
    )
