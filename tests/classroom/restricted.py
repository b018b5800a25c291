"""Runs a command as on a teacher's machine: as an ordinary user, with no namespaces.

    subprocess.run(restricted([sys.executable, "-m", "grader", ...], writable=[tmp_path]))

From a shell: python tests/classroom/restricted.py [--deny mount] [--root] [--writable DIR] -- ...
"""

import argparse
import errno
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import grader

DOCKER = ("unshare", "mount")
# AppArmor lets `unshare` succeed, and denies what follows it.
UBUNTU = ("mount",)
_NOBODY = 65534


def restricted(command, deny=DOCKER, writable=(), root=False):
    """The arguments to run. With `root`, or if it is not root, the caller stays who it is."""
    options = ["--deny", *deny, "--writable", *writable, *["--root"] * root]
    return [sys.executable, __file__, *map(str, [*options, "--", *command])]


def _become_nobody(writable):
    for folder in writable:
        subprocess.run(["chown", "-R", f"{_NOBODY}:{_NOBODY}", folder], check=True)
    needed = [sys.prefix, sys.base_prefix, Path(grader.__file__).parents[1], *writable]
    _open_the_way_to(sorted({Path(path).resolve() for path in needed}))
    os.setgroups([])
    os.setresgid(_NOBODY, _NOBODY, _NOBODY)
    os.setresuid(_NOBODY, _NOBODY, _NOBODY)
    home = tempfile.mkdtemp(dir=writable[0] if writable else None)
    os.environ.update(HOME=home, TMPDIR=home, GRADER_PASTA=home, IPYTHONDIR=home)


def _open_the_way_to(paths):
    """Root's home and pytest's folders are closed. A private view of them holds only these."""
    from grader.classroom.inside import linux

    closed = {
        path: shut[-1]
        for path in paths
        if (shut := [above for above in path.parents if not above.stat().st_mode & 0o001])
    }
    if not closed:
        return
    linux.unshare(linux.NEW_MOUNTS)
    linux.keep_mounts_private()
    os.umask(0o022)
    handles = {path: os.open(path, os.O_PATH) for path in closed}
    for folder in set(closed.values()):
        linux.mount_memory(str(folder), "mode=755")
    for path, handle in handles.items():
        linux.bind(f"/proc/self/fd/{handle}", str(path))


def _main():
    import pyseccomp

    parser = argparse.ArgumentParser()
    parser.add_argument("--deny", nargs="*", default=DOCKER)
    parser.add_argument("--writable", nargs="*", default=[])
    parser.add_argument("--root", action="store_true")
    parser.add_argument("command", nargs="+")
    options = parser.parse_args()
    if os.geteuid() == 0 and not options.root:
        _become_nobody(options.writable)
    rules = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
    for call in options.deny:
        rules.add_rule(pyseccomp.ERRNO(errno.EPERM), call)
    rules.load()
    os.execvp(options.command[0], options.command)


if __name__ == "__main__":
    _main()
