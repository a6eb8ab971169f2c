from wiki.accounts.models import Invitation, SiteSettings
from wiki.groups.models import Group, Membership
from wiki.pages.models import FormerName, Page, PageLink, Revision
from wiki.resources.models import Resource, ResourceText
from wiki.threads.models import Post, Thread

__all__ = [
    "FormerName",
    "Group",
    "Invitation",
    "Membership",
    "Page",
    "PageLink",
    "Post",
    "Resource",
    "ResourceText",
    "Revision",
    "SiteSettings",
    "Thread",
]
