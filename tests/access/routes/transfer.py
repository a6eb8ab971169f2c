import uuid

from tests.access.routes import ADMINS, OWNER, SECRET, SIGNED_IN, Route
from wiki.models import UploadedExport


def furnish(world):
    world.export = UploadedExport.objects.create(user=world.owner, token=uuid.uuid4(), file_name=f"{SECRET}.zip")


ROUTES = [
    Route("wiki:group_export", OWNER, "group.slug", "post"),
    Route("wiki:import_upload", SIGNED_IN),
    Route("wiki:import", OWNER, "export.pk"),
    Route("wiki:imported_authors", ADMINS),
]
