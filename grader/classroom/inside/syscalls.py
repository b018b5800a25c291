"""The system calls left to a submission that has no namespaces, as a seccomp program.

Landlock guards the contents of files. Everything else is guarded here, by listing what is allowed:
a call that a later kernel adds is refused until someone lists it. The answer is ENOSYS, on which
the C library falls back to an older call.
"""

import errno
import fcntl
import os
import socket
import stat
import tempfile
import termios
from collections.abc import Iterator

import pyseccomp
from pyseccomp import ALLOW, EQ, ERRNO, MASKED_EQ, NOTIFY, Arg

# They touch only the process itself, what it already holds, or paths that Landlock checks.
_HARMLESS = """
read readv pread64 preadv preadv2 write writev pwrite64 pwritev pwritev2 lseek sendfile splice
copy_file_range close close_range dup dup2 dup3 pipe pipe2 flock fsync fdatasync ftruncate fadvise64
stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink readlinkat
getdents getdents64 getcwd chdir fchdir creat rmdir mknod mknodat unlink
unlinkat rename renameat renameat2 link linkat symlink symlinkat
brk mmap munmap mremap mprotect madvise msync mincore membarrier get_mempolicy
fork vfork execve execveat exit exit_group wait4 waitid pidfd_open setsid setpgid arch_prctl rseq
set_tid_address set_robust_list futex sched_yield sched_getaffinity sched_getparam
sched_getscheduler sched_get_priority_min sched_get_priority_max getcpu getpriority
getpid getppid gettid getpgid getpgrp getsid getuid geteuid getresuid getgid getegid getresgid
getgroups getrlimit setrlimit getrusage times uname sysinfo getrandom
rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait sigaltstack
restart_syscall pause alarm getitimer setitimer timer_create timer_settime timer_delete
timerfd_create timerfd_settime timerfd_gettime
time gettimeofday clock_gettime clock_getres clock_nanosleep nanosleep
poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait epoll_pwait2
eventfd eventfd2 accept accept4 getsockname getpeername getsockopt shutdown recvfrom recvmsg
"""
# Landlock would let these reach any file. They do nothing, without failing, because `shutil.copy`
# and `Path.touch` call them on the submission's own files.
_IGNORED = "chmod fchmod fchmodat chown fchown lchown fchownat utime utimes utimensat futimesat"
_ATTRIBUTES = "getxattr lgetxattr fgetxattr listxattr llistxattr flistxattr"
# A filter cannot read an address or tell whose a process is. The supervisor can.
NETWORK = ("bind", "listen", "connect")
SIGNALS = ("kill", "tgkill")

_FILE_CONTROLS = """
F_DUPFD F_DUPFD_CLOEXEC F_GETFD F_SETFD F_GETFL F_SETFL F_GETLK F_SETLK F_SETLKW F_GETPIPE_SZ
"""
_DEVICE_CONTROLS = "TCGETS TIOCGWINSZ FIONBIO FIONREAD FIOCLEX FIONCLEX"
_SET_NAME, _GET_NAME = 15, 16
_CLONE_PARENT, _CLONE_NAMESPACES = 0x8000, 0x7E020000
_SOCKET_TYPE = 0xF
_LANDLOCK_GUARDS_TRUNCATION, _LANDLOCK_GUARDS_SIGNALS = 3, 6


def number(name: str) -> int:
    """Negative if this architecture, or this libseccomp, has no such call."""
    return int(pyseccomp.resolve_syscall(pyseccomp.Arch.NATIVE, name))


def program(landlock_abi: int) -> bytes:
    """Compiled once, so that a submission pays only for loading it."""
    rules = pyseccomp.SyscallFilter(ERRNO(errno.ENOSYS))
    for action, names, *conditions in _rules(landlock_abi):
        for call in map(number, names.split()):
            if call >= 0:
                rules.add_rule(action, call, *conditions)
    with tempfile.TemporaryFile() as file:
        rules.export_bpf(file)
        file.seek(0)
        return file.read()


def _rules(landlock_abi: int) -> Iterator[tuple[int, str, *tuple[Arg, ...]]]:
    yield ALLOW, _HARMLESS
    yield ERRNO(0), _IGNORED
    yield ERRNO(errno.ENOTSUP), _ATTRIBUTES
    yield NOTIFY, " ".join(NETWORK)
    yield ALLOW if landlock_abi >= _LANDLOCK_GUARDS_SIGNALS else NOTIFY, " ".join(SIGNALS)
    if landlock_abi >= _LANDLOCK_GUARDS_TRUNCATION:
        yield ALLOW, "truncate"
    # Landlock checks nothing in a fourth access mode, nor, at first, O_TRUNC with O_RDONLY.
    for name, flags in (("open", 1), ("openat", 2)):
        yield ALLOW, name, Arg(flags, MASKED_EQ, os.O_ACCMODE | os.O_TRUNC, os.O_RDONLY)
        yield ALLOW, name, Arg(flags, MASKED_EQ, os.O_ACCMODE, os.O_WRONLY)
        yield ALLOW, name, Arg(flags, MASKED_EQ, os.O_ACCMODE, os.O_RDWR)
    # A folder closed to its owner could be neither measured nor removed.
    yield ALLOW, "umask", Arg(0, MASKED_EQ, stat.S_IRWXU, 0)
    for name, mode in (("mkdir", 1), ("mkdirat", 2)):
        yield ALLOW, name, Arg(mode, MASKED_EQ, stat.S_IRWXU, stat.S_IRWXU)
    # Not F_SETOWN nor FIOSETOWN, with which a descriptor sends signals.
    for control in _FILE_CONTROLS.split():
        yield ALLOW, "fcntl", Arg(1, EQ, getattr(fcntl, control))
    for control in _DEVICE_CONTROLS.split():
        yield ALLOW, "ioctl", Arg(1, EQ, getattr(termios, control))
    for option in (_SET_NAME, _GET_NAME):
        yield ALLOW, "prctl", Arg(0, EQ, option)
    yield ALLOW, "prlimit64 sched_setaffinity", Arg(0, EQ, 0)
    yield ALLOW, "clone", Arg(0, MASKED_EQ, _CLONE_PARENT | _CLONE_NAMESPACES, 0)

    # Streams only: a datagram can be sent to any address with no `connect`. So can TCP Fast Open.
    stream = Arg(1, MASKED_EQ, _SOCKET_TYPE, socket.SOCK_STREAM)
    yield ALLOW, "socketpair", Arg(0, EQ, socket.AF_UNIX), stream
    for protocol in (0, socket.IPPROTO_TCP):
        yield ALLOW, "socket", Arg(0, EQ, socket.AF_INET), stream, Arg(2, EQ, protocol)
    for name, flags in (("sendto", 3), ("sendmsg", 2)):
        yield ALLOW, name, Arg(flags, MASKED_EQ, socket.MSG_FASTOPEN, 0)
    # Not the IP level, where a source route would send a loopback connection's packets abroad.
    for level in (socket.SOL_SOCKET, socket.IPPROTO_TCP):
        yield ALLOW, "setsockopt", Arg(1, EQ, level)
