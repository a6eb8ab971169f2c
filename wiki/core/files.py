import os
import tempfile
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from operator import attrgetter
from pathlib import Path

CHUNK = 1024**2
PRIVATE, SERVED = 0o600, 0o644  # nginx runs as another user, and must be able to read what it is to send.


def chunks_of(path: Path) -> Iterator[bytes]:
    with path.open("rb") as file:
        yield from iter(partial(file.read, CHUNK), b"")


def blanked(chunks: Iterable[bytes], blanks: Sequence[range], start: int = 0) -> Iterator[bytes]:
    """A file's chunks, from the offset `start`, with zeros for the bytes at `blanks`, which are in order and apart."""
    for chunk in chunks:
        passed = bisect_right(blanks, start, key=attrgetter("stop"))
        reached = bisect_right(blanks, start + len(chunk) - 1, key=attrgetter("start"))
        if passed < reached:
            edited = bytearray(chunk)
            for blank in blanks[passed:reached]:
                first, stop = max(blank.start - start, 0), min(blank.stop - start, len(chunk))
                edited[first:stop] = bytes(stop - first)
            chunk = bytes(edited)
        start += len(chunk)
        yield chunk


@contextmanager
def staged(folder: Path, chunks: Iterable[bytes], *, durable: bool = True, mode: int = PRIVATE) -> Iterator[Path]:
    """A complete temporary file in `folder`, to be renamed into place. It is removed if it was not."""
    folder.mkdir(parents=True, exist_ok=True)
    descriptor, name = tempfile.mkstemp(dir=folder, prefix=".", suffix=".part")
    try:
        with os.fdopen(descriptor, "wb") as file:
            os.fchmod(descriptor, mode)
            file.writelines(chunks)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        yield Path(name)
    finally:
        Path(name).unlink(missing_ok=True)


def write_atomically(path: Path, chunks: Iterable[bytes], *, durable: bool = True, mode: int = PRIVATE) -> None:
    """Readers see the old file or the new one, never a part."""
    with staged(path.parent, chunks, durable=durable, mode=mode) as temporary:
        temporary.replace(path)
