import os
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

CHUNK = 1024**2


def chunks_of(path: Path) -> Iterator[bytes]:
    with path.open("rb") as file:
        yield from iter(partial(file.read, CHUNK), b"")


def blanked(chunks: Iterable[bytes], blanks: Sequence[range], start: int = 0) -> Iterator[bytes]:
    """A file's chunks, from the offset `start`, with zeros for the bytes at `blanks`."""
    for chunk in chunks:
        for blank in blanks:
            first, stop = max(blank.start - start, 0), min(blank.stop - start, len(chunk))
            if first < stop:
                chunk = chunk[:first] + bytes(stop - first) + chunk[stop:]
        start += len(chunk)
        yield chunk


@contextmanager
def staged(folder: Path, chunks: Iterable[bytes], *, durable: bool = True) -> Iterator[Path]:
    """A complete temporary file in `folder`, to be renamed into place. It is removed if it was not."""
    folder.mkdir(parents=True, exist_ok=True)
    descriptor, name = tempfile.mkstemp(dir=folder, prefix=".", suffix=".part")
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.writelines(chunks)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        yield Path(name)
    finally:
        Path(name).unlink(missing_ok=True)


def write_atomically(path: Path, chunks: Iterable[bytes], *, durable: bool = True) -> None:
    """Readers see the old file or the new one, never a part."""
    with staged(path.parent, chunks, durable=durable) as temporary:
        temporary.replace(path)
