"""Makes the pieces that the player asks for. Call `make` in a child process.

Picture and sound are separate fragmented MP4s, each of `PIECE_SECONDS`, which keep the times that they have in the
file. So any piece can be made without those before it, and a change of sound track converts no picture again.
"""

import os
import shutil
import subprocess
from pathlib import Path
from typing import NamedTuple

from wiki.core.files import SERVED, staged
from wiki.resources.playback.probing import Streams

FFMPEG = shutil.which("ffmpeg")
# No playlist format is among these, as a playlist could make ffmpeg read any other file.
CONTAINERS = "mov,matroska,avi,ogg,mpeg,mpegts,mpegvideo,asf,flv,mp3,flac,wav,aiff,aac,ape"
GUARDS = ["-nostdin", "-v", "error", "-protocol_whitelist", "file", "-format_whitelist", CONTAINERS]

PIECE_SECONDS = 8  # Exactly 375 frames of AAC at 48 kHz, so that pieces of sound join without a click.
SOUND_MARGIN = 0.256  # Twelve such frames either side, in which the encoder settles. The player drops them.
TIME_OFFSET = 10  # Added to every time, since an MP4 cannot start before zero and a decoder may have to.
RUN_UP_SECONDS = 12  # A container with no index is entered this early, to meet a key frame in time.
INDEXED = ("Matroska", "WebM", "MPEG-4")
NICENESS = 15

DEINTERLACE = "yadif=deint=interlaced"
FIT_FULL_HD = "scale='min(1920,iw)':'min(1080,ih)':force_original_aspect_ratio=decrease:force_divisible_by=2"
H264 = ["-c:v", "libx264", "-preset", "superfast", "-crf", "22", "-maxrate", "10M", "-bufsize", "20M"]
FRAGMENTED_MP4 = [
    *("-output_ts_offset", str(TIME_OFFSET), "-avoid_negative_ts", "disabled", "-use_editlist", "0"),
    *("-movflags", "empty_moov+default_base_moof+frag_keyframe+frag_discont", "-f", "mp4"),
]


class Piece(NamedTuple):
    kind: str  # "repackaged" or "converted" picture, "sound", or a whole stream of "subtitles".
    stream: int
    number: int


def make(file: Path, streams: Streams, piece: Piece, target: Path) -> None:
    assert FFMPEG
    os.setpriority(os.PRIO_PROCESS, 0, max(NICENESS, os.getpriority(os.PRIO_PROCESS, 0)))  # Pages come first.
    start, stop = piece.number * PIECE_SECONDS, (piece.number + 1) * PIECE_SECONDS
    entry = start if streams.container in INDEXED else start - RUN_UP_SECONDS
    if piece.kind == "subtitles":
        entry, output = 0, ["-map", f"0:s:{piece.stream}", "-f", "webvtt"]
    elif piece.kind == "sound":
        entry, output = entry - 1, _sound(piece.stream, max(start - SOUND_MARGIN, 0), stop + SOUND_MARGIN)
    elif piece.kind == "repackaged":  # It starts at the key frame before, and the player overlaps it.
        output = ["-map", "0:V:0", "-c:v", "copy", "-to", str(stop), *FRAGMENTED_MP4]
    else:
        output = _picture(start, stop)
    source = [*(["-ss", str(entry)] if entry > 0 else []), "-threads", "4", "-i", f"file:{file}"]
    only_streams = ["-copyts", "-start_at_zero", "-map_metadata", "-1", "-map_chapters", "-1"]  # No tag of a place.
    with staged(target.parent, [], durable=False, mode=SERVED) as temporary:
        command = [FFMPEG, *GUARDS, *source, *only_streams, *output, "-y", f"file:{temporary}"]
        if (done := subprocess.run(command, capture_output=True)).returncode:
            raise RuntimeError(done.stderr[-500:].decode(errors="replace"))
        temporary.replace(target)


def _picture(start: float, stop: float) -> list[str]:
    filters = f"trim={start}:{stop},{DEINTERLACE},{FIT_FULL_HD},format=yuv420p"
    timing = ["-vsync", "vfr", "-enc_time_base", "1:90000"]
    return ["-map", "0:V:0", "-vf", filters, *timing, *H264, "-threads", "4", *FRAGMENTED_MP4]


def _sound(stream: int, start: float, stop: float) -> list[str]:
    filters = f"aresample=48000:async=1,atrim={start}:{stop}"
    return ["-map", f"0:a:{stream}", "-af", filters, "-ac", "2", "-c:a", "aac", "-b:a", "192k", *FRAGMENTED_MP4]
