"""Keeps a set of child processes alive.

Children are forked from one process that has already loaded Django, so they share most of their memory.
"""

import gc
import logging
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess

from django.db import connections

log = logging.getLogger(__name__)

GRACE_SECONDS = 8
STOP_SIGNALS = (signal.SIGTERM, signal.SIGINT, signal.SIGHUP)


def supervise(children: dict[str, Callable[[], None]]) -> None:
    """Run each function in a process of its own, and again whenever it ends, until told to stop."""
    stopping = threading.Event()
    for number in STOP_SIGNALS:
        signal.signal(number, lambda *_: stopping.set())
    connections.close_all()
    gc.freeze()  # Otherwise each child's collector writes to, and so copies, the shared pages.
    running = {name: _start(name, target) for name, target in children.items()}
    try:
        while not stopping.is_set():
            wait([process.sentinel for process in running.values()], 1)
            for name, process in running.items():
                if process.is_alive():
                    continue
                if process.exitcode:
                    log.warning("%s ended with status %s; starting it again", name, process.exitcode)
                _kill_group(process)
                if not stopping.wait(1 if process.exitcode else 0):
                    running[name] = _start(name, children[name])
    finally:
        _stop(list(running.values()))


def _start(name: str, target: Callable[[], None]) -> BaseProcess:
    process = multiprocessing.get_context("fork").Process(target=_child, args=[target, os.getpid()], name=name)
    process.start()
    return process


def _child(target: Callable[[], None], supervisor: int) -> None:
    os.setpgid(0, 0)  # Its own children can then be found, however it dies.
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_DFL)

    def end_with_supervisor() -> None:
        while os.getppid() == supervisor:
            time.sleep(1)
        os.killpg(0, signal.SIGKILL)

    threading.Thread(target=end_with_supervisor, daemon=True).start()
    target()


def _stop(processes: list[BaseProcess]) -> None:
    deadline = time.monotonic() + GRACE_SECONDS
    for process in processes:
        process.terminate()
    for process in processes:
        wait([process.sentinel], max(0, deadline - time.monotonic()))
        _kill_group(process)
        process.join()


def _kill_group(process: BaseProcess) -> None:
    assert process.pid
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
