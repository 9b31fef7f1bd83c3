"""Features of a candidate and its context window.

The feature names are keys in `model.json`: renaming one invalidates saved models.
"""

from collections.abc import Sequence

from j2n.grammar.lexicon import generate_stems, get_entry, is_verb
from j2n.grammar.phrase import CLAUSE_OPENERS, CONJUNCTIONS, POSSESSIVES, PREPOSITIONS
from j2n.grammar.words import NormalizedWords, get_padded_item

_COARSE_TAGS = {
    **dict.fromkeys(["NN", "NNS", "NNP", "NNPS"], "N"),
    **dict.fromkeys(["JJ", "JJR", "JJS"], "J"),
    **dict.fromkeys(["RB", "RBR", "RBS"], "R"),
    **dict.fromkeys(["VB", "VBD", "VBP", "VBZ", "MD"], "V"),
    **dict.fromkeys(["PRP$", "POS", "WP$"], "$$"),
    **dict.fromkeys(["``", "''"], "Q"),
    **dict.fromkeys([".", ":", "</s>", "-RRB-", "NFP"], "."),
}
_MODIFIER_TAGS = frozenset({"J", "R", "VBG", "VBN", "CC", ",", "HYPH", "Q", "CD", "SYM"})
_ADJECTIVE_LIKE_TAGS = frozenset({"SYM", "RP", "FW", "AFX", "GW", "$"})
_LOOKAHEAD_LENGTH = 9


def extract_window_features(words: NormalizedWords, token: int, determiner: int) -> list[str]:
    """Return the features of `token` in tagged `words`, given the index of its possible determiner."""
    tags = words.tags
    word, tag = words[token], tags[token]
    entry = get_entry(word)
    kind = entry.family
    opener = _classify_determiner(words[determiner], tags[determiner])
    outside = _get_coarse_tag(tags, determiner - 1)
    between = [_get_coarse_tag(tags, index) for index in range(determiner + 1, token)]
    left = _classify_left_context(between)
    after = get_padded_item(words, token + 1)
    next_tag, second_tag, third_tag = (_get_coarse_tag(tags, token + step) for step in (1, 2, 3))
    ahead = _classify_right_context(words, tags, token)
    features = [
        "bias",
        f"tag {tag}",
        f"ahead {ahead}",
        f"left {left}",
        f"opener {opener}",
        f"next {get_padded_item(tags, token + 1)}",
        f"next two {next_tag} {second_tag}",
        f"next three {next_tag} {second_tag} {third_tag}",
        f"after {after}",
        f"after word {word} {after}",
    ]
    if ahead == "adjacent":
        return features + _extract_verb_features(words, token, determiner)

    # The word itself and its left context are informative only if no noun follows.
    return [
        *features,
        f"word {word}",
        f"word opener {word} {opener}",
        f"word ahead {word} {ahead.split()[0]}",
        f"kind {kind}",
        f"kind ahead {kind} {ahead}",
        f"kind opener {kind} {opener}",
        f"kind next {kind} {next_tag}",
        f"entry {tag} {entry.classes[:1]} {entry.kind}",
        f"opener left {opener} {left}",
        f"opener ahead {opener} {ahead}",
        f"left ahead {left} {ahead}",
        f"between {' '.join(between)}",
        f"previous {words[token - 1]}",
        f"outside {outside} {opener}",
        f"outside next {outside} {next_tag}",
    ]


def _get_coarse_tag(tags: Sequence[str], index: int) -> str:
    tag = get_padded_item(tags, index)
    return _COARSE_TAGS.get(tag, tag)


def _classify_determiner(word: str, tag: str) -> str:
    if tag in ("PRP$", "POS", "WP$"):
        return tag
    if tag not in ("DT", "PDT") or word in POSSESSIVES:
        return "none"
    return "a" if word == "an" else word


def _classify_left_context(between: Sequence[str]) -> str:
    """Classify the coarse tags between the determiner and the candidate."""
    if not between:
        return "nothing"
    if not _MODIFIER_TAGS.issuperset(between):
        return "noun" if between[-1] == "N" else "phrase ended"
    if "CC" in between or "," in between:
        return "conjunct" if "J" in between or "VBN" in between else "phrase ended"
    return "adverbs" if set(between) <= {"R", "Q"} else "modifiers"


def _classify_right_context(words: Sequence[str], tags: Sequence[str], token: int) -> str:
    """Classify the modifiers between `token` and the next noun, which it might modify."""
    path_tags: list[str] = []
    for index in range(token + 1, token + _LOOKAHEAD_LENGTH):
        tag = _get_modifier_tag(words, tags, index)
        if tag == "N":
            return _classify_modifier_path(path_tags, _get_coarse_tag(tags, index + 1))
        if tag not in _MODIFIER_TAGS and tag != "-LRB-":
            break
        if tag not in ("Q", "HYPH"):
            path_tags.append(tag)
    return f"none after {path_tags[0]}" if path_tags else "none"


def _get_modifier_tag(words: Sequence[str], tags: Sequence[str], index: int) -> str:
    """Return the coarse tag, where any part of "keep - it - simple" counts as an adjective."""
    if get_padded_item(words, index) in CONJUNCTIONS:
        return "CC"
    tag = _get_coarse_tag(tags, index)
    if tag in _ADJECTIVE_LIKE_TAGS or "HYPH" in (
        get_padded_item(tags, index - 1),
        get_padded_item(tags, index + 1),
    ):
        return "J"
    return tag


def _classify_modifier_path(path_tags: Sequence[str], tag_after_noun: str) -> str:
    if not path_tags or (path_tags[0] in ("J", "CD") and path_tags[-1] not in ("CC", ",")):
        return "adjacent"
    if path_tags[-1] in ("CC", ","):
        # "The national and state governments", unlike "the poor and children".
        return "compound conjunct" if tag_after_noun == "N" else "noun conjunct"
    if path_tags[:2] == [",", "CC"]:
        return "new conjunct"
    return f"through {path_tags[0]} {path_tags[-1]}"


def _extract_verb_features(words: NormalizedWords, token: int, determiner: int) -> list[str]:
    """Detect a verb that is mistagged as a noun, as in "the poor need help": its clause has no other verb."""
    tags = words.tags
    after = words[token + 1]
    form = "base" if is_verb(after) else "s" if is_verb(after, "s") else None
    outside = _get_coarse_tag(tags, determiner - 1)
    if form is None or words[determiner] != "the" or get_padded_item(words, determiner - 1) in PREPOSITIONS:
        return ["no verb"]
    stop = words.find_next(_is_finite_verb_or_clause_end, token + 2)
    if stop < len(words) and not _is_clause_end(words, stop):
        return ["verb later"]
    stem = after if form == "base" else next(stem for stem in generate_stems(after, "s") if is_verb(stem))
    subject = "subject" if outside in ("<s>", ",", "IN", "R", "Q", "WRB", ".") else outside
    entry = get_entry(words[token])
    return [
        f"verbless {subject}",
        f"verbless kind {subject} {form} {entry.kind}",
        f"verbless mostly {subject} {get_entry(stem).classes[:1]}",
        f"verbless then {subject} {_get_coarse_tag(tags, token + 2)}",
        f"verbless word {words[token]}",
        f"verbless sentence {subject} {words[-1] == '.'}",
        f"verbless tag {tags[token + 1]}",
    ]


def _is_finite_verb_or_clause_end(words: NormalizedWords, index: int) -> bool:
    is_finite_verb = _get_coarse_tag(words.tags, index) == "V" and words.tags[index] != "VB"
    return is_finite_verb or _is_clause_end(words, index)


def _is_clause_end(words: NormalizedWords, index: int) -> bool:
    if words[index] in CLAUSE_OPENERS or words.tags[index] in ("WDT", "WP", "WRB", "PRP", ":"):
        return True
    return words[index] == "," and get_padded_item(words, index + 1) in CONJUNCTIONS
