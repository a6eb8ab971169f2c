"""A build's snapshot as a file. Workers map it into memory, so they share one copy."""

import hashlib
import inspect
import mmap
import os
from functools import cache
from pathlib import Path

import numpy as np
import scipy

from recommender import conf, engine, mapped
from recommender.engine.threads import in_threads
from recommender.models import Build
from recommender.snapshot import Snapshot, recipe

HASHED_AT_ONCE = 16 * 1024**2

_open: dict[tuple[int, str], Snapshot] = {}


class UnusableModelError(Exception):
    """The file is missing or damaged, or was made by other code or settings. A rebuild is the cure."""


def save(build: Build, snapshot: Snapshot) -> None:
    """The snapshot also stays open, so that this process need not hold it twice."""
    path = _path(build)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        mapped.dump(snapshot, file)
        file.flush()
        os.fsync(file.fileno())
    build.checksum = _checksum(path)
    build.weights = {name: site.weights for name, site in snapshot.sites.items()}
    build.last_impression, build.last_change = snapshot.last_impression, snapshot.last_change
    build.save()
    close()
    _open[build.pk, build.checksum] = snapshot


def load(build: Build) -> Snapshot:
    """A snapshot of the caller's own, exactly as it was built."""
    try:
        if _checksum(_path(build)) == build.checksum:
            with _path(build).open("rb") as file:
                snapshot = mapped.load(file)
            if snapshot.recipe == recipe():
                return snapshot
    except OSError as error:
        raise UnusableModelError(build) from error
    raise UnusableModelError(build)


def opened(build: Build) -> Snapshot:
    """This process's snapshot, kept between tasks until another build is asked for."""
    key = build.pk, build.checksum
    if key not in _open:
        close()
        _open[key] = load(build)
    return _open[key]


def close() -> None:
    _open.clear()


def discard_all_but(build: Build | None) -> None:
    Build.objects.exclude(pk=build.pk if build else 0).delete()
    for path in conf.model_folder().glob("*.model"):
        if not build or path != _path(build):
            path.unlink(missing_ok=True)


def _path(build: Build) -> Path:
    return conf.model_folder() / f"{build.pk}.model"


def _checksum(path: Path) -> str:
    """It is checked before the file is unpickled, and covers the code, so that an upgrade never reads an old file."""
    with path.open("rb") as file:
        size = path.stat().st_size

        def digest(start: int) -> bytes:
            length = min(HASHED_AT_ONCE, size - start)
            with mmap.mmap(file.fileno(), length, offset=start, access=mmap.ACCESS_READ) as block:
                return hashlib.sha256(block).digest()

        digests = b"".join(in_threads(digest, range(0, size, HASHED_AT_ONCE)))
    return hashlib.sha256(_code_digest() + digests).hexdigest()


@cache
def _code_digest() -> bytes:
    files = [*sorted(Path(engine.__file__).parent.rglob("*.py")), Path(inspect.getfile(Snapshot))]
    versions = f"{np.__version__} {scipy.__version__}".encode()
    return hashlib.sha256(b"".join(map(Path.read_bytes, files)) + versions).digest()
