"""Runs a command that may never end, print for ever, eat all memory or start other processes."""

import os
import selectors
import signal
import subprocess
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path
from typing import Optional, Union

MEGABYTE = 1 << 20
KEPT_BYTES = 16_000  # from each end of a stream
CHECK_INTERVAL = 0.1  # in seconds

# No core dumps, and no file above a million blocks, which is 0.5 or 1 GB.
SHELL_LIMITS = [
    "sh",
    "-c",
    'ulimit -c 0; ulimit -f 1000000 2>/dev/null; exec "$@"',
    "sh",
]

# Once it is set, every run ends at once.
cancelled = threading.Event()


class Cancelled(Exception):
    pass


class Excess(Enum):
    TIME = auto()
    MEMORY = auto()


@dataclass(frozen=True)
class Limits:
    seconds: float
    megabytes: float


@dataclass
class Stream:
    """The start and the end of what a program printed."""

    head: bytes = b""
    tail: bytes = b""
    size: int = 0

    def add(self, chunk: bytes) -> None:
        room = KEPT_BYTES - len(self.head)
        self.head += chunk[:room]
        self.tail = (self.tail + chunk[room:])[-KEPT_BYTES:]
        self.size += len(chunk)

    def __str__(self) -> str:
        lost = self.size - len(self.head) - len(self.tail)
        gap = f"\n[{lost} bytes are left out]\n".encode() if lost else b""
        return (self.head + gap + self.tail).decode("utf-8", "backslashreplace")


@dataclass
class Outcome:
    status: int = 0  # negative for a signal
    excess: Optional[Excess] = None  # the limit that ended it
    seconds: float = 0
    output: Stream = field(default_factory=Stream)
    errors: Stream = field(default_factory=Stream)


def measure_session(session: int) -> dict[int, int]:
    """Maps its processes to the bytes of memory that they really use. Only Linux tells.

    A limit on address space would not do, since Mesa reserves gigabytes that it never touches.
    """
    sizes = {}
    for path in Path("/proc").glob("[0-9]*"):
        with suppress(OSError, IndexError):  # it has just ended
            fields = (path / "stat").read_bytes().rpartition(b")")[2].split()
            if int(fields[3]) == session:
                sizes[int(path.name)] = int(fields[21]) * os.sysconf("SC_PAGE_SIZE")
    return sizes


def kill_session(session: int) -> None:
    """Ninja gives each compiler a process group of its own, inside the session."""
    with suppress(OSError):
        os.killpg(session, signal.SIGKILL)
    for process in measure_session(session):
        with suppress(OSError):
            os.killpg(os.getpgid(process), signal.SIGKILL)


def read_streams(selector: selectors.BaseSelector, seconds: float) -> bool:
    """Returns whether there was anything to read."""
    ready = selector.select(seconds)
    for key, _ in ready:
        if chunk := os.read(key.fd, MEGABYTE):
            key.data.add(chunk)
        else:
            selector.unregister(key.fd)
    return bool(ready)


def watch(
    process: "subprocess.Popen[bytes]", selector: selectors.BaseSelector, limits: Limits
) -> Optional[Excess]:
    start = checked = time.monotonic()
    while process.poll() is None:
        if selector.get_map():
            read_streams(selector, CHECK_INTERVAL)
        else:
            with suppress(subprocess.TimeoutExpired):
                process.wait(CHECK_INTERVAL)
        if cancelled.is_set():
            raise Cancelled
        now = time.monotonic()
        if now - start > limits.seconds:
            return Excess.TIME
        if now - checked >= CHECK_INTERVAL:
            checked = now
            if sum(measure_session(process.pid).values()) > limits.megabytes * MEGABYTE:
                return Excess.MEMORY
    return None


def run(
    command: Sequence[Union[str, Path]],
    folder: Path,
    environment: dict[str, str],
    limits: Limits,
) -> Outcome:
    """Its standard input is empty. No process that it started is left afterwards."""
    outcome = Outcome()
    start = time.monotonic()
    with selectors.DefaultSelector() as selector, subprocess.Popen(
        [*SHELL_LIMITS, *command],
        cwd=folder,
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
    ) as process:
        try:
            assert process.stdout and process.stderr
            selector.register(process.stdout, selectors.EVENT_READ, outcome.output)
            selector.register(process.stderr, selectors.EVENT_READ, outcome.errors)
            outcome.excess = watch(process, selector, limits)
        finally:
            kill_session(process.pid)
        # One read empties a pipe. Waiting for its end could take for ever, if a process escaped.
        read_streams(selector, 0)
    outcome.status = process.returncode
    outcome.seconds = time.monotonic() - start
    return outcome
