"""Finds where an MP4 or QuickTime file names the place where it was recorded.

Those bytes are blanked as the file is sent. Nothing moves, so ranges still work, and no copy is made.
"""

import struct
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple

from wiki.resources.models import media_type_of

CONTAINERS = {b"": {b"moov"}, b"moov": {b"trak", b"udta"}, b"trak": {b"udta"}, b"udta": set()}
PLACES = {b"\xa9xyz", b"loci"}  # Android and older iPhones; 3GPP and ffmpeg.
XMP_UUID = bytes.fromhex("be7acfcb97a942e89c71999491e3afac")
MOST_ATOMS = 1000
LONGEST_READ = 256 * 1024


class Atom(NamedTuple):
    kind: bytes
    body: range


def places_in(file: Path, name: str) -> list[range]:
    """The bytes to send as zeros. They leave empty values, in atoms that keep their sizes and types."""
    if not (media_type_of(name).startswith(("video/", "audio/")) and file.is_file()):
        return []
    with file.open("rb") as stream:
        atoms = Atoms(stream)
        return [span for span in _places(atoms, Atom(b"", range(file.stat().st_size))) if span]


class Atoms:
    """Reads at most `MOST_ATOMS` headers in all, whatever the file claims to hold."""

    def __init__(self, stream: BinaryIO) -> None:
        self.stream, self.budget = stream, iter(range(MOST_ATOMS))

    def read(self, span: range) -> bytes:
        self.stream.seek(span.start)
        return self.stream.read(min(len(span), LONGEST_READ))

    def within(self, span: range) -> Iterator[Atom]:
        while len(span) >= 8 and next(self.budget, None) is not None:
            size, kind, long_size = struct.unpack(">I4sQ", self.read(span[:16]).ljust(16, b"\0"))
            header, size = (16, long_size) if size == 1 else (8, size or len(span))
            if size < header or kind == b"moof":  # Only pictures and sound follow the first fragment.
                return
            yield Atom(kind, span[header:size])
            span = span[size:]


def _places(atoms: Atoms, parent: Atom) -> Iterator[range]:
    for atom in atoms.within(parent.body):
        if atom.kind in CONTAINERS[parent.kind]:
            yield from _places(atoms, atom)
        elif atom.kind == b"meta":
            yield from _tagged_places(atoms, atom.body)
        elif atom.kind in PLACES:
            yield atom.body[4:]
        elif atom.kind == b"XMP_" and b"GPS" in atoms.read(atom.body):
            yield atom.body
        elif atom.kind == b"uuid" and atoms.read(atom.body[:16]) == XMP_UUID and b"GPS" in atoms.read(atom.body):
            yield atom.body[16:]


def _tagged_places(atoms: Atoms, meta: range) -> Iterator[range]:
    """A tag's type is a name, or else the number of a key such as `com.apple.quicktime.location.ISO6709`."""
    has_version = atoms.read(meta[:4]) == bytes(4)  # In MP4, but not in QuickTime.
    parts = dict(atoms.within(meta[4:] if has_version else meta))
    keys = enumerate(atoms.within(parts.get(b"keys", range(0))[8:]), 1)
    places = PLACES | {number.to_bytes(4) for number, key in keys if b"location" in atoms.read(key.body[:200])}
    for tag in atoms.within(parts.get(b"ilst", range(0))):
        if tag.kind in places:
            yield from (value.body[8:] for value in atoms.within(tag.body) if value.kind == b"data")
