"""A member's own data: the archive in which they take it away."""

import json
import zipfile
from collections.abc import Iterable
from datetime import timedelta
from typing import IO, Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import F, Q

from wiki import hooks
from wiki.accounts.models import Invitation
from wiki.accounts.profiles import Profile
from wiki.core.types import User
from wiki.groups.models import Group, Membership
from wiki.home.models import Bookmark
from wiki.notifications.models import MailChoice, Watch
from wiki.pages.models import Revision
from wiki.resources.models import Resource
from wiki.threads.models import Attachment, Post, Reaction, Report, Vote, unexpired

SAME_MOMENT = timedelta(seconds=1)


def write_archive(user: User, file: IO[bytes]) -> None:
    """What the user wrote and uploaded, and what the site holds about them.

    Of a group that they may no longer read, it has their own posts, edits and uploads, but none of its titles, and no
    file that has been rewritten since it was uploaded, as the new words may not be theirs to read.
    """
    groups = Group.objects.visible_to(user)
    posts = Post.objects.filter(unexpired(), author=user)
    readable = posts.visible_to(user)
    revisions = Revision.objects.filter(author=user)
    edit = ("page", "number", "text", "reason", "created")
    tables: dict[str, Iterable[Any]] = {
        "account": [{"username": user.get_username(), "email": getattr(user, user.get_email_field_name(), "")}],
        "memberships": Membership.objects.filter(user=user, group__in=groups).values("group__name", "status", "since"),
        "posts": [
            *readable.values("thread", "thread__title", "number", "text", "created"),
            *posts.exclude(pk__in=readable).values("thread", "number", "text", "created"),
        ],
        "page-edits": [
            *revisions.filter(page__group__in=groups).values("page__title", *edit),
            *revisions.exclude(page__group__in=groups).values(*edit),
        ],
        "votes": Vote.objects.filter(user=user).values("post__thread", "post__number", "value"),
        "profile": Profile.objects.filter(user=user).values("name", "about", "language", "time_zone"),
        "bookmarks": Bookmark.objects.filter(user=user).values("thread", "page", "resource"),
        "reactions": Reaction.objects.filter(user=user).values("post__thread", "post__number", "emoji"),
        "invitations": Invitation.objects.filter(invited_by=user).values("email", "uses_left", "expires"),
        "reports": Report.objects.filter(reporter=user).values("post__thread", "post__number", "reason", "created"),
        "watches": Watch.objects.filter(user=user).values("group", "thread", "page"),
        "mail-settings": MailChoice.objects.filter(user=user).values("notifications", "digest_days"),
    }
    for more in hooks.personal_data:
        tables |= more(user)
    uploads = Resource.objects.filter(author=user, kind=Resource.Kind.FILE).select_related("page")
    never_rewritten = Q(modified__lte=F("created") + SAME_MOMENT)
    uploads = uploads.filter(Q(page__group__in=groups) | never_rewritten)
    files = {f"files/{item.page_id}/{item.path}": item.file for item in uploads}
    files |= {f"attachments/{item.pk}/{item.name}": item.file for item in Attachment.objects.filter(post__in=posts)}
    files["picture.webp"] = Profile(user_id=user.pk).picture_file
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name, rows in tables.items():
            archive.writestr(
                f"{name}.json", json.dumps(list(rows), cls=DjangoJSONEncoder, indent=1, ensure_ascii=False)
            )
        for name, path in files.items():
            if path.is_file():
                archive.write(path, name, zipfile.ZIP_STORED)
