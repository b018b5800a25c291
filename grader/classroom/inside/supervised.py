"""Confinement with no namespace: Landlock for files, and seccomp and a supervisor for the rest."""

import os
import socket
import ssl
import tempfile
from pathlib import Path

import psutil
from landlockpy import AccessFS, Ruleset, Scope

import grader
from grader.classroom.inside import linux, supervisor, syscalls
from grader.classroom.inside.briefing import Briefing
from grader.classroom.inside.confinement import Confinement, greet
from grader.classroom.visible import visible_paths
from grader.notebooks import files

_READ_FILE = AccessFS.READ_FILE | AccessFS.EXECUTE
_READ_TREE = _READ_FILE | AccessFS.READ_DIR
_TOTALS = ("/proc/stat", "/proc/meminfo")
# Libraries fail on a file that they can see and not open, such as the table of certificates.
_ALSO_READ = ("/etc/hosts", "/etc/mime.types", *_TOTALS, ssl.get_default_verify_paths().cafile)


class Supervised(Confinement):
    def __init__(self, briefing: Briefing, channel: socket.socket) -> None:
        super().__init__(briefing, channel)
        with Ruleset() as rules:
            self._program = syscalls.program(rules.abi_version)
        paths = [
            *visible_paths(briefing.collection),
            *map(Path, filter(None, _ALSO_READ)),
            _importable_course(),
        ]
        self._grants = [
            *((str(p), _READ_TREE if p.is_dir() else _READ_FILE) for p in paths if p.exists()),
            (str(files.folder("solutions")), AccessFS.READ_DIR),
            (os.devnull, AccessFS.WRITE_FILE),
        ]

    def lock(self, channel: socket.socket, folder: str) -> str:
        """The caller stays behind as the supervisor, and its child returns."""
        line, to_supervisor = socket.socketpair()
        linux.adopt_orphans()
        if submission := os.fork():
            channel.close()
            to_supervisor.close()
            supervisor.supervise(submission, line, folder, self.limits)
        line.close()
        self.limit_memory()
        self.limit_files()
        linux.drop_capabilities()
        self.lead_a_family()
        os.chdir(folder)
        self._restrict_files(folder)
        listener = linux.load_filter(syscalls.number("seccomp"), self._program)
        with to_supervisor:
            socket.send_fds(to_supervisor, [b"\n"], [listener])
            os.close(listener)
            greet(channel, to_supervisor)
        return folder

    def _restrict_files(self, scratch: str) -> None:
        own = f"/proc/{os.getpid()}"
        # psutil, which times the checks, gives up at the first process that it may not read.
        psutil.PROCFS_PATH = os.path.join(scratch, ".proc")
        os.mkdir(psutil.PROCFS_PATH)
        for entry in (own, *_TOTALS):
            os.symlink(entry, os.path.join(psutil.PROCFS_PATH, os.path.basename(entry)))
        with Ruleset(scoped=Scope.SIGNAL | Scope.ABSTRACT_UNIX_SOCKET) as rules:
            for path, access in (*self._grants, (own, _READ_TREE), (scratch, rules.handled_fs)):
                rules.allow_path(path, access)
            rules.restrict()


def _importable_course() -> Path:
    """Python finds a package by listing the folder around it, which in a checkout is closed."""
    links = Path(tempfile.mkdtemp())
    for target in (Path(grader.__file__).parent, files.folder("solutions")):
        (links / target.name).symlink_to(target)
    os.environ["PYTHONPATH"] = str(links)
    return links
