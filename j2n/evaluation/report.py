"""Format a tagger's scores and errors as text or JSON."""

import json
from collections.abc import Sequence

from conll2011.support.tables import escape_to_single_line, format_table
from j2n.evaluation.scores import Outcome, Score

_CONTEXT_TOKENS = 8


def format_text_report(scores: Sequence[Score], errors: Sequence[Outcome] | None) -> str:
    error_lines = [*map(_format_error, errors), ""] if errors else []
    rows = [
        (measure, str(total))
        if value is None
        else (measure, str(total), f"{value:.3f}", f"{low:.3f} to {high:.3f}")
        for measure, value, low, high, total in scores
    ]
    return "\n".join(
        [*error_lines, *format_table(("measure", "words", "value", "95% interval"), rows, left={0})]
    )


def format_json_report(scores: Sequence[Score], errors: Sequence[Outcome] | None) -> str:
    report: dict[str, object] = {"scores": [score._asdict() for score in scores]}
    if errors is not None:
        report["errors"] = [
            {
                "error": outcome.error,
                "document": outcome.document_id,
                "sentence": outcome.hit.sentence,
                "token": outcome.hit.token,
                "words": outcome.words,
            }
            for outcome in errors
        ]
    return json.dumps(report)


def _format_error(outcome: Outcome) -> str:
    token, words = outcome.hit.token, outcome.words
    before = words[max(token - _CONTEXT_TOKENS, 0) : token]
    after = words[token + 1 : token + 1 + _CONTEXT_TOKENS]
    context = " ".join([*before, f"[{words[token]}]", *after])
    location = f"{outcome.document_id}, sentence {outcome.hit.sentence}"
    return escape_to_single_line(f"{outcome.error}: {context}  ({location})")
