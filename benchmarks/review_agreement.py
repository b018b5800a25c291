"""How often `revisar` agrees with labelled tool descriptions.

Usage: python benchmarks/review_agreement.py LABELLED.jsonl

Each line has `label` ("good", "borderline" or "poor"), `language` and `tool` (a definition dict).
"""

import json
import sys
from collections import Counter, defaultdict
from pathlib import Path

from grader.review import review
from grader.review.report import PASS_MARK

POOR_MARK = 0.5


def main(labelled: Path) -> None:
    bands: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for line in labelled.read_text(encoding="utf-8").splitlines():
        row = json.loads(line)
        mark = review(row["tool"]).nota
        band = "pass" if mark >= PASS_MARK else "poor" if mark < POOR_MARK else "between"
        for language in (row["language"], "all"):
            bands[row["label"], language][band] += 1
    print(f"| label | language | n | >= {PASS_MARK} | between | < {POOR_MARK} |")
    print("|---|---|---|---|---|---|")
    for (label, language), count in sorted(bands.items()):
        cells = [label, language, count.total(), count["pass"], count["between"], count["poor"]]
        print("|", " | ".join(map(str, cells)), "|")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
