"""Finds the GPS data in a TIFF, a Photoshop file or a camera's raw photo, and in the previews inside it."""

import re
from collections.abc import Iterator
from mmap import mmap
from typing import Literal

from wiki.resources.locations.photos import GPS, places_in_xmp

# A TIFF structure follows each of these: in a JPEG preview, in a Photoshop resource, and in Canon's box for GPS.
EMBEDDED_TIFF = re.compile(rb"(?:Exif\0\0|8BIM\x04\x22\0\0....|CMT4)(?=II\*\0|MM\0\*)", re.DOTALL)
BIG_TIFF = 43
SIZE_OF_TYPE = {3: 2, 4: 4, 5: 8, 8: 2, 9: 4, 10: 8, 11: 4, 12: 8, 13: 4, 16: 8, 17: 8, 18: 8}  # Others take a byte.


def places_in(content: mmap) -> Iterator[range]:
    """Yield the bytes to send as zeros. They leave each GPS directory empty."""
    if content[:2] in (b"II", b"MM"):
        yield from Tiff(content, 0).places()
    for match in EMBEDDED_TIFF.finditer(content):
        tiff = Tiff(content, match.end())
        yield from tiff.whole(tiff.first) if match[0] == b"CMT4" else tiff.places()
    yield from places_in_xmp(content)


class Tiff:
    """A chain of directories of tags. Offsets count from `base`."""

    def __init__(self, content: mmap, base: int) -> None:
        self.content, self.base = content, base
        self.order: Literal["little", "big"] = "little" if content[base : base + 2] == b"II" else "big"
        self.offset_size, self.count_size = (8, 8) if self._number(2, 2) == BIG_TIFF else (4, 2)
        self.first = self._offset(self.offset_size)

    def places(self) -> Iterator[range]:
        directory, seen = self.first, {0}
        while directory not in seen:
            seen.add(directory)
            entries = self._entries(directory)
            for entry in entries:
                if self._number(entry, 2) == GPS and (gps := self._offset(entry + 4 + self.offset_size)):
                    yield from self.whole(gps)
            directory = self._offset(entries.stop)

    def whole(self, directory: int) -> Iterator[range]:
        """Yield the bytes of a directory, and of the values that are too long to lie inside it."""
        entries = self._entries(directory)
        yield range(self.base + directory, self.base + entries.stop)
        for entry in entries:
            size = SIZE_OF_TYPE.get(self._number(entry + 2, 2), 1) * self._offset(entry + 4)
            if size > self.offset_size:
                start = self.base + self._offset(entry + 4 + self.offset_size)
                yield range(start, start + size)

    def _entries(self, directory: int) -> range:
        start, entry_size = directory + self.count_size, 4 + 2 * self.offset_size
        stop = start + entry_size * self._number(directory, self.count_size)
        return range(start, min(stop, len(self.content) - self.base), entry_size)

    def _offset(self, position: int) -> int:
        return self._number(position, self.offset_size)

    def _number(self, position: int, size: int) -> int:
        return int.from_bytes(self.content[self.base + position : self.base + position + size], self.order)
