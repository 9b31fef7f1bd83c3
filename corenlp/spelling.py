"""Words and speaker names in the form that CoreNLP's models and rules expect."""

import re
from collections.abc import Iterable

from conll2011 import trees

NO_SPEAKER = "-"

_LINE_BREAKS_AND_TABS = re.compile(r"[\t-\r\x85\u2028\u2029]+")
_READER_REPLACEMENTS = (
    ("\\*", "*"),
    ("\\/", "/"),
    ("-LRB-", "("),
    ("=LRB=", "("),
    ("-RRB-", ")"),
    ("=RRB=", ")"),
)


def spell_for_resolver(word: str) -> str:
    """Return the word as Stanford's CoNLL readers pass it to a resolver (see `PennTreeReader`).

    The spelling matters: dcoref's acronym rule would count the capitals of `-LRB-`.
    """
    for escaped, plain in _READER_REPLACEMENTS:
        word = word.replace(escaped, plain)
    return _LINE_BREAKS_AND_TABS.sub(" ", word).strip(" ")


def spell_for_annotator(word: str) -> str:
    """Return the word as it is spelt in the training data of the tagger, recogniser and parsers."""
    if word in ("/.", "/?", "/-"):  # OntoNotes' punctuation in transcripts.
        return word[1:]
    return trees.unescape_brackets(spell_for_resolver(word))


def spell_speakers(speakers: Iterable[str]) -> dict[str, str | None]:
    """Map each CoNLL speaker to a distinct name that CoreNLP reads as a name, or to None for no speaker."""
    names = {speaker: speaker.replace("_", " ") for speaker in speakers}
    used_names = set(names.values())
    names_by_speaker: dict[str, str | None] = {}
    for speaker, name in names.items():
        if name.strip() in ("", NO_SPEAKER):
            names_by_speaker[speaker] = None
            continue
        escaped = _escape_speaker(name)
        while escaped != name and escaped in used_names:
            escaped += " "
        used_names.add(escaped)
        names_by_speaker[speaker] = escaped
    return names_by_speaker


def _escape_speaker(name: str) -> str:
    if re.fullmatch(r"[+-]?[0-9]+|per[0-9]+", name, re.IGNORECASE):
        # CoreNLP reads an integer as the id of the speaker's mention, and PER0 as an unknown speaker.
        return f"Speaker#{name}"
    if name.startswith("PER"):
        # CoreNLP overwrites every name with this prefix. It matches names to mentions without regard
        # to case, so PERKINS still matches "Perkins".
        return f"p{name[1:]}"
    return name
