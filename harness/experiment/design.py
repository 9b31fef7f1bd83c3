"""Expand the options of `harness.compare` into a list of arms."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import Any, NamedTuple

from conll2011.errors import UserError
from harness.execution.plugin_attributes import get_plugin_name
from harness.experiment.spec import ArmSpec
from harness.resolvers.registry import get_resolver_name
from harness.transforms.registry import TransformSpec
from j2n.registry import TaggerSpec, get_tagger_name
from j2n.rewriting import RewriteSpec, get_rewrite_name

BASELINE = "baseline"
PLACEBO = "placebo"
NOUN_CONTROL = "noun"
LABELS_TAGGER = "labels"
"""With `substitute`, the tagger that returns exactly the inserted adjectives."""

DEFAULT_REWRITES = ("nn", "agree")
FACTORS = ("pos", "trees", "parser", "resolver", "mentions")
"""The fields of `ArmSpec` whose command-line options may be repeated."""

TaggerSpecs = Sequence[TaggerSpec] | Mapping[str, TaggerSpec]


class _Tagger(NamedTuple):
    arm_name: str
    spec: TaggerSpec
    name: str
    is_placebo: bool = False


def design_arms(
    factors: Mapping[str, Sequence[Any]],
    *,
    properties: Sequence[tuple[str, str]] = (),
    taggers: TaggerSpecs = (),
    rewrites: Sequence[RewriteSpec] = DEFAULT_REWRITES,
    transforms: Sequence[TransformSpec] = (),
    substitute: bool = False,
) -> list[ArmSpec]:
    """Return the arm of each setting, followed by the treatment arms that are tested against it.

    The first value of each factor makes the baseline. Each further value, and each property, makes a setting.
    """
    treatments = list(_design_treatments(_assign_tagger_names(taggers), rewrites, transforms, substitute))
    arms = []
    for setting in _design_settings(factors, properties):
        arms.append(setting)
        for name, fields in treatments:
            if setting.name == BASELINE:
                arms.append(replace(setting, name=name, **fields))
            else:
                arms.append(replace(setting, name=f"{setting.name}+{name}", baseline=setting.name, **fields))
    return arms


def _design_settings(
    factors: Mapping[str, Sequence[Any]], properties: Sequence[tuple[str, str]]
) -> Iterator[ArmSpec]:
    baseline = ArmSpec(BASELINE, **{factor: values[0] for factor, values in factors.items() if values})
    yield baseline
    for factor, values in factors.items():
        if repeated := [value for value in values if values.count(value) > 1]:
            raise UserError(f"--{factor} got {repeated[0]!r} twice; expected distinct values")
        labels = (
            _make_names_unique([get_resolver_name(value) for value in values])
            if factor == "resolver"
            else values
        )
        for label, value in zip(labels[1:], values[1:], strict=True):
            yield replace(baseline, name=f"{factor}={label}", **{factor: value})
    for name, value in properties:
        yield replace(baseline, name=f"{name}={value}", properties={name: value})


def _design_treatments(
    taggers: Sequence[_Tagger],
    rewrites: Sequence[RewriteSpec],
    transforms: Sequence[TransformSpec],
    substitute: bool,
) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yield the name and the `ArmSpec` fields of each arm that every setting gets."""
    rewrites = [rewrite for index, rewrite in enumerate(rewrites) if rewrite not in rewrites[:index]]
    if not rewrites and (taggers or substitute):
        raise UserError("rewrites is empty; expected at least one rewrite for the taggers")
    named_rewrites = list(
        zip(_make_names_unique(list(map(get_rewrite_name, rewrites))), rewrites, strict=True)
    )
    for tagger, (rewrite_name, rewrite) in product(taggers, named_rewrites):
        custom_name = None if tagger.name == get_tagger_name(tagger.spec) else tagger.name
        fields = {"tagger": tagger.spec, "tagger_name": custom_name, "placebo": tagger.is_placebo}
        yield f"{tagger.arm_name}+{rewrite_name}", {**fields, "rewrite": rewrite}
    for name, transform in zip(
        _make_names_unique(list(map(get_plugin_name, transforms))), transforms, strict=True
    ):
        yield name, {"transforms": (transform,)}
    if substitute:
        yield NOUN_CONTROL, {"control_nouns": True}
        if all(tagger.arm_name != LABELS_TAGGER for tagger in taggers):
            for rewrite_name, rewrite in named_rewrites:
                yield f"{LABELS_TAGGER}+{rewrite_name}", {"tagger": LABELS_TAGGER, "rewrite": rewrite}


def _assign_tagger_names(specs: TaggerSpecs) -> list[_Tagger]:
    """Name the taggers. A placebo mirrors the preceding tagger or, if it is first, the following one."""
    pairs = (
        list(specs.items())
        if isinstance(specs, Mapping)
        else [(get_tagger_name(spec), spec) for spec in specs]
    )
    real_taggers = [_Tagger(name, spec, name) for name, spec in pairs if spec != PLACEBO]
    if pairs and not real_taggers:
        raise UserError("a comparison needs a tagger besides placebo, which only mirrors one")

    taggers: dict[str, _Tagger] = {}
    mirrored = real_taggers[:1]
    has_several_placebos = len(pairs) - len(real_taggers) > 1
    for name, spec in pairs:
        if spec != PLACEBO:
            tagger = _Tagger(name, spec, name)
            mirrored = [tagger]
        else:
            arm_name = f"{PLACEBO}-{mirrored[0].name}" if name == PLACEBO and has_several_placebos else name
            tagger = mirrored[0]._replace(arm_name=arm_name, is_placebo=True)
        if tagger.arm_name in taggers:
            raise UserError(f"two taggers are named {tagger.arm_name}; expected distinct names")
        taggers[tagger.arm_name] = tagger
    return list(taggers.values())


def _make_names_unique(names: Sequence[str]) -> list[str]:
    """Append -2, -3 and so on to the repeats of a name."""
    repeat_counts = [names[:index].count(name) for index, name in enumerate(names)]
    return [
        f"{name}-{count + 1}" if count else name for name, count in zip(names, repeat_counts, strict=True)
    ]
