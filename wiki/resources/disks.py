"""Keeps a server folder that has hung, as a network share does, from taking every thread that touches it."""

import os
import threading
import time
from contextlib import suppress

PATIENCE_SECONDS = 2


class Unreachable(OSError):
    pass


class Probe(threading.Thread):
    """Asks the disk for something that no cache answers. If the disk has hung, only this thread hangs with it."""

    def __init__(self, folder: str) -> None:
        super().__init__(daemon=True)
        self.folder, self.deadline = folder, time.monotonic() + PATIENCE_SECONDS

    def run(self) -> None:
        with suppress(OSError):  # A refusal is an answer too.
            os.statvfs(self.folder)


_probes: dict[str, Probe] = {}
_starting = threading.Lock()


def require_answering(folder: str) -> None:
    """Call this before touching a server folder. Once one caller has waited in vain, the next are refused at once."""
    with _starting:
        probe = _probes.get(folder)
        if not (probe and probe.is_alive()):
            probe = _probes[folder] = Probe(folder)
            probe.start()
    probe.join(max(0, probe.deadline - time.monotonic()))
    if probe.is_alive():
        raise Unreachable(f"{folder} does not answer.")
