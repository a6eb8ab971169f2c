"""Filters, sorts and pages a library's works."""

from functools import partial
from typing import Any, NamedTuple

from django.db.models import Count, F, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from media_jobs.library import shelving, standing
from media_jobs.library.models import Label, LibraryChange, Part, Shelf, Work
from media_jobs.library.records import key_of, searchable
from precompiled import precompiled
from wiki import signals
from wiki.core import conf
from wiki.core.http import incidental_write, paged_by, typed
from wiki.core.types import Reader
from wiki.models import Page, Resource
from wiki.resources.listing import PER_PAGE, mount_context

SORTS = {
    "title": (_("By title"), ("sort_title", "pk")),
    "added": (_("Lately added"), ("-added", "-pk")),
    "-year": (_("Newest first"), ("-year", "-pk")),
    "year": (_("Oldest first"), ("year", "pk")),
    "creator": (_("By creator"), ("sort_creator", "sort_title", "pk")),
}
FILTERS = {
    "kind": _("All kinds"),
    "genre": _("All genres"),
    "year": _("All years"),
    "creator": _("All creators"),
    "series": _("All series"),
}
TILE_COLUMNS = ("kind", "title", "year", "creator", "length", "cover__poster", "cover__thumbnail", "cover__name")
MOST_WORDS = 8
LOOSE_FILES_A_WORK = 3  # A page with more is an album of photos or the like, which happens to have a video.


class Choice(NamedTuple):
    """One filter, as a `<select>` shows it."""

    name: str
    prompt: Any
    options: list[tuple[str, Any]]
    chosen: str


_shelf = precompiled(lambda page: Shelf.objects.filter(page=page))
_has_changed = precompiled(lambda page: LibraryChange.objects.filter(page_pk=page.pk).values_list("pk")[:1])


def is_current(page: Page) -> bool:
    """Shelve a small library that has changed. A large one is left to the job."""
    if not _has_changed(page):
        return True
    with incidental_write():
        return shelving.shelve_if_small(page)
    return False


def front(request: HttpRequest, page: Page) -> dict[str, Any]:
    """What `media_jobs/library/front.html` needs, or nothing for a page that is mostly photos or other files."""
    is_shelving = not is_current(page)
    shelf = next(iter(_shelf(page)), None)
    if not (shelf and shelf.size) or shelf.loose_files > shelf.size * LOOSE_FILES_A_WORK:
        return {}
    asked = {name: value for name in (*FILTERS, "q", "unfinished") if (value := typed(request, name))}
    sort = typed(request, "sort") if typed(request, "sort") in SORTS else "title"
    order = ("year", "sort_title", "pk") if "series" in asked and "sort" not in request.GET else SORTS[sort][1]
    if asked:
        found = matching(Work.objects.filter(page=page), page, request.user, asked)
        works = paged_by(request, found.count(), partial(_tiles_among, found.order_by(*order)), PER_PAGE)
    else:
        works = paged_by(request, shelf.size, partial(_first_tiles, page, order), PER_PAGE)
    signals.folder_visited.send(Page, page=page, folder="", shown=[Resource(pk=work.pk) for work in works])
    return mount_context(page) | {
        "front_template": "media_jobs/library/front.html",
        "works": works,
        "tiles": standing.tiles_of(request.user, list(works)),
        "asked": asked,
        "choices": _choices(shelf, asked),
        "sort": sort,
        "sorts": [(name, label) for name, (label, _columns) in SORTS.items()],
        "is_shelving": is_shelving,
        "loose_files": shelf.loose_files,
        "has_books": bool({Work.Kind.BOOK, Work.Kind.COMIC} & set(shelf.choices["kind"])),
        "carrying_on": [] if asked or works.number > 1 else standing.to_continue(request.user, page),
        "largest_upload": conf.max_upload_bytes(),
    }


def matching(works: QuerySet[Work], page: Page | None, user: Reader, asked: dict[str, str]) -> QuerySet[Work]:
    if "kind" in asked:
        works = works.filter(kind=asked["kind"])
    if (year := asked.get("year", "")[:4]).isdecimal():
        works = works.filter(year=int(year))
    labels = Label.objects.filter(page=page) if page else Label.objects.all()
    for kind in asked.keys() & Label.Kind.values:
        works = works.filter(pk__in=labels.filter(kind=kind, key=key_of(asked[kind])).values("work"))
    for word in searchable(asked.get("q", "")).split()[:MOST_WORDS]:
        works = works.filter(words__contains=word)
    if "unfinished" in asked and user.is_authenticated:
        finished = Part.objects.filter(resource__progress__user=user, resource__progress__finished=True)
        counted = finished.values("work", "work__length").annotate(done=Count("position", distinct=True))
        works = works.exclude(pk__in=counted.filter(done__gte=F("work__length")).values("work"))
    return works


def _with_covers(works: QuerySet[Work]) -> QuerySet[Work]:
    return works.select_related("cover").only(*TILE_COLUMNS, "cover__kind")


@precompiled
def _tiles(pks: list[int]) -> QuerySet:
    return _with_covers(Work.objects.filter(pk__in=pks))


@precompiled
def _pks_in_order(page: Page, order: tuple[str, ...], places: range) -> QuerySet:
    return Work.objects.filter(page=page).order_by(*order).values_list("pk", flat=True)[places.start : places.stop]


def _in_order(pks: list[int]) -> list[Work]:
    """Places are counted in an index alone, and only the works that are shown are read."""
    return sorted(_tiles(pks), key=lambda work: pks.index(work.pk)) if pks else []


def _first_tiles(page: Page, order: tuple[str, ...], places: range) -> list[Work]:
    return _in_order(_pks_in_order(page, order, places))


def _tiles_among(works: QuerySet[Work], places: range) -> list[Work]:
    return _in_order(list(works.values_list("pk", flat=True)[places.start : places.stop]))


def _choices(shelf: Shelf, asked: dict[str, str]) -> list[Choice]:
    """A filter with nothing to choose between is left out."""
    choices = []
    for name, prompt in FILTERS.items():
        values = dict.fromkeys(filter(None, [*map(str, shelf.choices[name]), asked.get(name)]))
        labels = dict(Work.Kind.choices) if name == "kind" else {}
        if len(values) > 1 or name in asked:
            options = [(value, labels.get(value, value)) for value in values]
            choices.append(Choice(name, prompt, options, asked.get(name, "")))
    return choices
