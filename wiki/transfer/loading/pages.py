import itertools
from collections.abc import Callable, Iterator

from django.db import transaction
from django.utils import timezone

from wiki.core.slugs import free_slug, slug_of
from wiki.markup.names import key_of
from wiki.pages import links, tree
from wiki.pages.actions import LANGUAGE_TAG, LONGEST_TAG, MOST_TAGS
from wiki.pages.models import LONGEST_PAGE, FormerName, Page, Revision
from wiki.transfer import records
from wiki.transfer.loading.target import Target, digest
from wiki.transfer.models import ImportedGroup, ImportedItem

WITH_TREE = ("marker", "tree")  # Recorded in a group that was first imported with parents, as 0.1.0 did not.


def parents_first(pages: list[records.Page]) -> Iterator[records.Page]:
    """Yield the pages in their order, but each after its parent. A circle of parents is cut."""
    waiting = {page.key: page for page in pages}
    for page in pages:
        line, key = [], page.key
        while key in waiting:
            line.append(waiting.pop(key))
            key = line[-1].parent
        yield from reversed(line)


@transaction.atomic
def load(target: Target, record: records.Page, relinked: Callable[[str], str]) -> Page | None:
    """Load one page. Return None if it cannot be carried, or has been deleted here."""
    if len(record.revisions[-1].text) > LONGEST_PAGE:
        target.note(record.title, f"is longer than the {LONGEST_PAGE} characters that a page holds")
        return None
    if made := target.made("page", record.key):
        page = Page.objects.select_for_update().filter(pk=made.item_id).first()
        if page and page.text not in (record.revisions[-1].text, relinked(record.revisions[-1].text)):
            _catch_up(target, page, record, made)
        if page and _add_former_names(page, record):
            links.page_came_or_went(page)
        return page
    page = _new_page(target, record)
    _add_revisions(target, page, record.revisions)
    _add_former_names(page, record)
    if target.had_content:  # Otherwise every page is still stale.
        links.page_came_or_went(page)
    target.record("page", {record.key: page.pk}, page.revision)
    return page


def earlier_titles(source: str, group_key: str, keys: list[str]) -> tuple[dict[str, str], bool]:
    """Return the titles of the pages that earlier runs made for these keys, and whether those runs made no tree."""
    if not (origin := ImportedGroup.objects.filter(digest=digest(source, group_key)).first()):
        return {}, False
    made = dict(origin.items.values_list("digest", "item_id"))
    titles = dict(origin.group.pages.values_list("pk", "title"))
    pks = {key: made.get(digest("page", key)) for key in keys}
    return {key: titles[pk] for key, pk in pks.items() if pk in titles}, bool(made) and digest(*WITH_TREE) not in made


def render_all(target: Target) -> None:
    """Backlinks and search are made from rendered pages, so this cannot wait for a first reader."""
    for pk in list(target.group.pages.filter(stale__gt=0).values_list("pk", flat=True)):
        links.refresh(target.group.pages.get(pk=pk))


def _parent_id(target: Target, record: records.Page) -> int | None:
    """A page whose parent is not here goes to the top, and one that would be too deep goes beside its parent."""
    made = target.made("page", record.parent) if record.parent else None
    if not made or not target.group.pages.filter(pk=made.item_id).exists():
        return None
    line = tree.lineage(made.item_id)
    if len(line) < tree.DEEPEST:
        return made.item_id
    target.note(record.title, f"is beside its parent, as pages nest at most {tree.DEEPEST} deep")
    return line[-1].parent_id


def _new_page(target: Target, record: records.Page) -> Page:
    parent_id = _parent_id(target, record)
    siblings = target.group.pages.filter(parent=parent_id)
    wanted = record.title if key_of(record.title) else "Untitled"
    titles = itertools.chain([wanted], (f"{wanted[:180]} ({number})" for number in itertools.count(2)))
    title = next(title for title in titles if not siblings.filter(key=key_of(title)).exists())
    if title != record.title:
        target.note(record.title, f"is now called “{title}”, as its title is taken or empty")
    tags = sorted({key_of(tag.lstrip("# ")) for tag in record.tags} - {""})
    kept = [tag for tag in tags if len(tag) <= LONGEST_TAG][:MOST_TAGS]
    if lost := sorted(set(tags) - set(kept)):
        target.note(title, f"the tags {', '.join(lost)} are too many or too long")
    slug, others = slug_of(record.slug or title), Page.with_trash.filter(group=target.group)
    return Page(
        group=target.group,
        parent_id=parent_id,
        position=tree.next_position(target.group.pk, parent_id) if record.position is None else record.position,
        is_front=record.is_front and not others.filter(is_front=True).exists(),
        is_template=record.is_template,
        title=title,
        slug=slug if slug and not others.filter(slug=slug).exists() else free_slug(slug, others, "page"),
        kind=record.kind,
        language=record.language if LANGUAGE_TAG.fullmatch(record.language) else "",
        tags=kept,
        created=record.revisions[0].created,
        trashed=timezone.now() if record.trashed else None,
    )


def _add_former_names(page: Page, record: records.Page) -> list[FormerName]:
    """Return the names that the page did not have yet."""
    names = [(key_of(title), slug_of(title)) for title in record.former_titles]
    names += [(name.key, name.slug) for name in record.former_names]
    known = set(FormerName.objects.filter(page=page).values_list("key", "slug")) if names else set()
    new = [FormerName(page=page, key=key, slug=slug) for key, slug in names if (key, slug) not in known]
    return FormerName.objects.bulk_create(new)


def _catch_up(target: Target, page: Page, record: records.Page, made: ImportedItem) -> None:
    if page.revision != made.revision:
        target.note(page.title, "has been edited here, and is left as it is")
        return
    _add_revisions(target, page, record.revisions[page.revision :] or record.revisions[-1:])
    made.revision = page.revision
    made.save(update_fields=["revision"])


def _add_revisions(target: Target, page: Page, revisions: list[records.Revision]) -> None:
    first, latest = page.revision + 1, revisions[-1]
    page.text, page.format, page.updated = latest.text, latest.format, latest.created
    page.revision, page.stale, page.html = page.revision + len(revisions), page.stale + 1, ""
    if page.pk:
        page.save()
    else:
        Page.with_trash.bulk_create([page])  # Without signals: it is indexed once it has been rendered.
    Revision.objects.bulk_create(
        Revision(page=page, number=number, author=target.accounts.get(old.author), **old.model_dump(exclude={"author"}))
        for number, old in enumerate(revisions, first)
    )
    target.report.add("revision", len(revisions))
