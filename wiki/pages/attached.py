"""What a page needs to know about its files. `wiki.resources`, which keeps them, supplies the answers."""

from pathlib import Path
from typing import Any, NamedTuple, Protocol

from django.core.files import File as Content
from django.http import HttpRequest

from wiki.core.types import User
from wiki.markup.resolver import File, FileName
from wiki.pages.models import Page


class Located(NamedTuple):
    pk: int
    page: Page
    file: File


class FileKeeper(Protocol):
    def find(
        self, page: Page, places: dict[FileName, list[str]], bound: dict[FileName, int]
    ) -> dict[FileName, Located]:
        """For each name, return the file that it is bound to, or else the one that is or was at its first path."""

    def folder_context(self, request: HttpRequest, page: Page) -> dict[str, Any]:
        """Return what `wiki/resources/folder.html` needs to list the folder that the request names."""

    def attach(self, user: User, page: Page, content: Content) -> None:
        """Upload a file to the page's top folder."""

    def clean_name(self, name: str) -> str:
        """Return the name under which such a file can be stored, or raise ValidationError."""

    def loose_file(self, location: Path, url: str) -> File:
        """Describe, for embedding, a file that is on no page."""


keeper: FileKeeper  # Set when the app is ready.
