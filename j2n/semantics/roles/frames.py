"""The parts of PropBank's rolesets that noun predicates need."""

from collections.abc import Mapping
from typing import Any, NamedTuple

POSSESSOR, PREMODIFIER, SUBJECT = "<possessor>", "<premodifier>", "<subject>"
UNACCUSATIVE, TRANSITIVE = "unaccusative", "transitive"

_SUBJECT_SUFFIXES = ("er", "or", "ant", "ent", "ist")


class Role(NamedTuple):
    description: str
    function: str
    """PropBank's function tag, such as `pag` (agent) or `ppt` (patient)."""
    theta: str
    """VerbNet's thematic role, where the frame gives one."""


class Roleset(NamedTuple):
    name: str
    """The gloss of the sense."""
    verbs: list[str]
    adjectives: list[str]
    roles: dict[str, Role]
    """By label, such as ARG0."""
    cues: dict[str, list[str]]
    """The labels that the frame's examples give a preposition, `POSSESSOR`, `PREMODIFIER` or `SUBJECT`."""
    complements: dict[str, list[str]]
    """The prepositions with which each role follows the verb there, most frequent first; empty for none."""
    valency: str = ""
    """`UNACCUSATIVE` if the verb often has ARG1 as its subject, as in "the war ends";
    else `TRANSITIVE` if it nearly always has an ARG1; else empty."""


class Frames(NamedTuple):
    rolesets: dict[str, Roleset]
    """By id, such as `decide.01`."""
    senses: dict[str, dict[str, int]]
    """For each noun, its rolesets and how often it has each in the training text, most frequent first."""

    @classmethod
    def from_json(cls, fields: Mapping[str, Any]) -> "Frames":
        stored = {sense: Roleset(*values) for sense, values in fields["rolesets"].items()}
        rolesets = {
            sense: roleset._replace(roles={label: Role(*role) for label, role in roleset.roles.items()})
            for sense, roleset in stored.items()
        }
        return cls(rolesets, fields["senses"])

    def get_lexical_type(self, noun: str, sense: str | None) -> str:
        """Derive NOMLEX's NOM-TYPE from the roleset's aliases and the noun's suffix."""
        if sense not in self.rolesets:
            return "unknown"
        roleset = self.rolesets[sense]
        if not roleset.verbs:
            return "adj-nom" if roleset.adjectives else "noun"
        if noun in roleset.verbs or noun.endswith("ment"):
            return "verb-nom"
        if noun.endswith("ee"):
            return "object"
        if noun.endswith(_SUBJECT_SUFFIXES):
            return "subject"
        return "adj-nom" if roleset.adjectives and noun.endswith(("ness", "ity")) else "verb-nom"
