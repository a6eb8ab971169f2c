"""Runs whatever opens a member's file in a child process, under caps on memory and time.

A file that crashes its decoder, hangs it or exhausts it costs one child, and the caller gets `Undecodable`. Children
are kept for the next call, since starting one costs far more than reading most files.
"""

import os
import resource
import signal
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any, TypeVar

Result = TypeVar("Result")

MOST_MEMORY = 2 * 1024**3  # Enough for the pixels of a 200-megapixel photo, twice.
MOST_SECONDS = 60
MOST_CHILDREN = 2  # Of one process. Further callers wait.
IDLE_SECONDS = 60  # Then a child ends by itself.
GRACE_SECONDS = 10


class Undecodable(Exception):
    """The decoder raised an error, crashed or passed a cap. The message says which, for the log."""


def in_child(function: Callable[..., Result], *arguments: Any, seconds: int = MOST_SECONDS) -> Result:
    """Return `function(*arguments)`, computed in a child. Programs that the function starts share its caps.

    The function, its arguments and its result are pickled. The child has no settings and no database, so the
    function's module must import no models.
    """
    return _decoders.call(function, *arguments, seconds=seconds)


class Pool:
    """A bounded number of children. Long work needs a pool of its own, so that pages do not wait behind it."""

    def __init__(self, size: int) -> None:
        self.turns = threading.Semaphore(size)
        self.idle: list[Child] = []
        os.register_at_fork(after_in_child=self.idle.clear)

    def call(self, function: Callable[..., Result], *arguments: Any, seconds: int) -> Result:
        with self.turns:
            child = self._idle_child() or Child()
            try:
                succeeded, result = child.call(function, arguments, seconds)
            except BaseException:
                child.stop()
                raise
            self.idle.append(child)
        if not succeeded:
            raise Undecodable(result)
        return result

    def _idle_child(self) -> "Child | None":
        with suppress(IndexError):
            while not (child := self.idle.pop()).is_ready:
                child.stop()
            return child
        return None


class Child:
    def __init__(self) -> None:
        ours, theirs = socket.socketpair()
        environment = {name: os.environ[name] for name in ("PATH", "LANG", "LC_ALL") if name in os.environ}
        with theirs:
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__],
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                env=environment | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
                process_group=0,
            )
        self.connection = Connection(ours.detach())
        self.last_used = time.monotonic()

    def call(self, function: Callable[..., Any], arguments: tuple, seconds: int) -> tuple[bool, Any]:
        try:
            self.connection.send((function, arguments, seconds))
            if not self.connection.poll(seconds):
                raise Undecodable(f"The decoder took more than {seconds} seconds.")
            self.last_used = time.monotonic()
            return self.connection.recv()
        except (EOFError, ConnectionError):
            raise Undecodable("The decoder crashed.") from None

    @property
    def is_ready(self) -> bool:
        return time.monotonic() - self.last_used < IDLE_SECONDS - GRACE_SECONDS and self.process.poll() is None

    def stop(self) -> None:
        self.connection.close()
        if self.process.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
        with suppress(subprocess.TimeoutExpired):  # A read from a hung disk outlasts any signal.
            self.process.wait(1)


_decoders = Pool(MOST_CHILDREN)


def _serve(connection: Connection) -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(EOFError, ConnectionError):
        while connection.poll(IDLE_SECONDS):
            function, arguments, seconds = connection.recv()
            signal.alarm(seconds + GRACE_SECONDS)  # It ends a child whose parent was killed.
            try:
                answer = True, function(*arguments)
            except Exception as error:  # Parsers of damaged files raise all sorts.
                answer = False, repr(error)
            connection.send(answer)
            signal.alarm(0)


if __name__ == "__main__":
    _serve(Connection(os.dup(sys.stdin.fileno())))
