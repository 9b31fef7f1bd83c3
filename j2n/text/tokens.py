"""Tokenize English as in the UD treebanks that the taggers are trained on."""

import re

_ABBREVIATIONS = (
    "Mrs?|Ms|Mx|Messrs|Mme|Mlle|Drs?|Prof|Rev|Fr|Hon|Gov|Sen|Rep|Pres|Gen|Col|Maj|Capt|Lt|Sgt|Adm|Jr|Sr|Esq"
    "|St|Mt|Ft|Ave|Blvd|Rd|Inc|Ltd|Co|Corp|Bros|Dept|Univ|Ph\\.D"
    "|Jan|Feb|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec"
)
_LATIN_ABBREVIATIONS = "etc|vs?|cf|viz|al|approx|ibid"
_NUMBER_ABBREVIATIONS = "nos?|vols?|pp?|figs?|ch|chap|sec|art|eq|ca?|mar"
# The treebanks split at a hyphen unless it follows one of these.
_PREFIXES = (
    "e|a|u|x|anti|bi|co|counter|de|ex|inter|intra|macro|micro|mid|mini|mis|multi|neo|non|over|pan|post|pre"
    "|pro|pseudo|quasi|re|semi|sub|super|trans|tri|ultra|un|under|vice"
)
# Combining accents, soft hyphens and joiners are parts of words, but not of \w.
_LETTER = r"(?:[^\W_]|[\u0300-\u036f\xad\u200c\u200d])"
_WORD_END = rf"(?!{_LETTER})"
_JOINER = rf"['’&_](?={_LETTER})|\.(?=(?:com|org|net|edu|gov){_WORD_END})"
_CLITIC = rf"(?i:n['’]t|['’](?:s|re|ve|ll|d|m)){_WORD_END}"

_TOKEN_PATTERN = re.compile(
    rf"""
    (?i:can(?=not{_WORD_END})|(?:gon|wan)(?=na{_WORD_END})|got(?=ta{_WORD_END}))
    | [A-Za-z]++(?=[ ,]|$)                                      # fast path for most words
    | (?i:https?://|www\.)[^\s<>"“”]*[\w/]
    | {_LETTER}[\w.+-]{{0,63}}+@\w[\w-]*+(?:\.[\w-]++)+
    | (?:{_ABBREVIATIONS}|{_ABBREVIATIONS.upper()}|{_LATIN_ABBREVIATIONS})\.(?!\.\.)
    | (?i:{_NUMBER_ABBREVIATIONS})\.(?=\s*\d)
    | (?:[A-Za-z]\.){{2,}} | [A-HJ-Z]\.(?!\.)                   # U.S., e.g., initials
    | \d++(?:[.,:/]\d++)+
    | (?<=[\w.\u0300-\u036f]){_CLITIC}
    | (?i:(?:{_PREFIXES})[-‐‑](?={_LETTER}))?
      {_LETTER} (?: (?!{_CLITIC}) (?: {_LETTER} | {_JOINER} ) )*
    | [.?!…]++ | -{{2,}}+ | `` | '' | \#++ | ={{2,}}+
    | (?<!\S)\*++(?!\S) | (?<=[^\W_])\*(?=[^\W_])               # a bullet or a product, not emphasis
    | [^\s_*\x00-\x1f\x7f-\x9f\u200b\ufeff]
    """,
    re.VERBOSE,
)

find_tokens = _TOKEN_PATTERN.finditer
"""Yield a match for each token of a line. Underscores and asterisks that mark emphasis are skipped."""
