"""Confinement in namespaces, which hide the machine. Landlock guards what stays in sight.

The empty root is built once a lesson. Each submission then gets its own processes, network and
scratch folder inside it.
"""

import os
import resource
import shutil
import socket
import tempfile
from contextlib import suppress
from pathlib import Path

from landlockpy import AccessFS, AccessNet, Ruleset, Scope

from grader.classroom.inside import linux
from grader.classroom.inside.briefing import Briefing
from grader.classroom.inside.confinement import MOST_FILES, Confinement, greet, lower, retire
from grader.classroom.visible import visible_paths

SCRATCH = "/tmp"
_NOBODY = 65534
_READ = AccessFS.READ_FILE | AccessFS.READ_DIR | AccessFS.EXECUTE
_FILES = {
    "etc/hosts": "127.0.0.1 localhost\n::1 localhost\n",
    "etc/passwd": f"aluno:x:{_NOBODY}:{_NOBODY}::{SCRATCH}:/bin/sh\n",
}
_LINKS = {"dev/shm": SCRATCH, "dev/fd": "/proc/self/fd", "content": f"{SCRATCH}/aula"}


def _go_on_in_a_child(channel: socket.socket) -> None:
    if os.fork():
        channel.close()
        retire()


def _enter_namespaces() -> None:
    """The caller must have one thread. Its next child is the first process inside."""
    user, group = os.geteuid(), os.getegid()
    maps = Path(f"/proc/{os.getpid()}")
    entered, announce = os.pipe()
    # Only a process that stayed outside may map a second user.
    if not (helper := os.fork()):
        os.close(announce)
        os.read(entered, 1)
        with suppress(OSError):
            _map_users(maps, user, group)
        os._exit(0)
    try:
        linux.unshare(linux.NEW_USERS | linux.NEW_MOUNTS | linux.NEW_PIDS)
    finally:
        os.close(announce)
        os.close(entered)
        os.waitpid(helper, 0)


def _map_users(process: Path, user: int, group: int) -> None:
    for name, own in (("uid_map", user), ("gid_map", group)):
        mapping = f"{own} {own} 1\n"
        try:
            (process / name).write_bytes(f"{mapping}{_NOBODY} {_NOBODY} 1\n".encode())
        except OSError:  # Only the real root may.
            (process / "setgroups").write_bytes(b"deny")
            (process / name).write_bytes(mapping.encode())


class Namespaces(Confinement):
    def __init__(self, briefing: Briefing, channel: socket.socket) -> None:
        super().__init__(briefing, channel)
        _go_on_in_a_child(channel)  # Warming up may have left threads, which a fork sheds.
        _enter_namespaces()
        _go_on_in_a_child(channel)
        paths = visible_paths(briefing.collection)
        self._under_scratch = [path for path in paths if path.is_relative_to(SCRATCH)]
        os.umask(0o022)
        root = Path(tempfile.mkdtemp())
        linux.keep_mounts_private()
        linux.mount_memory(str(root), "mode=755")
        for folder in ("etc", "dev", "proc", "tmp"):
            (root / folder).mkdir()
        for name, text in _FILES.items():
            (root / name).write_text(text, encoding="utf-8")
        for name, target in _LINKS.items():
            if not any(path.is_relative_to(f"/{name}") for path in paths):
                (root / name).symlink_to(target)
        for path in paths:
            _show(path, root / path.relative_to("/"))
        linux.make_read_only(str(root))
        linux.mount_processes(str(root / "proc"))
        linux.switch_root(str(root))
        linux.leave_keyring()
        self._own_processes = os.open("/proc/self/ns/pid", os.O_RDONLY)

    def fork(self) -> int:
        """The child is the first process of a namespace, so all that it starts dies with it."""
        linux.unshare(linux.NEW_PIDS)
        if child := os.fork():
            linux.rejoin(self._own_processes)
        return child

    def lock(self, channel: socket.socket, folder: str) -> str:
        self.limit_memory()
        os.close(self._own_processes)
        linux.unshare(linux.NEW_MOUNTS | linux.NEW_NETWORK | linux.NEW_IPC)
        linux.raise_loopback()
        linux.mount_processes("/proc")
        os.chdir(SCRATCH)
        linux.mount_memory(SCRATCH, f"size={self.limits.disk_mib}m,nr_inodes={MOST_FILES}")
        # The working directory is still the folder underneath, where an installation may be.
        for path in self._under_scratch:
            linux.bind(str(path.relative_to(SCRATCH)), str(path))
        os.chdir(SCRATCH)
        _give_up_root()
        # This drops every power over the namespaces above, and starts a count of tasks of its own.
        linux.unshare(linux.NEW_USERS)
        lower(resource.RLIMIT_NPROC, self.limits.tasks)
        self.limit_files()
        # The network namespace already isolates, and lessons need their own loopback.
        with Ruleset(handled_net=AccessNet(0), scoped=Scope.SIGNAL) as rules:
            rules.allow_path("/", _READ)
            rules.allow_path("/dev", AccessFS.WRITE_FILE)
            rules.allow_path(SCRATCH, rules.handled_fs)
            rules.restrict()
        greet(channel)
        return SCRATCH


def _show(path: Path, target: Path) -> None:
    if path.suffix == ".ipynb":  # A copy, because every mount is paid for by every submission.
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, target)
    else:
        linux.bind(str(path), str(target))


def _give_up_root() -> None:
    """Root is exempt from the limit on tasks, and owns the system's files."""
    if os.geteuid() == 0 and str(_NOBODY).encode() in Path("/proc/self/uid_map").read_bytes():
        os.setgroups([])
        os.setresgid(_NOBODY, _NOBODY, _NOBODY)
        os.setresuid(_NOBODY, _NOBODY, _NOBODY)
        linux.stay_inspectable()
