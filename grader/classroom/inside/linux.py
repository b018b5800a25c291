"""The system calls for namespaces, mounts and seccomp, which Python 3.11 does not wrap."""

import ctypes
import fcntl
import os
import socket
import struct

NEW_MOUNTS, NEW_IPC, NEW_USERS = 0x20000, 0x8000000, 0x10000000
NEW_PIDS, NEW_NETWORK = 0x20000000, 0x40000000

_NO_SUID, _NO_DEVICES, _NO_EXEC = 2, 4, 8
_BIND, _RECURSIVE, _PRIVATE = 0x1000, 0x4000, 0x40000
_KEYCTL = {"x86_64": 250, "aarch64": 219}

_libc = ctypes.CDLL(None, use_errno=True)


def _call(name: str, *arguments: str | bytes | int | None) -> int:
    values = [
        os.fsencode(a) if isinstance(a, str) else ctypes.c_long(a) if isinstance(a, int) else a
        for a in arguments
    ]
    result: int = getattr(_libc, name)(*values)
    if result < 0:
        code = ctypes.get_errno()
        raise OSError(code, f"{name}: {os.strerror(code)}")
    return result


def unshare(namespaces: int) -> None:
    _call("unshare", namespaces)


def rejoin(namespace: int) -> None:
    _call("setns", namespace, 0)


def keep_mounts_private() -> None:
    _call("mount", None, "/", None, _RECURSIVE | _PRIVATE, None)


def mount_memory(target: str, options: str) -> None:
    _call("mount", "tmpfs", target, "tmpfs", _NO_SUID | _NO_DEVICES, options)


def mount_processes(target: str) -> None:
    _call("mount", "proc", target, "proc", _NO_SUID | _NO_DEVICES | _NO_EXEC, None)


def bind(source: str, target: str) -> None:
    if os.path.isdir(source):
        os.makedirs(target, exist_ok=True)
    else:
        os.makedirs(os.path.dirname(target), exist_ok=True)
        os.close(os.open(target, os.O_CREAT))
    _call("mount", source, target, None, _BIND | _RECURSIVE, None)


def make_read_only(tree: str) -> None:
    mount_setattr, here, whole_tree = 442, -100, 0x8000
    attributes = struct.pack("4Q", 1 | _NO_SUID, 0, 0, 0)
    _call("syscall", mount_setattr, here, tree, whole_tree, attributes, len(attributes))


def switch_root(root: str) -> None:
    """Make it the root, and let go of the old one for good."""
    detach = 2
    os.chdir(root)
    _call("pivot_root", ".", ".")
    _call("umount2", ".", detach)
    os.chdir("/")


def raise_loopback() -> None:
    set_flags, up = 0x8914, 1
    with socket.socket() as handle:
        fcntl.ioctl(handle, set_flags, struct.pack("16sH22x", b"lo", up))


def leave_keyring() -> None:
    if number := _KEYCTL.get(os.uname().machine):
        join_new_session = 1
        # It fails where the kernel has no keyrings, and then there is none to leave.
        _libc.syscall(number, join_new_session, None)


def stay_inspectable() -> None:
    """A change of user would otherwise hide the process's own /proc entry from it."""
    _call("prctl", 4, 1, 0, 0, 0)


def adopt_orphans() -> None:
    _call("prctl", 36, 1, 0, 0, 0)


def die_with_parent() -> None:
    _call("prctl", 1, 9, 0, 0, 0)


def drop_capabilities() -> None:
    version_3 = 0x20080522
    _call("capset", struct.pack("Ii", version_3, 0), bytes(24))


def load_filter(seccomp: int, program: bytes) -> int:
    """`seccomp` is that call's number. Returns the descriptor on which held calls arrive."""
    set_filter, with_listener = 1, 8
    code = ctypes.create_string_buffer(program)
    header = struct.pack("HP", len(program) // 8, ctypes.addressof(code))
    return _call("syscall", seccomp, set_filter, with_listener, header)
