"""Load a tagger by name, or from a user's code. Only the requested tagger is imported."""

from collections.abc import Callable, Iterable
from importlib import import_module
from typing import Any, cast

from conll2011.document import Document
from conll2011.errors import UserError
from conll2011.support.plugins import instantiate_plugin, list_entry_points, load_plugin
from conll2011.support.tables import format_count
from j2n.models.training_record import TrainingRecord
from j2n.specs import format_spec_name, parse_spec
from j2n.tagger import Tagger
from j2n.taggers.plugin import PluginTagger

BUILT_IN_TAGGERS = {
    "linear": "j2n.taggers.linear:LinearTagger",
    "bert": "j2n.taggers.bert:BertTagger",
    "hmm": "j2n.taggers.hmm:HmmTagger",
    "jj2nn": "j2n.taggers.jj2nn:Jj2nnTagger",
    "screen": "j2n.taggers.screen:ScreenTagger",
    "gold": "j2n.taggers.gold:GoldTagger",
    "identity": "j2n.taggers.identity:IdentityTagger",
}
DEFAULT_TAGGER = "linear"
DEFAULT_WORDS_ONLY_TAGGER = "bert"
ENTRY_POINT_GROUP = "j2n.taggers"

TaggerSpec = str | Tagger | Callable[..., Any]
"""A name, `module:object` or `file.py:object`, each with an optional `=PATH`; or the object itself."""


def load(spec: TaggerSpec) -> Tagger:
    """Return the tagger that `spec` names. A class is instantiated, with any PATH as its argument."""
    name = get_tagger_name(spec)
    if isinstance(spec, PluginTagger) or _get_built_in_name(spec):
        return cast(Tagger, instantiate_plugin(spec, f"the tagger {name}"))
    if not isinstance(spec, str):
        return PluginTagger(name, load_plugin(spec, kind="tagger", name=name))

    target, argument = parse_spec(spec, "tagger")
    if target in BUILT_IN_TAGGERS:
        module_name, _, class_name = BUILT_IN_TAGGERS[target].partition(":")
        tagger_class = getattr(import_module(module_name), class_name)
        return cast(Tagger, instantiate_plugin(tagger_class, f"the tagger {target}", argument))
    if ":" not in target and not target.endswith(".py"):
        _check_installed(target)
    plugin = load_plugin(
        target, kind="tagger", name=name, entry_point_group=ENTRY_POINT_GROUP, argument=argument
    )
    return PluginTagger(name, plugin)


def get_tagger_name(spec: TaggerSpec) -> str:
    """Return a short name for tables and messages, which is safe as part of a file name."""
    if isinstance(spec, PluginTagger):
        return spec.name
    return _get_built_in_name(spec) or format_spec_name(spec)


def find_training_documents(tagger: Tagger, documents: Iterable[Document]) -> list[Document]:
    """Return those of `documents` that `tagger` was trained on, matched by name or by text.

    Rule taggers, plugins and models without a `training` field have no training record, and match none.
    """
    record: TrainingRecord | None = getattr(tagger, "training_record", None)
    return [] if record is None else [document for document in documents if record.contains(document)]


def get_training_warnings(name: str, tagger: Tagger, documents: Iterable[Document]) -> list[str]:
    """Return a warning if the tagger called `name` was trained on some of the scored `documents`."""
    documents = list(documents)
    training_documents = find_training_documents(tagger, documents)
    if not training_documents:
        return []
    return [
        f"the tagger {name} was trained on {len(training_documents):,} of the "
        f"{format_count(len(documents), 'scored document')}, such as {training_documents[0].id}, "
        "so its accuracy there is optimistic; score held-out documents, as with --split test"
    ]


def _get_built_in_name(spec: TaggerSpec) -> str | None:
    """Return the name of a built-in tagger, given its class or an instance."""
    tagger_class = spec if isinstance(spec, type) else type(spec)
    class_path = f"{tagger_class.__module__}:{tagger_class.__qualname__}"
    return next((name for name, path in BUILT_IN_TAGGERS.items() if path == class_path), None)


def _check_installed(name: str) -> None:
    if name == "placebo":
        raise UserError("placebo mirrors another tagger, so it runs only in a comparison that has one")
    names = BUILT_IN_TAGGERS | list_entry_points(ENTRY_POINT_GROUP)
    if name not in names:
        raise UserError(
            f"unknown tagger {name!r}; expected {', '.join(names)}, placebo (in a comparison), "
            "module:object or file.py:object"
        )
