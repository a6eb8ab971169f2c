from django.core import signing

from tests.access.routes import EVERYONE, MEMBERS, SECRET, SIGNED_IN, Route
from wiki.notifications.actions import watch
from wiki.notifications.mail import SALT


def furnish(world):
    watch(world.banned, world.group, on=True)  # As if from before the ban.
    world.unsubscribe_token = signing.dumps([world.member.pk, "digest_days"], salt=SALT)


ROUTES = [
    Route("wiki:notifications", SIGNED_IN),
    Route("wiki:notification_settings", SIGNED_IN),
    Route("wiki:watch", MEMBERS, "=thread thread.pk", "post"),
    Route("wiki:unsubscribe", EVERYONE, "unsubscribe_token"),
    Route("wiki:search", EVERYONE, data={"q": "thread"}),
    Route("wiki:search_similar", EVERYONE, data={"q": "thread"}),
    Route("wiki:search_suggestions", EVERYONE, data={"q": SECRET[:4]}),
    Route("wiki:logo", EVERYONE),
]
