import itertools
import re
from collections.abc import Iterable
from typing import TypedDict, Unpack

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from wiki import signals
from wiki.accounts import rates
from wiki.core.shown import require_unchanged
from wiki.core.slugs import slug_of
from wiki.core.types import User
from wiki.groups.access import require
from wiki.groups.locks import lock_group
from wiki.groups.models import Group, Level
from wiki.markup.names import key_of
from wiki.pages import links, merging, tree
from wiki.pages.models import LONGEST_PAGE, PURGED, FormerName, Page, Revision

MOST_AT_ONCE = 1000  # Pages that are trashed, printed or moved to another group together.
MOST_TAGS = 20
LONGEST_TAG = 50
TITLE_TAKEN = gettext_lazy("There is already a page with that title in this place.")
PLACE_IS_GONE = gettext_lazy("That page is no longer in this group. Choose another place.")
LANGUAGE_TAG = re.compile(r"([a-zA-Z]{2,3}(-[a-zA-Z0-9]{2,8})*)?")


class Settings(TypedDict, total=False):
    kind: str
    format: str
    language: str
    tags: Iterable[str]


class EditConflict(Exception):
    """Someone else has changed the same words. `merge` has all else merged with `page`, which is as it now stands."""

    def __init__(self, page: Page, merge: merging.Merge) -> None:
        self.page, self.merge = page, merge


@transaction.atomic
def create_page(
    user: User,
    group: Group,
    *,
    title: str,
    text: str = "",
    parent: Page | None = None,
    template: Page | None = None,
    **settings: Unpack[Settings],
) -> Page:
    """Add a page after the other children of `parent`, or after the pages at the top of the group.

    If its text began as a `template`'s, its links and embeds mean what they mean there.
    """
    require(user, lock_group(group.pk), Level.EDIT)
    rates.spend(user, "edit")
    page = Page(group=group, parent=parent)
    require_room_under(group, parent)
    page.position = tree.next_position(group.pk, page.parent_id)
    _set_title(page, title)
    _configure(page, settings)
    page.save()
    if template:
        links.inherit_links(page, template)
    _add_revision(user, page, _cleaned(text), reason="")
    links.page_came_or_went(page)
    return page


@transaction.atomic
def edit_page(user: User, page: Page, *, text: str, base: int, reason: str = "", **settings: Unpack[Settings]) -> Page:
    """Save `text`, which the user wrote starting from revision `base`, merged with whatever was saved since."""
    page, text = lock_page(user, page), _cleaned(text)
    if base != page.revision:
        ancestor = page.revisions.filter(number=base).values_list("text", flat=True).first()
        merge = merging.merge(ancestor or "", page.text, text)
        if merge.conflicts:
            raise EditConflict(page, merge)
        text = _cleaned(merge.text)
    if _configure(page, settings) or text != page.text:
        _add_revision(user, page, text, reason)
    return page


@transaction.atomic
def revert_page(user: User, revision: Revision, *, shown: str | None = None) -> Page:
    """Bring an old text and its settings back as a new revision, so that history loses nothing."""
    page = lock_page(user, revision.page)
    require_unchanged(shown, page.revision, _("The page was not reverted, because it has been edited again."))
    _configure(page, {**(revision.settings or {}), "format": revision.format})
    _add_revision(user, page, revision.text, _("Reverted to revision %(number)s") % {"number": revision.number})
    return page


@transaction.atomic
def rename_page(user: User, page: Page, title: str, *, shown: str | None = None) -> Page:
    """The old title and address keep leading to the page."""
    page = lock_page(user, page)
    warning = _("This page has been renamed “%(title)s” meanwhile. Rename it again if you still want to.")
    if title != page.title:
        require_unchanged(shown, page.title, warning % {"title": page.title})
    old_title, former = page.title, FormerName(page=page, key=page.key, slug=page.slug)
    _set_title(page, title)
    if page.title != old_title:
        former.save()
        _add_revision(user, page, page.text, _("Renamed from “%(title)s”") % {"title": old_title})
        links.page_came_or_went(page)
    return page


@transaction.atomic
def offer_as_template(user: User, page: Page, offered: bool) -> None:
    Page.objects.filter(pk=lock_page(user, page).pk).update(is_template=offered)


@transaction.atomic
def trash_page(user: User, page: Page) -> None:
    """Put a page in the trash, with all under it. They share one time, by which they are restored together."""
    now = timezone.now()
    for doomed in pages_in_branch(lock_page(user, page)):
        doomed.trashed = now
        doomed.save(update_fields=["trashed"])
        links.page_came_or_went(doomed)


@transaction.atomic
def restore_page(user: User, page: Page) -> Page:
    """Take a page out of the trash, with those that went with it. If its parent is gone, it goes to the top.

    If its title has been taken meanwhile, it gets a number. Its address stays.
    """
    require(user, lock_group(page.group_id), Level.EDIT)
    page = get_object_or_404(Page.with_trash.exclude(trashed=PURGED), pk=page.pk)
    if not page.trashed:
        return page
    levels = trashed_with(page)
    has_parent = Page.objects.filter(pk=page.parent_id or 0, group=page.group_id).exists()
    if page.parent_id and not (has_parent and len(tree.lineage(page.parent_id)) + len(levels) <= tree.DEEPEST):
        page.parent, page.position = None, tree.next_position(page.group_id, None)
    titles = itertools.chain([page.title], (f"{page.title[:190]} ({number})" for number in itertools.count(2)))
    page.title = next(title for title in titles if not is_taken(page, title))
    for restored in itertools.chain(*levels):
        restored.trashed = None
        restored.save(update_fields=["trashed", "title", "key", "parent", "position"])
        links.page_came_or_went(restored)
        signals.files_changed.send(Page, page=restored)
    return page


def trashed_with(page: Page) -> list[list[Page]]:
    """A page in the trash, and those that went there with it, level by level."""
    together = Page.with_trash.filter(group=page.group_id, trashed=page.trashed).defer("text", "html")
    levels = [[page]]
    while children := list(together.filter(parent__in=levels[-1])):
        levels.append(children)
    return levels


def pages_in_branch(page: Page) -> list[Page]:
    """The page and all under it, for a write to all of them at once. The caller holds the lock."""
    ids = [node.pk for _depth, node in tree.branch(page)]
    if len(ids) > MOST_AT_ONCE:
        message = _("More than %(count)s pages would be affected. Deal with some of those under this one first.")
        raise ValidationError(message % {"count": MOST_AT_ONCE})
    pages = page.group.pages.brief().in_bulk(ids)
    return [pages[pk] for pk in ids]


def require_room_under(group: Group, parent: Page | None, levels: int = 1) -> None:
    """Check that `parent` is still in the group, and can take so many levels of pages. The caller holds the lock."""
    if parent and not group.pages.filter(pk=parent.pk).exists():
        raise ValidationError({"parent": PLACE_IS_GONE})
    if len(tree.lineage(parent.pk if parent else None)) + levels > tree.DEEPEST:
        raise ValidationError({"parent": _("Pages nest at most %(count)s deep.") % {"count": tree.DEEPEST}})


def lock_page(user: User, page: Page) -> Page:
    """Lock the group and the page for an edit by this user, and return the page as it now stands."""
    require(user, lock_group(page.group_id), Level.EDIT)
    rates.spend(user, "edit")
    if current := Page.objects.select_for_update(no_key=True).filter(pk=page.pk, group=page.group_id).first():
        return current
    raise ValidationError(_("This page has been moved to the trash, or to another group."))


def is_taken(page: Page, title: str) -> bool:
    return page.group.pages.filter(parent=page.parent_id, key=key_of(title)).exclude(pk=page.pk).exists()


def _set_title(page: Page, title: str) -> None:
    title = " ".join(title.split())
    if not key_of(title):
        raise ValidationError({"title": _("A page needs a title.")})
    if is_taken(page, title):
        raise ValidationError({"title": TITLE_TAKEN})
    if title != page.title:
        page.title, page.slug = title, free_slug(page, slug_of(title) or "page")
    page.clean_fields()


def free_slug(page: Page, wanted: str) -> str:
    others = Page.with_trash.filter(group=page.group_id).exclude(pk=page.pk)
    former = FormerName.objects.filter(Q(page__group=page.group_id, left_group=None) | Q(left_group=page.group_id))
    former = former.exclude(page=page.pk or 0)
    taken = {
        slug
        for rows in (others, former)
        for slug in rows.filter(slug__startswith=wanted).values_list("slug", flat=True)
    }
    numbered = (f"{wanted}-{number}" for number in itertools.count(2))
    return next(slug for slug in itertools.chain([wanted], numbered) if slug not in taken)


def _configure(page: Page, settings: Settings) -> bool:
    """Whether anything changed."""
    values = dict(settings)
    if "tags" in settings:
        values["tags"] = tags = sorted({key_of(tag.lstrip("# ")) for tag in settings["tags"]} - {""})
        if len(tags) > MOST_TAGS or any(len(tag) > LONGEST_TAG for tag in tags):
            limits = {"count": MOST_TAGS, "length": LONGEST_TAG}
            raise ValidationError({"tags": _("A page has at most %(count)s tags of %(length)s characters.") % limits})
    if not LANGUAGE_TAG.fullmatch(settings.get("language", "")):
        raise ValidationError({"language": _("Give a language code, such as fr or pt-BR.")})
    changed = {name: value for name, value in values.items() if getattr(page, name) != value}
    for name, value in changed.items():
        setattr(page, name, value)
    page.clean_fields()
    return bool(changed)


def _cleaned(text: str) -> str:
    text = text.replace("\r\n", "\n").replace("\0", "\ufffd")
    if len(text) > LONGEST_PAGE:
        raise ValidationError({"text": _("A page holds at most %(count)s characters.") % {"count": LONGEST_PAGE}})
    return text


def _add_revision(user: User, page: Page, text: str, reason: str) -> None:
    resolver = links.resolver_for(page)
    page.text, page.html = text, links.render_as(page, text, page.format, resolver)
    page.revision, page.updated, page.stale = page.revision + 1, timezone.now(), 0
    page.save()
    links.store_links(page, resolver)
    settings = {name: getattr(page, name) for name in Revision.SETTINGS}
    revision = page.revisions.create(
        number=page.revision, author=user, text=text, format=page.format, settings=settings, reason=reason[:200]
    )
    signals.page_edited.send(Page, page=page, user=user, revision=revision)
