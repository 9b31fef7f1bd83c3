import csv
import json
from pathlib import Path

from j2n.commands.evaluate import main

AUDIT_PATH = Path(__file__).parents[3] / "results" / "taggers" / "audit.csv"


def test_the_audit_lists_the_errors_of_the_shipped_linear_tagger(data, capsys):
    main([str(data / "gum"), str(data / "ewt"), "--split", "dev", "--format", "json"])
    errors = json.loads(capsys.readouterr().out)["errors"]
    rows = [row for row in csv.DictReader(AUDIT_PATH.read_text().splitlines()) if row["tagger"] == "linear"]
    assert [(row["document"], int(row["sentence"]), int(row["token"])) for row in rows] == [
        (error["document"], error["sentence"], error["token"]) for error in errors
    ]
