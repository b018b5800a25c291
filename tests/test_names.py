import re
from collections import Counter

from tests.environments import ROOT


def test_no_two_public_classes_share_a_name():
    sources = (path.read_text(encoding="utf-8") for path in ROOT.glob("grader/**/*.py"))
    names = Counter(
        name for source in sources for name in re.findall(r"(?m)^class ([A-Z]\w*)", source)
    )
    assert [name for name, count in names.items() if count > 1] == []
