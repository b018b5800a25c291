"""What `revisar` says of labelled tools.

Usage: python benchmarks/review_agreement.py LABELLED.jsonl

Each line has `tool` (a definition dict), `label` ("good", "borderline" or "poor", for its
description) and `risky` (whether the model fills in something that the program should check).
"""

import json
import sys
from collections import Counter, defaultdict
from pathlib import Path

from grader.review import review
from grader.review.finding import Topic


def main(labelled: Path) -> None:
    groups: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for line in labelled.read_text(encoding="utf-8").splitlines():
        row = json.loads(line)
        result = review(row["tool"])
        unmet = {criterion.texto for criterion in result.criterios if not criterion.atendido}
        risk = "risky" if row["risky"] else "not risky"
        for group, topic in [(row["label"], Topic.DESCRIPTION), (risk, Topic.RISKS)]:
            groups[group].update(n=1, flagged=int(topic.value in unmet), failed=int(not result))
    print("| label | n | flagged on that topic | failed on any |\n|---|---|---|---|")
    for group, count in sorted(groups.items()):
        print(f"| {group} | {count['n']} | {count['flagged']} | {count['failed']} |")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
