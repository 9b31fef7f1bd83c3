"""Location of CoreNLP's jars: in CORENLP_HOME, in the cache directory, or downloaded on first use."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from conll2011.errors import UserError
from conll2011.support.directories import get_cache_directory
from conll2011.support.staging import create_staging_directory
from corenlp.jars import CORENLP, ENGLISH_MODELS, LIBRARIES, MODELS, VERSION, Jar

# Stanford's site names the English models without a version.
_ALTERNATIVE_NAMES = {ENGLISH_MODELS: "stanford-corenlp-models-english.jar"}


def get_jar_directory() -> Path:
    return get_cache_directory() / "jars"


def list_home_jars() -> list[Path]:
    """Return the jars in CORENLP_HOME, or none if that variable is unset."""
    if not (setting := os.environ.get("CORENLP_HOME")):
        return []
    directory = Path(setting).expanduser().absolute()
    if not (directory / CORENLP.name).is_file():
        raise UserError(
            f"CORENLP_HOME is {directory}, which does not contain {CORENLP.name}. "
            f"Set it to a CoreNLP {VERSION} directory, or unset it to download that version"
        )
    return sorted(directory.glob("*.jar"))


def get_classpath(extra_jars: Iterable[Jar] = ()) -> list[Path]:
    """Return CoreNLP's class path with `extra_jars` and any installed models, downloading missing jars."""
    home_jars = list_home_jars()
    # The official distribution has the libraries under other names.
    required = [CORENLP, *(() if home_jars else LIBRARIES), MODELS, *extra_jars]
    paths = [*map(install_jar, required), find_jar(ENGLISH_MODELS), *home_jars]
    return list(dict.fromkeys(path for path in paths if path))


def find_jar(jar: Jar) -> Path | None:
    """Return the path of `jar`, or None if it is not installed."""
    for path in list_home_jars():
        if path.name in (jar.name, _ALTERNATIVE_NAMES.get(jar)):
            return path
    cached = get_jar_directory() / jar.name
    # The sum was verified before the file got this name; the size detects a truncated copy of the cache.
    return cached if cached.is_file() and cached.stat().st_size == jar.size else None


def install_jar(jar: Jar) -> Path:
    """Return the path of `jar`, downloading it if it is not installed."""
    if path := find_jar(jar):
        return path
    from corenlp.download import download_jar  # Imports requests and jgo.

    with stage_in_cache(get_jar_directory()) as staging_directory:
        if not (path := find_jar(jar)):  # Another process may have downloaded it while holding the lock.
            download_jar(jar, staging_directory / jar.name)
            path = (staging_directory / jar.name).replace(get_jar_directory() / jar.name)
    return path


@contextmanager
def stage_in_cache(directory: Path) -> Iterator[Path]:
    """Yield a locked staging directory inside `directory`, and say how to relocate an unwritable cache."""
    try:
        with create_staging_directory(directory) as staging_directory:
            yield staging_directory
    except (OSError, UserError) as error:
        cause = error.__cause__ if isinstance(error, UserError) else error
        if not isinstance(cause, OSError):
            raise
        raise UserError(
            f"cannot write to {directory}: {cause.strerror or cause}. Free disk space, grant write "
            "permission, or set XDG_CACHE_HOME to another directory"
        ) from error
