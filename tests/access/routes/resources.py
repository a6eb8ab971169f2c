from PIL import Image

from tests.access.routes import MEMBERS, Route
from wiki.resources.artwork import set_thumbnail


def furnish(world):
    set_thumbnail(world.resource, Image.new("RGB", (2, 3)))


ROUTES = [
    Route("wiki:resource_picture", MEMBERS, "resource.pk"),
]
