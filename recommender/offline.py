"""The job's engine and defaults, on activity files and without a database."""

from recommender.activity_files import DEFAULT_GROUP, Activity, ActivityError
from recommender.engine.records import Access, Document
from recommender.engine.scopes import Digest, ScopeSite
from recommender.engine.site import Site

PACE_OF = {"threads": "forum", "resources": "library"}


def fitted(
    activity: Activity, items_are: str, kind: str, method: str = "blend", language: str = "en", at: int | None = None
) -> tuple[Site, Access]:
    """The site as it was `at` that time. As in an import, groups are open, and people join where they are active."""

    def happened(time: float | None) -> bool:
        return at is None or time is None or time <= at

    documents = [
        Document(item.id, item.title, item.text, item.group or DEFAULT_GROUP, item.created, item.author)
        for item in activity.items
        if happened(item.created)
    ]
    scope_of = {document.key: document.scope for document in documents}
    events = [event for event in activity.events if happened(event.at) and event.item in scope_of]
    members = {(event.user, scope_of[event.item]) for event in events}
    members |= {(document.author, document.scope) for document in documents if document.author}
    access = Access(public=list(dict.fromkeys(scope_of.values())), members=sorted(members))
    if not documents:
        raise ActivityError("items.csv has no items" + (" from before that time." if at else "."))

    digest = Digest()
    site = Site(digest.reading(documents), PACE_OF[items_are], method, language)
    site.record(events)
    if kind == "group":
        groups = ScopeSite(
            (digest.describe(Document(name, name)) for name in access.public), "scopes", method, language
        )
        groups.follow([site], access.members, users=None)
        site = groups
    site.moment = at
    site.fit(access)
    return site, access
