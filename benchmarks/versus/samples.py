"""Seeded samples of the suites."""

import json
import random
import re
from collections import defaultdict

BLANK = re.compile("_{2,}")


def sample(suite, size):
    """Rows that share their evidence are drawn together, as they would come in a user's file."""
    (path,) = (path for name in ("questions.jsonl", "claims.jsonl") if (path := suite / name).exists())
    groups = defaultdict(list)
    for line in path.read_text().strip().split("\n"):
        row = json.loads(line)
        long_evidence = len(evidence := json.dumps(row.get("evidence"))) > 1000
        groups[evidence if long_evidence else row["id"]].append(row)
    drawn = random.Random(0).sample(list(groups.values()), len(groups))
    return [row for group in drawn for row in group][:size]


def claims_from(questions):
    """Questions with one blank, filled by turns with the key and with a wrong option."""
    claims = []
    for row in questions:
        stem, right = row["question"]["stem"], len(claims) % 2 == 0
        options = [one["text"] for one in row["question"]["choices"] if (one["label"] == row["answerKey"]) == right]
        if len(parts := BLANK.split(stem)) == 2 and not any("above" in option for option in options):
            label = "supported" if right else "not_supported"
            claims.append({"id": row["id"], "claim": options[0].join(parts), "label": label})
    return claims
