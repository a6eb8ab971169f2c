"""What a group opens on: one of its pages, which may be a library, or else its threads."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from precompiled import precompiled
from wiki.core.shown import require_unchanged
from wiki.core.types import User
from wiki.groups.access import require
from wiki.groups.locks import lock_group
from wiki.groups.models import Group, Level
from wiki.pages.models import Page

MOST_CANDIDATES = 100


def front_page_of(group: Group) -> Page | None:
    for page in _front(group):
        page.group = group
        return page
    return None


@precompiled
def _front(group: Group) -> QuerySet:
    return Page.objects.filter(group=group, is_front=True).defer("text")


def candidates(group: Group) -> QuerySet[Page]:
    """The likeliest front pages, starting with the present one. Any other can be chosen from its own menu."""
    likely = group.pages.filter(Q(is_front=True) | Q(parent=None) | Q(kind=Page.Kind.MEDIA_LIST))
    return likely.exclude(kind=Page.Kind.ALIAS).brief().order_by("-is_front", "kind", "position")[:MOST_CANDIDATES]


@transaction.atomic
def open_on(user: User, group: Group, page: Page | None, *, shown: str | None = None) -> None:
    """Make the group open on the page, or with None on its threads. `shown` is the id of the earlier choice."""
    require(user, lock_group(group.pk), Level.MODERATE)
    current = front_page_of(group)
    if current != page:
        warning = _("Someone else has just changed what this group opens on. Look again.")
        require_unchanged(shown, current.pk if current else "", warning)
    Page.with_trash.filter(group=group, is_front=True).update(is_front=False)
    if page and not group.pages.filter(pk=page.pk).exclude(kind=Page.Kind.ALIAS).update(is_front=True):
        raise ValidationError(_("The group cannot open on that page."))
