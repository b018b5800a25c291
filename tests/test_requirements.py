"""The ranges of pyproject.toml against the two sets of versions that the course is tested on."""

import re
import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.environments import COLAB_PINS, ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
EXTRAS = PROJECT["optional-dependencies"]
FOR_USERS = [
    Requirement(line)
    for lines in [
        PROJECT["dependencies"],
        EXTRAS["lab"],
        *(v for k, v in EXTRAS.items() if "aula" in k),
    ]
    for line in lines
    if not line.startswith(PROJECT["name"])
]


@pytest.mark.parametrize("path", [ROOT / "requirements.txt", COLAB_PINS], ids=["ours", "colab"])
def test_the_ranges_admit_the_tested_versions(path):
    pins = re.findall(r"^([\w.-]+)==([^\s;]+)", path.read_text(encoding="utf-8"), re.MULTILINE)
    admitted = {
        (str(wanted), version): version in wanted.specifier
        for wanted in FOR_USERS
        for name, version in pins
        if canonicalize_name(name) == canonicalize_name(wanted.name)
    }
    assert admitted
    assert [pair for pair, fits in admitted.items() if not fits] == []


def test_a_new_major_version_cannot_arrive_untested():
    unbounded = {each.name for each in FOR_USERS if "<" not in str(each.specifier)}
    assert unbounded == {"filelock", "packaging", "rich", "tqdm"}
