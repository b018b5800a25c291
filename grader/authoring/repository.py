"""The GitHub repository that the course is published in, once `make publicar` has named one."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from urllib.parse import quote

STAMP = Path(__file__).with_name("repository.json")
# Any address that GitHub or Colab shows for a repository, or just `owner/name`. The groups are that
# name and the branch. It is in parts because the set-up cell prints it, within the line limit.
ADDRESS_PARTS = (
    r"(?i)(?:(?:\w+://)?(?:[^@/]+@)?",
    r"(?:(?:www\.)?github\.com[:/]|colab\.research\.google\.com/github/))?",
    r"((?a:[a-z\d][\w-]*/(?!\.+(?:git)?(?:/|$))[\w.-]+?))(?:\.git)?",
    r"(?:/(?:tree|blob|archive/refs/heads)/(\w[\w./-]*?))?",
    r"(?:/(?:lessons|solutions|docs|README\.md)(?:/.*)?)?(?:\.zip)?/?(?:[?#].*)?",
)


@dataclass(frozen=True)
class Repository:
    name: str
    branch: str

    @property
    def git_url(self) -> str:
        return f"git+https://github.com/{self.name}@{self.branch}"

    @property
    def zip_url(self) -> str:
        return f"https://github.com/{self.name}/archive/refs/heads/{self.branch}.zip"

    def colab_url(self, path: str) -> str:
        base = "https://colab.research.google.com/github"
        return f"{base}/{self.name}/blob/{self.branch}/{quote(path)}"

    def save(self) -> None:
        STAMP.write_text(json.dumps(asdict(self)) + "\n", encoding="utf-8", newline="\n")


def stamped_repository() -> Repository | None:
    return Repository(**json.loads(STAMP.read_bytes())) if STAMP.exists() else None
