from recommender.history import log_view
from tests.access.routes import EVERYONE, MEMBERS, SIGNED_IN, Route

DISMISSED = {}


def furnish(world):
    DISMISSED["item"] = world.thread.pk
    log_view(world.banned, world.thread)  # From before the ban.


ROUTES = [
    *(Route("recommender:more", EVERYONE, f"={kind}") for kind in ("thread", "page", "resource", "group")),
    Route("recommender:dismiss", MEMBERS, "=thread", "post", DISMISSED),
    Route("recommender:undo", SIGNED_IN, "=thread", "post"),
    Route("recommender:history", SIGNED_IN),
    Route("recommender:forget", SIGNED_IN, method="post"),
    Route("recommender:clear", SIGNED_IN, method="post"),
    Route("recommender:logging", SIGNED_IN, method="post"),
]
