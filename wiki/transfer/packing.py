"""Writing an export's files as a zip or a folder, in constant memory."""

import io
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from django.utils import timezone

from wiki.core.files import blanked, chunks_of, write_atomically


class Blanked(NamedTuple):
    """A file that is written with zeros for some of its bytes."""

    file: Path
    blanks: list[range]


Content = str | Path | Blanked | Iterator[bytes]
Files = Iterable[tuple[str, Content]]


def zipped(files: Files) -> Iterator[bytes]:
    """A zip file, made as it is read."""
    pipe = Pipe()
    with zipfile.ZipFile(pipe, "w") as archive:
        for path, content in files:
            member = zipfile.ZipInfo(path, timezone.now().timetuple()[:6])
            member.compress_type = zipfile.ZIP_DEFLATED if isinstance(content, str | Iterator) else zipfile.ZIP_STORED
            member.external_attr = 0o644 << 16
            with archive.open(member, "w", force_zip64=True) as entry:
                for chunk in _chunks(content):
                    entry.write(chunk)
                    yield pipe.drain()
    yield pipe.drain()


def write_folder(files: Files, folder: Path) -> None:
    for path, content in files:
        write_atomically(folder / path, _chunks(content), durable=False)


def _chunks(content: Content) -> Iterator[bytes]:
    if isinstance(content, Blanked):
        return blanked(chunks_of(content.file), content.blanks)
    if isinstance(content, Path):
        return chunks_of(content)
    return iter([content.encode()]) if isinstance(content, str) else content


class Pipe(io.RawIOBase):
    """Holds what is written until it is drained."""

    def __init__(self) -> None:
        self.parts: list[bytes] = []

    def write(self, data: Any) -> int:
        self.parts.append(bytes(data))
        return len(data)

    def drain(self) -> bytes:
        parts, self.parts = self.parts, []
        return b"".join(parts)
