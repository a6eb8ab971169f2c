from django.core.files.base import ContentFile

from media_jobs.library.shelving import shelve_if_small
from media_jobs.models import Entry, Feed, Source
from tests.access.routes import ADMINS, MEMBERS, OWNER, SECRET, SIGNED_IN, Route
from tests.support.media import epub, picture
from wiki.pages.actions import create_page
from wiki.resources.actions import upload
from wiki.resources.artwork import set_poster


def furnish(world):
    world.source = Source.objects.create(name="Source", url="http://127.0.0.1:9/find?q=")
    world.feed = Feed.objects.create(group=world.group, title=SECRET, url=f"http://127.0.0.1:9/{SECRET}")
    Entry.objects.create(group=world.group, feed=world.feed, thread=world.thread, link=world.feed.url)
    shelf = create_page(world.owner, world.group, title=f"{SECRET} shelf", kind="media_list")
    world.book = upload(world.owner, shelf, "", ContentFile(epub(SECRET), f"{SECRET}.epub"))
    set_poster(world.book, picture())
    shelve_if_small(shelf)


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
    Route("media_jobs:work", MEMBERS, "book.pk"),
    Route("media_jobs:work_mark", MEMBERS, "book.pk", "post"),
    Route("media_jobs:read", MEMBERS, "book.pk"),
    Route("media_jobs:read_picture", MEMBERS, "book.pk", data={"name": "OPS/art/front.png"}),
    Route("media_jobs:opds", SIGNED_IN),
    Route("media_jobs:opds_books", SIGNED_IN),
    Route("media_jobs:opds_labels", SIGNED_IN, "=creator"),
    Route("media_jobs:opds_search", SIGNED_IN),
    Route("media_jobs:opds_cover", MEMBERS, "book.pk"),
    Route("media_jobs:opds_file", MEMBERS, "book.pk =book.epub"),
    Route("media_jobs:feeds", MEMBERS, "group.slug"),
    Route("media_jobs:feed_change", OWNER, "feed.pk", "post"),
    Route("media_jobs:subscriptions", SIGNED_IN),
    Route("media_jobs:opml_export", SIGNED_IN),
    Route("media_jobs:reading", SIGNED_IN),
    Route("media_jobs:reading_mark_all", SIGNED_IN, method="post"),
    Route("media_jobs:reading_mark", MEMBERS, "thread.pk", "post"),
    Route("media_jobs:reading_share", MEMBERS, "thread.pk"),
]
