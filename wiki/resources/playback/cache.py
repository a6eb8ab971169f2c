"""Converted pieces, kept on disk up to a limit, and the few conversions that may run at once.

No request waits for a conversion: it starts one if a slot is free, and the player asks again. Slots and pieces are
claimed by locks on files, which hold across the site's processes and end with them.
"""

import fcntl
import logging
import os
import threading
import time
import zlib
from contextlib import ExitStack, suppress
from pathlib import Path

from wiki.core import conf
from wiki.core.decoding import Pool, Undecodable
from wiki.resources.playback import ffmpeg
from wiki.resources.playback.ffmpeg import Piece
from wiki.resources.playback.probing import Streams

log = logging.getLogger(__name__)

SLOTS = max(2, (os.cpu_count() or 1) // 2)
CLAIMS = 256  # Pieces share this many locks, so that the locks' files need no tidying.
PIECE_LIMIT_SECONDS = 120
SUBTITLES_LIMIT_SECONDS = 900  # They are spread through the whole file.
RETRY_SECONDS = 60

_converters = Pool(SLOTS)


def folder() -> Path:
    return conf.data_folder() / "cache" / "pieces"


def piece_of(resource_id: int, file: Path, streams: Streams, piece: Piece) -> Path | None:
    """Return the piece, or None if it is not ready yet. Raises Undecodable if it has lately failed."""
    status = file.stat()
    target = folder() / "-".join(map(str, (resource_id, status.st_mtime_ns, status.st_size, *piece)))
    with suppress(FileNotFoundError):
        os.utime(target, ns=(time.time_ns(), target.stat().st_mtime_ns))  # The least lately used go first.
        return target
    with suppress(FileNotFoundError):
        if abs(time.time() - target.with_suffix(".failed").stat().st_mtime) < RETRY_SECONDS:
            raise Undecodable(target.name)
    slots = range(1 if piece.kind == "subtitles" else SLOTS)  # Slow subtitles must leave a slot for playing.
    with ExitStack() as locks:
        is_ours = _lock(locks, f"piece-{zlib.crc32(target.name.encode()) % CLAIMS}") and not target.exists()
        if is_ours and any(_lock(locks, f"slot-{slot}") for slot in slots):
            arguments = locks.pop_all(), file, streams, piece, target
            threading.Thread(target=_convert, args=arguments, daemon=True).start()
    return None


def _lock(locks: ExitStack, name: str) -> bool:
    path = folder().with_name("piece-locks") / name
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        fcntl.flock(locks.enter_context(path.open("w")), fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def _convert(locks: ExitStack, file: Path, streams: Streams, piece: Piece, target: Path) -> None:
    seconds = SUBTITLES_LIMIT_SECONDS if piece.kind == "subtitles" else PIECE_LIMIT_SECONDS
    with locks:
        _make_room(target.parent)
        try:
            _converters.call(ffmpeg.make, file, streams, piece, target, seconds=seconds)
        except Undecodable as error:
            log.warning("Could not convert %s of %s: %s", piece, file, error)
            target.with_suffix(".failed").touch()


def _make_room(pieces: Path) -> None:
    pieces.mkdir(exist_ok=True)
    kept = []
    for path in pieces.iterdir():
        with suppress(FileNotFoundError):
            kept.append((path.stat(), path))
    excess = sum(status.st_size for status, _path in kept) - conf.conversion_cache_bytes()
    for status, path in sorted(kept, key=lambda pair: pair[0].st_atime):
        if excess <= 0:
            return
        path.unlink(missing_ok=True)
        excess -= status.st_size
