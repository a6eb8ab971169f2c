from django.core.files.base import ContentFile
from PIL import Image

from tests.access.routes import MEMBERS, NOBODY, SECRET, Route
from tests.support.media import wave_file
from wiki.resources import trash
from wiki.resources.actions import upload
from wiki.resources.artwork import set_thumbnail
from wiki.resources.pictures import miniature
from wiki.resources.playback.ffmpeg import FFMPEG

PAGE = "group.slug page.slug"


def furnish(world):
    set_thumbnail(world.resource, miniature(Image.new("RGB", (2, 3))))
    world.trashed_resource = upload(world.owner, world.page, "", ContentFile(b"", f"old {SECRET}.txt"))
    world.subtitles = upload(world.owner, world.page, "", ContentFile(f"WEBVTT {SECRET}".encode(), "film.vtt"))
    world.song = upload(world.owner, world.page, "", ContentFile(wave_file(), f"{SECRET}.wav"))
    trash.delete(world.owner, [world.trashed_resource])


ROUTES = [
    Route("wiki:resource_picture", MEMBERS, "resource.pk"),
    Route("wiki:subtitles", MEMBERS, "subtitles.pk"),
    Route("wiki:resource_progress", MEMBERS, "resource.pk", "post"),
    Route("wiki:resource_stream", MEMBERS if FFMPEG else NOBODY, "song.pk", data={"kind": "sound"}),
    Route("wiki:text_edit", MEMBERS, "resource.pk"),
    Route("wiki:text_create", MEMBERS, PAGE),
    Route("wiki:upload_one", MEMBERS, PAGE, "post"),
    Route("wiki:organise", MEMBERS, PAGE, "post"),
    Route("wiki:mount", frozenset(), PAGE),  # An admin who is also a member.
    Route("wiki:trashed_resource", MEMBERS, "group.slug trashed_resource.pk", "post"),
]
