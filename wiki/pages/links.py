"""What a group's links and embeds lead to, and keeping each page's stored HTML in step with that.

Stored HTML is the same for every reader, so it is made from the page's own group and says nothing of any other.
"""

import unicodedata
from collections import defaultdict
from collections.abc import Collection
from functools import cached_property
from posixpath import normpath
from urllib.parse import unquote, urlencode

from django.db import transaction
from django.db.models import F, Q
from django.urls import reverse
from django.utils.safestring import SafeString

from wiki import markup, signals
from wiki.core.slugs import slug_of
from wiki.groups.models import Group
from wiki.markup.names import key_of
from wiki.markup.resolver import File, FileName
from wiki.pages import attached
from wiki.pages.models import FormerName, Page, PageLink


def pages_named(group: Group, keys: Collection[str]) -> dict[str, Page]:
    """A page that has a title now wins over one that had it before."""
    pages = group.pages.only("group", "slug", "key", "kind", "mount")
    found = {page.key: page for page in pages.filter(key__in=keys)}
    if unknown := set(keys) - set(found):
        names = FormerName.objects.filter(page__group=group, page__trashed=None, key__in=unknown)
        former = list(names.order_by("pk").values_list("key", "page"))
        renamed = pages.in_bulk([pk for _key, pk in former])
        found |= {key: renamed[pk] for key, pk in former if pk in renamed}
    return found


class GroupResolver(markup.Resolver):
    """Resolves within a group, and notes in `asked` each page key and whether its files were wanted."""

    def __init__(self, group: Group, page: Page | None = None, folder: str = "") -> None:
        """Files are looked for in `folder` first."""
        self.group, self.page, self.folder = group, page, folder
        self.asked: set[tuple[str, bool]] = set()

    def search_address(self) -> str:
        return reverse("wiki:search")

    @cached_property
    def _finder(self) -> str:
        return reverse("wiki:page_find", args=[self.group.slug])

    def address(self, title: str, group: str = "") -> str:
        return f"{self._finder}?{urlencode({'title': title} | ({'group': slug_of(group)} if group else {}))}"

    def pages(self, titles: Collection[str]) -> dict[str, str | None]:
        keys = {title: key_of(title) for title in titles}
        self.asked |= {(key, False) for key in keys.values() if key}
        urls = {key: page.get_absolute_url() for key, page in pages_named(self.group, set(keys.values())).items()}
        return {title: urls.get(key) for title, key in keys.items()}

    def files(self, names: Collection[FileName]) -> dict[FileName, File]:
        wanted = defaultdict(list)
        for name in names:
            wanted[key_of(name.page)].append(name)
        self.asked |= {(key, True) for key in wanted}
        holders = pages_named(self.group, wanted.keys() - {""})
        if self.page and self.page.pk:
            holders[""] = self.page
        found: dict[FileName, File] = {}
        for key in wanted.keys() & holders.keys():
            places = {name: self._places(name) for name in wanted[key]}
            files = attached.keeper.find(holders[key], places)
            for name, (holder, file) in files.items():
                found[name] = file
                if holder != holders[key]:
                    self.asked.add((holder.key, True))
        return found

    def _places(self, name: FileName) -> list[str]:
        beside = _spellings(normpath(f"{self.folder}/{name.path}")) if self.folder and not name.page else []
        return beside + _spellings(name.path)


def _spellings(path: str) -> list[str]:
    """List a path's spellings, best first. Percent-encoding hides characters that an embed itself uses."""
    forms = (unicodedata.normalize(form, text) for text in (path, unquote(path)) for form in ("NFC", "NFD"))
    return [path, *(form for form in forms if "\0" not in form)]


def render_as(page: Page, text: str, format: str, resolver: GroupResolver | None = None) -> SafeString:
    """`text` as it would look on the page."""
    contents = page.kind != Page.Kind.PRESENTATION
    return markup.render(text, resolver or GroupResolver(page.group, page), format=format, contents=contents)


def refresh(page: Page) -> None:
    """Make the page's HTML and links again. Nothing is locked while it renders; if the page changed, it stays stale."""
    resolver = GroupResolver(page.group, page)
    page.html = render_as(page, page.text, page.format, resolver)
    with transaction.atomic():
        unchanged = Page.objects.filter(pk=page.pk, revision=page.revision, stale=page.stale)
        if unchanged.update(html=page.html, stale=0):
            page.stale = 0
            store_links(page, resolver)


def current_html(page: Page) -> str:
    if page.stale:
        refresh(page)
    return page.html


def store_links(page: Page, resolver: GroupResolver) -> None:
    page.links.all().delete()
    PageLink.objects.bulk_create(PageLink(source=page, key=key, embeds=embeds) for key, embeds in resolver.asked)


def naming(page: Page) -> Q:
    """Selects the links whose key is a title that the page has had."""
    return Q(key=page.key) | Q(key__in=page.former_names.values("key"))


def links_to(page: Page) -> Q:
    return naming(page) & Q(source__group=page.group_id)


def embeds_from(page: Page) -> Q:
    return Q(embeds=True) & (links_to(page) | Q(source=page, key=""))


def page_came_or_went(page: Page) -> None:
    _mark_stale(links_to(page))
    signals.page_came_or_went.send(Page, page=page)


def files_came_or_went(page: Page) -> None:
    _mark_stale(embeds_from(page))


def _mark_stale(links: Q) -> None:
    Page.with_trash.filter(pk__in=PageLink.objects.filter(links).values("source")).update(stale=F("stale") + 1)
