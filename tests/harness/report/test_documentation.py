"""docs/output.md must name every file, column and key of a run."""

import gzip
import json
import re
from dataclasses import replace
from pathlib import Path

from harness import Comparison
from harness.runs.builder import build_comparison

MANUAL = Path(__file__).parents[3] / "docs" / "output.md"


def test_the_manual_names_every_file_column_and_key(comparison, substitution, tmp_path):
    baseline, agree, nns = comparison.arms
    arms = (baseline, replace(agree, gold_mentions=True), replace(nns, seed_group="group"))
    data = build_comparison(
        comparison.key, arms, comparison.options, substitutions=[substitution], experiment_toml="seed = 7\n"
    )
    result = Comparison.from_data(data)
    result.save(tmp_path)
    record = json.loads(gzip.decompress((tmp_path / "run.json.gz").read_bytes()))

    names = {path.name for path in tmp_path.glob("[!.]*.*")}
    for path in tmp_path.glob("*.csv"):
        names.update(path.read_text(encoding="utf-8").partition("\n")[0].split(","))
    names.update(record, record["options"], record["key"][0], record["arms"][0], result.signature)
    names.update(json.loads(result.render("json")))
    names.update(field.partition(":")[0] for field in result.signature["line"].split("|"))
    assert len(names) > 100
    assert names - set(re.findall(r"`([^`\s]+)`", MANUAL.read_text(encoding="utf-8"))) == set()
