"""Each subject keeps its own models. This module loads them, and gives other apps one place to import from."""

# ruff: noqa: F401
from wiki.accounts.models import Invitation, SiteSettings
from wiki.accounts.profiles import Profile
from wiki.accounts.rates import Usage
from wiki.api.models import Token
from wiki.groups.models import Group, LogEntry, Membership
from wiki.home.models import Bookmark, Departure
from wiki.notifications.models import MailChoice, Notification, Watch
from wiki.pages.models import FormerName, Page, PageLink, Presence, Revision
from wiki.resources.models import FormerPath, Resource, ResourceText
from wiki.search.models import AttachmentText, Unindexed
from wiki.threads.models import (
    Attachment,
    MergedThread,
    Post,
    PostLink,
    Reaction,
    ReadMark,
    Report,
    Thread,
    ThreadTag,
    Vote,
)
from wiki.transfer.models import ImportedAccount, ImportedGroup, ImportedItem, UploadedExport
