from media_jobs.models import Source
from tests.access.routes import ADMINS, MEMBERS, Route


def furnish(world):
    world.source = Source.objects.create(name="Source", url="http://127.0.0.1:9/find?q=")


ROUTES = [
    Route("media_jobs:sources", ADMINS),
    Route("media_jobs:source_create", ADMINS),
    Route("media_jobs:source_edit", ADMINS, "source.pk"),
    Route("media_jobs:source_move", ADMINS, "source.pk", "post"),
    Route("media_jobs:source_delete", ADMINS, "source.pk", "post"),
    Route("media_jobs:lookup_switch", MEMBERS, "group.slug page.slug", "post"),
    Route("media_jobs:source_export", ADMINS),
    Route("media_jobs:review", MEMBERS, "group.slug"),
    Route("media_jobs:match", MEMBERS, "resource.pk"),
    Route("media_jobs:candidate_poster", MEMBERS, "resource.pk"),
]
