"""What a group's links and embeds lead to, and keeping each page's stored HTML in step with that.

Stored HTML is the same for every reader, so it is made from the page's own group and says nothing of any other.
Where a move has parted a link from its target, it leads to an address with only an id, which checks who is asking.
"""

import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property
from posixpath import normpath
from typing import Any
from urllib.parse import unquote, urlencode

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.urls import reverse
from django.utils.safestring import SafeString

from wiki import markup, signals
from wiki.core.addresses import address
from wiki.core.http import incidental_write
from wiki.core.slugs import slug_of
from wiki.groups.models import Group
from wiki.markup.names import key_of
from wiki.markup.resolver import File, FileName
from wiki.pages import attached, diagrams
from wiki.pages.models import Link, Page, PageLink
from wiki.pages.titles import pages_named


class GroupResolver(markup.Resolver):
    """Resolves within a group. A name means what it meant in the text's `earlier` links, while that is still there."""

    def __init__(
        self,
        group: Group,
        page: Page | None = None,
        folder: str = "",
        *,
        earlier: Iterable[Link] = (),
        own_files: Mapping[str, File] | None = None,
    ) -> None:
        """Files are looked for among `own_files`, which belong to the text itself, and then in `folder`."""
        self.group, self.page, self.folder, self.own_files = group, page, folder, own_files or {}
        self._asked: set[tuple[str, bool]] = set()
        self._targets = {link.key: link.target_id for link in earlier if link.target_id}
        self._earlier_files = {link.key: link.files for link in earlier if link.embeds}
        self._files: dict[str, dict[str, int]] = defaultdict(dict)

    def links(self) -> Iterator[dict[str, Any]]:
        """The fields of a `Link` for each title that has been asked about."""
        for key, embeds in self._asked:
            files = self._files[key] if embeds else {}
            yield {"key": key, "embeds": embeds, "target_id": self._targets.get(key), "files": files}

    def pages_meant(self, keys: Collection[str]) -> dict[str, Page]:
        """While a link's page is in the trash, its title stands in. The link goes back to it when it is restored.

        A link's page may since have moved to another group. Then nothing but its id may be shown.
        """
        found = pages_named(self.group, keys, near=(self.page.pk or self.page.parent_id) if self.page else None)
        bound = {key: self._targets[key] for key in keys if key in self._targets}
        if moved := {key: pk for key, pk in bound.items() if key not in found or found[key].pk != pk}:
            pages = Page.objects.brief().select_related("group").in_bulk(moved.values())
            found |= {key: pages[pk] for key, pk in moved.items() if pk in pages}
        self._targets = {key: page.pk for key, page in found.items()} | self._targets
        return found

    def url_of(self, page: Page) -> str:
        return page.get_absolute_url() if page.group_id == self.group.pk else address("wiki:page_by_id", page.pk)

    def diagram_address(self, source: str) -> str:
        return diagrams.address_of(source)

    def search_address(self) -> str:
        return reverse("wiki:search")

    @cached_property
    def _finder(self) -> str:
        return reverse("wiki:page_find", args=[self.group.slug])

    def address(self, title: str, group: str = "") -> str:
        return f"{self._finder}?{urlencode({'title': title} | ({'group': slug_of(group)} if group else {}))}"

    def pages(self, titles: Collection[str]) -> dict[str, str | None]:
        keys = {title: key_of(title) for title in titles}
        self._asked |= {(key, False) for key in keys.values() if key}
        urls = {key: self.url_of(page) for key, page in self.pages_meant(set(keys.values())).items()}
        return {title: urls.get(key) for title, key in keys.items()}

    def files(self, names: Collection[FileName]) -> dict[FileName, File]:
        found: dict[FileName, File] = {}
        wanted = defaultdict(list)
        for name in names:
            own = [self.own_files[path] for path in _spellings(name.path) if path in self.own_files]
            if own and not name.page:
                found[name] = own[0]
            else:
                wanted[key_of(name.page)].append(name)
        self._asked |= {(key, True) for key in wanted}
        holders = self.pages_meant(wanted.keys() - {""})
        if self.page and self.page.pk:
            holders[""] = self.page
        for key in wanted.keys() & holders.keys():
            if holders[key].group_id == self.group.pk:
                found |= self._files_of(key, holders[key], wanted[key])
            else:
                found |= self._files_elsewhere(key, wanted[key])
        return found

    def _files_elsewhere(self, key: str, names: list[FileName]) -> dict[FileName, File]:
        """Files of a page that is now in another group become links, which only that group's readers can follow."""
        earlier = self._earlier_files.get(key, {})
        bound = {name: earlier[name.path] for name in names if name.path in earlier}
        self._files[key] |= {name.path: pk for name, pk in bound.items()}
        return {name: File("document", "", page_url=address("wiki:resource", pk)) for name, pk in bound.items()}

    def _files_of(self, key: str, page: Page, names: list[FileName]) -> dict[FileName, File]:
        earlier = self._earlier_files.get(key, {})
        bound = {name: earlier[name.path] for name in names if name.path in earlier}
        located = attached.keeper.find(page, {name: self._places(name) for name in names}, bound)
        for name, (pk, holder, _file) in located.items():
            self._files[key][name.path] = pk
            if holder != page:
                self._asked.add((holder.key, True))
        return {name: place.file for name, place in located.items()}

    def _places(self, name: FileName) -> list[str]:
        beside = _spellings(normpath(f"{self.folder}/{name.path}")) if self.folder and not name.page else []
        return beside + _spellings(name.path)


def _spellings(path: str) -> list[str]:
    """List a path's spellings, best first. Percent-encoding hides characters that an embed itself uses."""
    forms = (unicodedata.normalize(form, text) for text in (path, unquote(path)) for form in ("NFC", "NFD"))
    return [path, *(form for form in forms if "\0" not in form)]


def resolver_for(page: Page, own_files: Mapping[str, File] | None = None) -> GroupResolver:
    return GroupResolver(page.group, page, earlier=page.links.all() if page.pk else (), own_files=own_files)


def render_as(page: Page, text: str, format: str, resolver: GroupResolver | None = None) -> SafeString:
    """`text` as it would look on the page."""
    contents = page.kind != Page.Kind.PRESENTATION
    return markup.render(text, resolver or resolver_for(page), format=format, contents=contents)


def refresh(page: Page) -> None:
    """Make the page's HTML and links again. Nothing is locked while it renders; if the page changed, it stays stale."""
    resolver = resolver_for(page)
    page.html = render_as(page, page.text, page.format, resolver)
    with incidental_write(), transaction.atomic():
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
    PageLink.objects.bulk_create(PageLink(source=page, **fields) for fields in resolver.links())


def inherit_links(page: Page, template: Page) -> None:
    meanings = template.links.values("key", "embeds", "target_id", "files")
    PageLink.objects.bulk_create(PageLink(source=page, **meaning) for meaning in meanings)


def naming(page: Page) -> Q:
    """Selects the links that are bound to the page, or whose key is a title that it has had."""
    return Q(target=page) | Q(key=page.key) | Q(key__in=page.former_names.values("key"))


def links_to(page: Page) -> Q:
    return Q(target=page) | naming(page) & Q(source__group=page.group_id)


def embeds_from(page: Page) -> Q:
    return Q(embeds=True) & (links_to(page) | Q(source=page, key=""))


def bind(links: QuerySet, page: Page) -> None:
    """Give the page those of a group's links that were waiting for its title."""
    links.filter(key=page.key, target=None).update(target=page)


def page_came_or_went(page: Page) -> None:
    bind(PageLink.objects.filter(source__group=page.group_id), page)
    _mark_stale(links_to(page))
    signals.page_came_or_went.send(Page, page=page)


def files_came_or_went(page: Page) -> None:
    _mark_stale(embeds_from(page))


def _mark_stale(links: Q) -> None:
    Page.with_trash.filter(pk__in=PageLink.objects.filter(links).values("source")).update(stale=F("stale") + 1)
