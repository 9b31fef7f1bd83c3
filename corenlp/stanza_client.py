"""stanza's CoreNLP client and protobuf types, without the rest of stanza."""

import os
import sys
from importlib import import_module
from importlib.util import find_spec, module_from_spec
from typing import Any


def _defer_package_import() -> None:
    """Defer `stanza/__init__.py` until one of its attributes is accessed.

    It imports torch and the neural pipeline, which take longer than a small comparison does. The
    client needs neither, and `stanza.Pipeline` still works for a tagger that uses it.
    """
    spec = None if "stanza" in sys.modules else find_spec("stanza")
    if spec is None or (loader := spec.loader) is None:
        return
    package = module_from_spec(spec)

    def finish_import(name: str) -> Any:
        # Tools probe every module for names such as __wrapped__.
        if name.startswith("__") and not name.endswith("version__"):
            raise AttributeError(name)
        del vars(package)["__getattr__"]
        loader.exec_module(package)
        return getattr(package, name)

    vars(package)["__getattr__"] = finish_import
    sys.modules["stanza"] = package


_defer_package_import()
_server = import_module("stanza.server")

AnnotationException: type[Exception] = _server.AnnotationException
TimeoutException: type[Exception] = _server.TimeoutException
Message: Any = _server.Document
"""CoreNLP's protobuf `Document`."""


def create_client(endpoint: str, timeout_seconds: float) -> Any:
    """Return a `CoreNLPClient` for the running server at `endpoint`."""
    # stanza's requests obey proxy settings even for loopback, which would send the corpus elsewhere.
    exempt_hosts = os.environ.get("no_proxy") or os.environ.get("NO_PROXY") or ""
    if exempt_hosts != "*" and "127.0.0.1" not in exempt_hosts.split(","):
        os.environ["no_proxy"] = f"{exempt_hosts},127.0.0.1".lstrip(",")
    start = _server.StartServer.DONT_START
    # stanza's timeout is in milliseconds, and it doubles the value.
    return _server.CoreNLPClient(start_server=start, endpoint=endpoint, timeout=timeout_seconds * 500)
