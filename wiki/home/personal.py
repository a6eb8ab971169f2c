"""A member's own data: taking it away, and deleting it."""

import json
import zipfile
from collections.abc import Iterable
from typing import IO, Any

from django.contrib.auth import get_user_model
from django.core.exceptions import ValidationError
from django.core.serializers.json import DjangoJSONEncoder
from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from wiki import hooks, signals
from wiki.accounts.access import is_admin
from wiki.core.types import User
from wiki.groups.actions import delete_group
from wiki.groups.models import Group, Membership
from wiki.notifications.models import MailChoice, Watch
from wiki.pages.models import Revision
from wiki.resources.models import Resource
from wiki.threads.actions import erase
from wiki.threads.models import Attachment, Post, Report, Thread, Vote, unexpired


def write_archive(user: User, file: IO[bytes]) -> None:
    """What the user wrote and uploaded, and what the site holds about them.

    Of a group that they may no longer read, it has their own posts, but no title or page that others had a hand in.
    """
    groups = Group.objects.visible_to(user)
    posts = Post.objects.filter(unexpired(), author=user)
    readable = posts.visible_to(user)
    revisions = Revision.objects.filter(author=user, page__group__in=groups)
    tables: dict[str, Iterable[Any]] = {
        "account": [{"username": user.get_username(), "email": getattr(user, user.get_email_field_name(), "")}],
        "memberships": Membership.objects.filter(user=user, group__in=groups).values("group__name", "status", "since"),
        "posts": [
            *readable.values("thread", "thread__title", "number", "text", "created"),
            *posts.exclude(pk__in=readable).values("thread", "number", "text", "created"),
        ],
        "page-edits": revisions.values("page__title", "number", "text", "reason", "created"),
        "votes": Vote.objects.filter(user=user).values("post__thread", "post__number", "value"),
        "reports": Report.objects.filter(reporter=user).values("post__thread", "post__number", "reason", "created"),
        "watches": Watch.objects.filter(user=user).values("group", "thread", "page"),
        "mail-settings": MailChoice.objects.filter(user=user).values("notifications", "digest_days"),
    }
    for more in hooks.personal_data:
        tables |= more(user)
    uploads = Resource.objects.visible_to(user).filter(author=user, kind=Resource.Kind.FILE).select_related("page")
    files = {f"files/{item.page_id}/{item.path}": item.file for item in uploads}
    files |= {f"attachments/{item.pk}/{item.name}": item.file for item in Attachment.objects.filter(post__in=posts)}
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name, rows in tables.items():
            archive.writestr(
                f"{name}.json", json.dumps(list(rows), cls=DjangoJSONEncoder, indent=1, ensure_ascii=False)
            )
        for name, path in files.items():
            if path.is_file():
                archive.write(path, name, zipfile.ZIP_STORED)


@transaction.atomic
def delete_account(user: User, *, erase_posts: bool) -> None:
    """Page edits and uploads belong to their groups, and stay without a name."""
    admins = get_user_model()._default_manager.filter(is_superuser=True, is_active=True)
    if is_admin(user) and admins.count() == 1:
        raise ValidationError(_("You are the only admin. Make somebody else one first."))
    signals.account_deleting.send(type(user), user=user)
    for group in Group.objects.filter(owner=user):
        if group.memberships.active().exclude(user=user).exists():
            raise ValidationError(_("Hand over or delete your group “%(group)s” first.") % {"group": group})
        delete_group(user, group)
    for value in (1, -1):
        Post.objects.filter(votes__user=user, votes__value=value).update(score=F("score") - value)
    for thread in Thread.objects.filter(author=user, page=None) if erase_posts else ():
        thread.title = _("Deleted thread")
        thread.save(update_fields=["title"])
    while erase_posts and (post := Post.objects.filter(author=user).first()):
        erase(post)
    user.delete()
