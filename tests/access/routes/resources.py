from django.core.files.base import ContentFile
from PIL import Image

from tests.access.routes import MEMBERS, SECRET, Route
from wiki.resources import trash
from wiki.resources.actions import upload
from wiki.resources.artwork import set_thumbnail
from wiki.resources.pictures import miniature

PAGE = "group.slug page.slug"


def furnish(world):
    set_thumbnail(world.resource, miniature(Image.new("RGB", (2, 3))))
    world.trashed_resource = upload(world.owner, world.page, "", ContentFile(b"", f"old {SECRET}.txt"))
    trash.delete(world.owner, [world.trashed_resource])


ROUTES = [
    Route("wiki:resource_picture", MEMBERS, "resource.pk"),
    Route("wiki:subtitles", MEMBERS, "resource.pk"),
    Route("wiki:text_edit", MEMBERS, "resource.pk"),
    Route("wiki:text_create", MEMBERS, PAGE),
    Route("wiki:upload_one", MEMBERS, PAGE, "post"),
    Route("wiki:organise", MEMBERS, PAGE, "post"),
    Route("wiki:mount", frozenset(), PAGE),  # An admin who is also a member.
    Route("wiki:trashed_resource", MEMBERS, "group.slug trashed_resource.pk", "post"),
]
