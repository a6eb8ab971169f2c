"""The job's engine and defaults, on activity files and without a database."""

import numpy as np

from recommender.activity_files import DEFAULT_GROUP, Activity, ActivityError
from recommender.engine import arrays
from recommender.engine.log import NOBODY
from recommender.engine.methods import METHODS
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
    if items_are == "resources":  # An import puts each group's in one folder.
        documents = [document._replace(folder=document.scope) for document in documents]
    if not documents:
        raise ActivityError("items.csv has no items" + (" from before that time." if at else "."))

    digest = Digest()
    site = Site(digest.reading(documents), PACE_OF[items_are], method, language)
    site.record(activity.events if at is None else (event for event in activity.events if happened(event.at)))
    access = Access(public=list(site.scopes), members=_members(site))
    if kind == "group":
        described = (digest.describe(Document(name, name)) for name in access.public)
        groups = ScopeSite(described, "scopes", method, language, site.catalogue.content.hash2vec)
        groups.siblings = {items_are: site}
        if METHODS[method].follows_paper:
            groups.sum_items_of(site)
        groups.follow([site], access.members, users=None)
        site = groups
    site.moment = at
    site.fit(access)
    return site, access


def _members(site: Site) -> list[tuple[str, str]]:
    """Everyone, with each scope in which they have viewed or written something."""
    catalogue, users, scopes = site.catalogue, list(site.users), list(site.scopes)
    user, scope = np.append(site.log.user, catalogue.author), np.append(catalogue.scope[site.log.item], catalogue.scope)
    rows, columns = arrays.matrix(user != NOBODY, user, scope, (len(users), len(scopes))).nonzero()
    return [(users[row], scopes[column]) for row, column in zip(rows.tolist(), columns.tolist(), strict=True)]
