"""Download of a jar from the user's Maven repositories, verified by its SHA-256 sum."""

import configparser
import hashlib
from pathlib import Path

import requests
from jgo.config import GlobalSettings, get_settings_path
from jgo.maven import MavenContext
from requests.adapters import HTTPAdapter, Retry

from conll2011.errors import UserError
from conll2011.support.progress import track_progress
from corenlp.jars import Jar

_TIMEOUT_SECONDS = 120
_CHUNK_BYTES = 2**16
# jgo's own downloader retries only status 429, and reports every other status as "not found".
_RETRY = Retry(total=3, backoff_factor=1, status_forcelist=(429, 500, 502, 503, 504), raise_on_status=False)


def list_repositories() -> dict[str, str]:
    """Return repository URLs by name: those in the user's jgo configuration, then jgo's default."""
    try:
        repositories: dict[str, str] = dict(GlobalSettings.load().repositories)
    except configparser.Error as error:
        raise UserError(f"cannot read the repositories in {get_settings_path()}: {error}") from error
    for name, url in MavenContext().remote_repos.items():
        repositories.setdefault(name, url)
    return repositories


def download_jar(jar: Jar, target: Path) -> None:
    """Write `jar` to `target` from the first repository that serves it intact."""
    failures = []
    with requests.Session() as session:
        for scheme in ("http://", "https://"):
            session.mount(scheme, HTTPAdapter(max_retries=_RETRY))
        for name, url in list_repositories().items():
            try:
                digest = _download_file(session, f"{url.rstrip('/')}/{jar.repository_path}", jar, target)
            except requests.RequestException as error:
                failures.append(f"repository {name}: {_describe_failure(error)}")
                continue
            if digest == jar.sha256:
                return
            failures.append(f"repository {name}: wrong SHA-256 sum, expected {jar.sha256}, got {digest}")
    raise UserError(
        f"could not download {jar.coordinates} ({'; '.join(failures)}). Retry, or list a mirror under "
        f"[repositories] in {get_settings_path()}. Without a network, run `python -m corenlp install` on "
        "another machine and set CORENLP_HOME to a copy of the directory that it prints"
    )


def _download_file(session: requests.Session, url: str, jar: Jar, target: Path) -> str:
    """Write the response body to `target`, and return its SHA-256 sum."""
    digest = hashlib.sha256()
    with session.get(url, stream=True, timeout=_TIMEOUT_SECONDS) as response:
        response.raise_for_status()
        label = f"Downloading {jar.name} ({jar.size / 1e6:.1f} MB)"
        with track_progress(label, jar.size) as advance, target.open("wb") as file:
            for chunk in response.iter_content(_CHUNK_BYTES):
                file.write(chunk)
                digest.update(chunk)
                advance(len(chunk))
    return digest.hexdigest()


def _describe_failure(error: requests.RequestException) -> str:
    if isinstance(error, requests.HTTPError):
        # The error's own message has the URL, which may include a mirror's password.
        return f"HTTP {error.response.status_code} {error.response.reason}"
    return str(error)
