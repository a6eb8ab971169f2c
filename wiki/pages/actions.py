from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from wiki import markup, signals
from wiki.groups.access import require
from wiki.groups.models import Group, Level
from wiki.pages.models import LONGEST_PAGE, Page, Revision
from wiki.slugs import free_slug
from wiki.types import User


class EditConflict(Exception):
    """The page changed after the editor opened it."""


@transaction.atomic
def create_page(user: User, group: Group, *, title: str, text: str = "", kind: str = Page.Kind.STANDARD) -> Page:
    require(user, group, Level.EDIT)
    if group.pages.filter(title__iexact=title).exists():
        raise ValidationError({"title": _("This group already has a page with that title.")})
    page = Page(group=group, title=title, kind=kind, slug=free_slug(title, group.pages.all(), "page"))
    page.clean_fields()
    _add_revision(user, page, text, reason="")
    return page


@transaction.atomic
def edit_page(user: User, page: Page, *, text: str, base: int, reason: str = "", kind: str = "") -> Page:
    """Save `text`, which the user wrote starting from revision `base`."""
    require(user, page.group, Level.EDIT)
    page = Page.objects.select_for_update().get(pk=page.pk)
    if base != page.revision:
        raise EditConflict
    page.kind = kind or page.kind
    page.clean_fields()
    _add_revision(user, page, text, reason)
    return page


def revert_page(user: User, revision: Revision) -> Page:
    """Bring an old text back as a new revision, so that history loses nothing."""
    page, reason = revision.page, _("Reverted to revision %(number)s") % {"number": revision.number}
    return edit_page(user, page, text=revision.text, base=page.revision, reason=reason)


def _add_revision(user: User, page: Page, text: str, reason: str) -> None:
    text = text.replace("\r\n", "\n")
    if len(text) > LONGEST_PAGE:
        raise ValidationError({"text": _("A page holds at most %(count)s characters.") % {"count": LONGEST_PAGE}})
    page.text, page.html = text, markup.render(text)
    page.revision += 1
    page.updated = timezone.now()
    page.save()
    revision = page.revisions.create(number=page.revision, author=user, text=text, reason=reason)
    signals.page_edited.send(Page, page=page, user=user, revision=revision)
