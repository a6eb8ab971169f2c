"""Answers what `wiki.pages` asks about a page's files. See `wiki.pages.attached.FileKeeper`."""

from pathlib import Path
from typing import Any

from django.core.files import File as Content
from django.http import HttpRequest

from wiki.core.types import User
from wiki.markup.resolver import File, FileName
from wiki.pages.attached import Located
from wiki.pages.models import Page
from wiki.resources import actions, extensions, listing, storage
from wiki.resources.embedding import as_files
from wiki.resources.models import FormerPath, Resource


class ResourceKeeper:
    def find(
        self, page: Page, places: dict[FileName, list[str]], bound: dict[FileName, int]
    ) -> dict[FileName, Located]:
        leaves = {path.rpartition("/")[2] for paths in places.values() for path in paths}
        by_path = {row.path: row for row in page.resources.filter(name__in=leaves).defer("description")}
        if missing := [path for paths in places.values() if not by_path.keys() & paths for path in paths]:
            by_path |= _moved_from(page, missing)
        found = {name: by_path[path] for name, paths in places.items() for path in reversed(paths) if path in by_path}
        if displaced := {name: pk for name, pk in bound.items() if name not in found or found[name].pk != pk}:
            rows = Resource.objects.filter(page__group=page.group_id).select_related("page").in_bulk(displaced.values())
            found |= {name: rows[pk] for name, pk in displaced.items() if pk in rows}
        files = as_files(list(found.values()))
        return {name: Located(row.pk, row.page, file) for (name, row), file in zip(found.items(), files, strict=True)}

    def folder_context(self, request: HttpRequest, page: Page) -> dict[str, Any]:
        if not request.GET.keys() & {"folder", "view"}:
            for front in extensions.fronts:
                if context := front(request, page):
                    return context
        return listing.folder_context(request, page)

    def attach(self, user: User, page: Page, content: Content) -> None:
        actions.upload(user, page, "", content)

    def clean_name(self, name: str) -> str:
        return storage.clean_name(name)

    def loose_file(self, location: Path, url: str) -> File:
        like = Resource(name=location.name)
        medium = like.medium if like.is_showable else "document"
        return File(medium, like.media_type, page_url=url, url=url, location=location)


def _moved_from(page: Page, paths: list[str]) -> dict[str, Resource]:
    former = FormerPath.objects.filter(page=page, path__in=paths, resource__trashed=None, resource__page__trashed=None)
    return {row.path: row.resource for row in former.select_related("resource__page").order_by("pk")}
