"""What a page needs to know about its files. `wiki.resources`, which keeps them, supplies the answers."""

from typing import Any, Protocol

from django.core.files import File as Content
from django.http import HttpRequest

from wiki.core.types import User
from wiki.markup.resolver import File, FileName
from wiki.pages.models import Page


class FileKeeper(Protocol):
    def find(self, page: Page, places: dict[FileName, list[str]]) -> dict[FileName, tuple[Page, File]]:
        """For each name, return the file that is or was at the first of its paths, and the page that holds it now."""

    def folder_context(self, request: HttpRequest, page: Page) -> dict[str, Any]:
        """Return what `wiki/resources/folder.html` needs to list the folder that the request names."""

    def attach(self, user: User, page: Page, content: Content) -> None:
        """Upload a file to the page's top folder."""


keeper: FileKeeper  # Set when the app is ready.
