"""Confining this process for good: its files by Landlock, and all else by seccomp."""

import errno
import os
import site
import sys
import sysconfig
from pathlib import Path
from typing import Any

from oandx.course.folders import PACKAGE

MOST_WRITTEN = 50 * 10**6  # bytes in one file

# Any other system call is refused. So there are no sockets, no new processes, and no
# changes to a file's permissions, owner or times, which Landlock would let through.
_SYSTEM_CALLS = """
    read readv pread64 write writev pwrite64 lseek sendfile open openat close dup dup2
    dup3 pipe pipe2 fsync fdatasync ftruncate flock getcwd chdir fchdir umask
    stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2
    readlink readlinkat getdents64 mkdir mkdirat rmdir unlink unlinkat rename renameat
    brk mmap mremap munmap mprotect madvise msync mbind membarrier
    futex set_robust_list rseq sched_yield sched_getaffinity getcpu exit exit_group
    poll ppoll select pselect6 epoll_create1 epoll_ctl epoll_wait epoll_pwait
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall pause
    alarm setitimer getitimer nanosleep clock_nanosleep clock_gettime clock_getres
    gettimeofday time times getrusage getrlimit sysinfo uname getrandom
    getpid getppid gettid getuid geteuid getgid getegid
"""
_CLONE_THREAD = 0x10000
_SYSTEM_FILES = """
    /lib /lib64 /usr/lib /usr/lib64 /usr/local/lib /etc/ld.so.cache
    /usr/share/zoneinfo /dev/urandom
"""


def confine(scratch: Path) -> None:
    """Call it before any thread is started."""
    if sys.platform != "linux":
        raise OSError("only Linux has the means")
    import resource

    resource.setrlimit(resource.RLIMIT_FSIZE, (MOST_WRITTEN, MOST_WRITTEN))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    calls = _system_calls()  # First, since finding libseccomp runs a program.
    _limit_files(scratch)
    calls.load()


def _readable() -> list[Path]:
    """Python and its libraries. Not `sys.path`, which may hold the hidden tests."""
    places = [sysconfig.get_path("stdlib"), f"{sys.base_prefix}/lib", str(PACKAGE)]
    places += [*site.getsitepackages(), site.getusersitepackages()]
    return [Path(place) for place in (*places, *_SYSTEM_FILES.split())]


def _limit_files(scratch: Path) -> None:
    from landlockpy import AccessFS, Ruleset

    read = AccessFS.READ_FILE | AccessFS.READ_DIR
    write = AccessFS.WRITE_FILE | AccessFS.TRUNCATE
    make = AccessFS.MAKE_REG | AccessFS.MAKE_DIR | AccessFS.REFER
    remove = AccessFS.REMOVE_FILE | AccessFS.REMOVE_DIR
    with Ruleset() as rules:
        for path in filter(os.path.exists, _readable()):
            rules.allow_path(path, read if path.is_dir() else AccessFS.READ_FILE)
        rules.allow_path(os.devnull, AccessFS.READ_FILE | write)
        rules.allow_path(scratch, read | write | make | remove)
        rules.restrict()


def _system_calls() -> Any:
    import fcntl

    from pyseccomp import ALLOW, EQ, ERRNO, MASKED_EQ, Arg, SyscallFilter

    calls = SyscallFilter(ERRNO(errno.EPERM))
    for name in _SYSTEM_CALLS.split():
        calls.add_rule(ALLOW, name)
    calls.add_rule(ALLOW, "clone", Arg(0, MASKED_EQ, _CLONE_THREAD, _CLONE_THREAD))
    calls.add_rule(ALLOW, "prlimit64", Arg(2, EQ, 0))  # Read a limit, but not set one.
    for name in ("kill", "tgkill"):
        calls.add_rule(ALLOW, name, Arg(0, EQ, os.getpid()))
    # The others can send signals to any process.
    for command in "DUPFD", "DUPFD_CLOEXEC", "GETFD", "SETFD", "GETFL", "SETFL":
        calls.add_rule(ALLOW, "fcntl", Arg(1, EQ, getattr(fcntl, f"F_{command}")))
    # On these errors, callers turn to a call that is allowed.
    calls.add_rule(ERRNO(errno.ENOSYS), "clone3")
    calls.add_rule(ERRNO(errno.ENOTTY), "ioctl")
    return calls
