from wiki.accounts.models import Invitation, SiteSettings
from wiki.groups.models import Group, Membership
from wiki.pages.models import Page, Revision
from wiki.resources.models import Resource
from wiki.threads.models import Post, Thread

__all__ = ["Group", "Invitation", "Membership", "Page", "Post", "Resource", "Revision", "SiteSettings", "Thread"]
