"""What a video or sound file holds. Call `streams_of` through `decoding.in_child`."""

from pathlib import Path
from typing import Any, NamedTuple

# MediaInfo's names for containers and codecs, with those that `canPlayType` knows. No browser plays any others.
CONTAINERS = {
    "ADTS": "audio/aac",
    "FLAC": "audio/flac",
    "MPEG Audio": "audio/mpeg",
    "MPEG-4": "video/mp4",
    "Matroska": "video/x-matroska",
    "Ogg": "video/ogg",
    "Wave": "audio/wav",
    "WebM": "video/webm",
}
CODECS = {
    "AAC": "mp4a.40.2",
    "AC-3": "ac-3",
    "ALAC": "alac",
    "AV1": "av01.0.08M.08",
    "AVC": "avc1.640028",
    "E-AC-3": "ec-3",
    "FLAC": "flac",
    "HEVC": "hvc1.1.6.L120.90",
    "MP3": "mp3",
    "Opus": "opus",
    "PCM": "1",
    "Vorbis": "vorbis",
    "VP8": "vp8",
    "VP9": "vp09.00.10.08",
}
WRITTEN_SUBTITLES = {"UTF-8", "ASS", "SSA", "Timed Text", "D_WEBVTT/SUBTITLES", "S_TEXT/WEBVTT"}  # Not pictures.


class Stream(NamedTuple):
    number: int  # Among the file's streams of its kind, as ffmpeg counts them.
    codec: str
    language: str
    title: str
    is_default: bool


class Streams(NamedTuple):
    container: str = ""
    seconds: float = 0
    video: Stream | None = None
    sounds: tuple[Stream, ...] = ()
    subtitles: tuple[Stream, ...] = ()

    @property
    def usual_sound(self) -> Stream | None:
        return min(self.sounds, key=lambda sound: not sound.is_default, default=None)

    @property
    def codecs(self) -> list[str]:
        return [stream.codec for stream in (self.video, self.usual_sound) if stream]

    @property
    def media_type(self) -> str:
        """What to ask a browser, to learn whether it can play the file as it is."""
        container = CONTAINERS.get(self.container, "video/x-unknown")
        if container in ("audio/aac", "audio/flac", "audio/mpeg"):
            return container
        codecs = ", ".join(CODECS.get(codec, "unknown") for codec in self.codecs)
        return f'{container}; codecs="{codecs}"'

    @property
    def can_be_repackaged(self) -> bool:
        """Whether every browser decodes the picture, and the container has an index of its key frames."""
        return bool(self.video and self.video.codec == "AVC" and self.container in ("Matroska", "MPEG-4"))


def streams_of(file: Path) -> Streams:
    from pymediainfo import MediaInfo

    with file.open("rb") as content:  # Given no path, MediaInfo cannot follow a playlist to other files.
        info = MediaInfo.parse(content, parse_speed=0.1)
    general = info.general_tracks[0]
    videos, sounds, subtitles = (
        tuple(_stream(number, track) for number, track in enumerate(tracks))
        for tracks in (
            info.video_tracks,
            info.audio_tracks,
            [t for t in info.text_tracks if not t.muxing_mode_more_info],
        )
    )
    return Streams(
        container=general.format or "",
        seconds=float(general.duration or 0) / 1000,
        video=videos[0] if videos else None,
        sounds=sounds,
        subtitles=tuple(stream for stream in subtitles if stream.codec in WRITTEN_SUBTITLES),
    )


def _stream(number: int, track: Any) -> Stream:
    codec = track.format or ""
    if codec == "MPEG Audio":
        codec = "MP3" if track.format_profile == "Layer 3" else "MP2"
    elif codec == "AVC" and (
        (track.bit_depth or 8) != 8 or not (track.chroma_subsampling or "4:2:0").startswith("4:2:0")
    ):
        codec = f"AVC {track.format_profile}"
    return Stream(number, codec, str(track.language or ""), str(track.title or ""), track.default == "Yes")
