"""What a new interpreter is told about the run. It finds the file in its working directory."""

import pickle
from dataclasses import dataclass
from pathlib import Path

from grader.classroom.protocol import Limits
from grader.engine.collection import Collection

# Servers are named after their lessons, and no lesson can have this name.
MODEL_SERVER = "/model"
_FILE = "briefing.pickle"


@dataclass(frozen=True)
class Briefing:
    collection: Collection
    limits: Limits
    confined: bool

    def save(self, folder: str) -> None:
        Path(folder, _FILE).write_bytes(pickle.dumps(self))

    @staticmethod
    def load() -> "Briefing":
        briefing: Briefing = pickle.loads(Path(_FILE).read_bytes())
        return briefing
