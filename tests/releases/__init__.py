"""What release 0.1.0, commit 82443b5, left on its users' disks. `snapshot.py` made the archive."""

import functools
import tarfile
from pathlib import Path


@functools.cache
def first_release():
    """Its files' contents, by path."""
    with tarfile.open(Path(__file__).with_name("0.1.0.tar.xz")) as archive:
        files = (member for member in archive if member.isfile())
        return {each.name.removeprefix("./"): archive.extractfile(each).read() for each in files}
