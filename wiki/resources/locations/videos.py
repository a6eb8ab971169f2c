"""Finds where an MP4 or QuickTime file names the place where it was recorded: in its tags, and in a GPS track.

Those bytes are blanked as the file is sent. Nothing moves, so ranges still work, and no copy is made.
"""

import os
import re
import struct
from collections.abc import Iterator
from itertools import islice
from typing import BinaryIO, NamedTuple

CONTAINERS = {b"": {b"moov"}, b"moov": {b"trak", b"udta"}, b"trak": {b"udta"}, b"udta": set()}
PLACES = {b"\xa9xyz", b"loci"}  # Android and older iPhones; 3GPP and ffmpeg.
TELEMETRY = {b"GPMF", b"gps0", b"gsen", b"GPS_", b"gpsa"}  # GoPro's; dashcams'.
FREE_FORM = {b"XMP_", b"free", b"skip"}
JPEG_XL_METADATA = {b"Exif", b"xml ", b"brob"}
INSTA360_ENDING = b"8db42d694ccc418790edff439fe026bf"
INSTA360_FOOTER = 40  # It begins with the length of the telemetry that ends the file.

HARMLESS_TRACKS = {b"vide", b"soun", b"tmcd", b"hint", b"auxv", b"pict", b"subp", b"clcp"}
TEXT_TRACKS = {b"text", b"sbtl", b"subt"}
POSITION = re.compile(rb"GPS|gps |\$?G[PN](?:RMC|GGA)|(?i:latitude)|\d\.\d{4,}\D{1,4}\d+\.\d{4,}")
LONGEST_READ = 16 * 1024**2


class CannotBeCleaned(Exception):
    pass


class Atom(NamedTuple):
    kind: bytes
    body: range


class Atoms:
    def __init__(self, stream: BinaryIO) -> None:
        self.stream = stream

    def read(self, span: range) -> bytes:
        self.stream.seek(span.start)
        return self.stream.read(min(len(span), LONGEST_READ))

    def within(self, span: range) -> Iterator[Atom]:
        while len(span) >= 8:
            size, kind, long_size = struct.unpack(">I4sQ", self.read(span[:16]).ljust(16, b"\0"))
            header, size = (16, long_size) if size == 1 else (8, size or len(span))
            if size < header or kind == b"moof":  # Only samples follow the first fragment.
                return
            yield Atom(kind, span[header:size])
            span = span[size:]

    def find(self, span: range, *path: bytes) -> range:
        """Return the body of the atom at the end of a path, which is empty if there is none."""
        for kind in path:
            span = next((atom.body for atom in self.within(span) if atom.kind == kind), range(0))
        return span

    def table(self, span: range, layout: str) -> list[tuple[int, ...]]:
        if len(span) > LONGEST_READ:
            raise CannotBeCleaned("A table of samples is too long.")
        whole_rows = len(span) - len(span) % struct.calcsize(layout)
        return list(struct.iter_unpack(layout, self.read(span[:whole_rows])))


def places_in(stream: BinaryIO) -> Iterator[range]:
    """Yield the bytes to send as zeros. They leave empty values, in atoms that keep their sizes and types."""
    atoms, whole = Atoms(stream), range(stream.seek(0, os.SEEK_END))
    yield from _places(atoms, Atom(b"", whole))
    footer = atoms.read(whole[-INSTA360_FOOTER:])
    if footer.endswith(INSTA360_ENDING):
        yield whole[-int.from_bytes(footer[:4], "little") :]


def _places(atoms: Atoms, parent: Atom) -> Iterator[range]:
    for atom in atoms.within(parent.body):
        if atom.kind == b"trak":
            yield from _track_places(atoms, atom.body, movie=parent.body)
        if atom.kind in CONTAINERS[parent.kind]:
            yield from _places(atoms, atom)
        elif atom.kind == b"meta":
            yield from _tagged_places(atoms, atom.body)
        elif atom.kind in PLACES:
            yield atom.body[4:]
        elif atom.kind == b"gps ":  # A dashcam's index of the readings that lie among the frames.
            yield from (range(start, start + size) for start, size in atoms.table(atom.body[8:], ">II"))
            yield atom.body
        elif atom.kind in TELEMETRY or (atom.kind in FREE_FORM and POSITION.search(atoms.read(atom.body))):
            yield atom.body
        elif atom.kind == b"uuid" and POSITION.search(atoms.read(atom.body)):
            yield atom.body[16:]
        elif atom.kind in JPEG_XL_METADATA:
            yield atom.body


def _tagged_places(atoms: Atoms, meta: range) -> Iterator[range]:
    """A tag's type is a name, or else the number of a key such as `com.apple.quicktime.location.ISO6709`."""
    has_version = atoms.read(meta[:4]) == bytes(4)  # In MP4, but not in QuickTime.
    parts = dict(atoms.within(meta[4:] if has_version else meta))
    keys = enumerate(atoms.within(parts.get(b"keys", range(0))[8:]), 1)
    places = PLACES | {number.to_bytes(4) for number, key in keys if b"location" in atoms.read(key.body[:200])}
    for tag in atoms.within(parts.get(b"ilst", range(0))):
        if tag.kind in places:
            yield from (value.body[8:] for value in atoms.within(tag.body) if value.kind == b"data")


def _track_places(atoms: Atoms, track: range, movie: range) -> list[range]:
    """Return all the samples of a track of data, whoever made the camera, and of subtitles that give positions."""
    handler = atoms.read(atoms.find(track, b"mdia", b"hdlr")[8:12])
    if not handler or handler in HARMLESS_TRACKS:
        return []
    tables = atoms.find(track, b"mdia", b"minf", b"stbl")
    description = atoms.read(atoms.find(tables, b"stsd"))
    if b"mebx" in description and b"location" not in description:  # Apple's tracks list what they hold.
        return []
    chunks = list(_chunks(atoms, tables))
    if handler in TEXT_TRACKS:
        return chunks if any(POSITION.search(atoms.read(chunk)) for chunk in chunks) else []
    if atoms.find(movie, b"mvex"):
        raise CannotBeCleaned("A track of data is spread over fragments.")
    return chunks


def _chunks(atoms: Atoms, tables: range) -> Iterator[range]:
    """Yield the runs of a track's samples, by ISO/IEC 14496-12, section 8.7."""
    starts = atoms.table(atoms.find(tables, b"stco")[8:], ">I") or atoms.table(atoms.find(tables, b"co64")[8:], ">Q")
    if not (sizes_atom := atoms.find(tables, b"stsz")) and starts:
        raise CannotBeCleaned("A track does not give the sizes of its samples.")
    common_size = int.from_bytes(atoms.read(sizes_atom[4:8]))
    sizes = (size for (size,) in atoms.table(sizes_atom[12:], ">I"))
    counts_from = {first: count for first, count, _format in atoms.table(atoms.find(tables, b"stsc")[8:], ">III")}
    count = 0
    for number, (start,) in enumerate(starts, 1):
        count = counts_from.get(number, count)
        yield range(start, start + (common_size * count or sum(islice(sizes, count))))
