import math
from functools import lru_cache
from pathlib import Path
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.utils.translation import get_language_info
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from wiki.core.addresses import address
from wiki.core.decoding import Undecodable, in_child
from wiki.core.delivery import send_file
from wiki.resources import artwork, subtitles
from wiki.resources.access import access_resource
from wiki.resources.locations.sending import without_location
from wiki.resources.models import Resource
from wiki.resources.playback import cache, ffmpeg, probing
from wiki.resources.playback.ffmpeg import Piece
from wiki.resources.playback.probing import Stream, Streams

PROBE_SECONDS = 10
# Django knows Chinese only with a script or a region, and files seldom give one in that form.
CHINESE_NAMES = {"zh": "中文", "zho": "中文", "chi": "中文", "chs": "简体中文", "cht": "繁體中文"}


def player_context(resource: Resource) -> dict[str, Any]:
    """What `wiki/resources/player.html` needs. The browser decides whether it plays the file or its pieces."""
    streams = _streams_of(resource, resource.file)
    can_convert = bool(ffmpeg.FFMPEG and streams.seconds and streams.codecs)
    beside = subtitles.tracks_of(resource, subtitles.candidates([resource])) if resource.medium == "video" else []
    return {
        "player": {
            "type": streams.media_type if streams.codecs else "",
            "piecesUrl": address("wiki:resource_stream", resource.pk) if can_convert else "",
            "seconds": streams.seconds,
            "pieceSeconds": ffmpeg.PIECE_SECONDS,
            "timeOffset": ffmpeg.TIME_OFFSET,
            "hasPicture": bool(streams.video),
            "sound": streams.usual_sound.number if streams.usual_sound else None,
        },
        "streams": streams,
        "lacks_ffmpeg": not ffmpeg.FFMPEG,
        "tracks": [(track, _name_of(track.language) or _("Subtitles")) for track in beside],
        "embedded_tracks": [(stream, _label_of(stream)) for stream in streams.subtitles if can_convert],
        "sounds": [(stream, _label_of(stream)) for stream in streams.sounds if can_convert],
    }


@require_safe
def piece(request: HttpRequest, pk: int) -> HttpResponseBase:
    """Answers 202 until the piece has been made, and 422 if it cannot be."""
    resource = access_resource(request.user, pk)
    file = resource.reachable_file() if resource.medium in ("video", "audio") else None
    if not (file and ffmpeg.FFMPEG):
        raise Http404
    streams = _streams_of(resource, file)
    wanted = _piece_asked_for(request, streams, may_copy=not _places_in(resource, file))
    try:
        made = cache.piece_of(resource.pk, file, streams, wanted)
    except Undecodable:
        return HttpResponse(status=422)
    if not made:
        return HttpResponse(status=202)
    return send_file(request, made, "piece", "text/vtt" if wanted.kind == "subtitles" else "video/mp4")


def _piece_asked_for(request: HttpRequest, streams: Streams, *, may_copy: bool) -> Piece:
    kind = request.GET.get("kind")
    try:
        stream, number = int(request.GET.get("stream", 0)), int(request.GET.get("number", 0))
    except ValueError:
        raise Http404 from None
    if not 0 <= number < math.ceil(streams.seconds / ffmpeg.PIECE_SECONDS):
        raise Http404
    if kind == "picture" and streams.video:
        return Piece("repackaged" if streams.can_be_repackaged and may_copy else "converted", 0, number)
    if kind == "sound" and any(sound.number == stream for sound in streams.sounds):
        return Piece("sound", stream, number)
    if kind == "subtitles" and any(track.number == stream for track in streams.subtitles):
        return Piece("subtitles", stream, 0)
    raise Http404


def _places_in(resource: Resource, file: Path) -> list[range]:
    """Raises PermissionDenied for a file that is withheld."""
    return without_location(file, artwork.folder_of(resource.pk)).blanks


def _streams_of(resource: Resource, file: Path) -> Streams:
    status = file.stat()
    try:
        streams = _probed(file, status.st_mtime_ns, status.st_size)
    except Undecodable:
        return Streams()
    return streams._replace(subtitles=()) if _places_in(resource, file) else streams  # Drones write GPS in them.


@lru_cache(maxsize=256)
def _probed(file: Path, _modified: int, _size: int) -> Streams:
    return in_child(probing.streams_of, file, seconds=PROBE_SECONDS)


def _name_of(language: str) -> str:
    if language == "und":
        return ""
    try:
        return str(get_language_info(language.lower())["name_local"]).capitalize()
    except KeyError:
        return CHINESE_NAMES.get(language.lower(), language)


def _label_of(stream: Stream) -> str:
    words = dict.fromkeys(filter(None, (_name_of(stream.language), stream.title)))
    return ", ".join(words) or _("Track %(number)s") % {"number": stream.number + 1}
