"""A group as files. `exported` reads them back."""

from pathlib import Path
from typing import Any, cast

from django.core.exceptions import PermissionDenied, SuspiciousFileOperation
from django.db.models import Model

from wiki import signals
from wiki.core.addresses import address
from wiki.core.http import absolute_url
from wiki.core.slugs import slug_of
from wiki.core.types import User
from wiki.groups.models import Group
from wiki.pages.models import Format, Page
from wiki.resources import artwork
from wiki.resources.locations.sending import without_location
from wiki.resources.models import Resource
from wiki.threads.models import Post, Thread
from wiki.transfer import records
from wiki.transfer.loading.groups import SETTINGS
from wiki.transfer.loading.people import key_of
from wiki.transfer.packing import Blanked, Content, Files
from wiki.transfer.report import Report

MANIFEST = "waypost-group.json"
SUFFIXES = {Format.MARKDOWN: "md", Format.WIKITEXT: "wiki"}
LONGEST_STEM = 55  # Letters may take four bytes each.


def _values(row: Model, *names: str) -> dict[str, Any]:
    return {name: getattr(row, name) for name in names}


class Export:
    """`files` has the text or the place on disk of each path. The trash, and who voted, are left out.

    A `reader` gets other people's photos and videos as the site shows them, without the place where they were taken.
    """

    def __init__(self, group: Group, report: Report, reader: User | None = None) -> None:
        self.report, self.reader = report, reader
        self.files: Files = {}
        self.people: dict[Any, records.Person] = {}
        record = self._group(group)
        manifest = records.Export(people=list(self.people.values()), group=record)
        self.files[MANIFEST] = manifest.model_dump_json(indent=1, exclude_none=True)
        if report.notes:
            self.files["left-out.txt"] = "".join(f"{note}\n" for note in report.notes)

    def _group(self, group: Group) -> records.Group:
        threads = group.threads.current().prefetch_related("posts__author", "posts__attachments").order_by("pk")
        return records.Group(
            key=f"{group.pk} {group.created}",
            homes=sorted({address("wiki:home"), absolute_url(address("wiki:home"))}),
            owner=self._person(group.owner),
            members=[
                records.Member(person=self._person(member.user), **_values(member, "status", "moderator", "since"))
                for member in group.memberships.select_related("user").order_by("pk")
            ],
            pages=[self._page(page) for page in group.pages.order_by("pk").iterator()],
            threads=[self._thread(thread) for thread in threads.iterator(chunk_size=200)],
            **_values(group, "name", "slug", *SETTINGS),
        )

    def _person(self, user: User | None) -> str:
        if user and user.pk not in self.people:
            names: dict[str, Any] = {name: getattr(user, name, "") for name in ("first_name", "last_name")}
            self.people[user.pk] = records.Person(key=key_of(user), username=user.get_username(), **names)
        return self.people[user.pk].key if user else ""

    def _page(self, page: Page) -> records.Page:
        stem = page.slug if len(page.slug) <= LONGEST_STEM else f"{page.slug[:LONGEST_STEM]}.{page.pk}"
        revisions = [
            records.Revision(
                author=self._person(old.author), **_values(old, "text", "format", "settings", "reason", "created")
            )
            for old in page.revisions.select_related("author").order_by("number")
        ]
        resources = page.resources.select_related("author").order_by("folder", "name")
        return records.Page(
            key=str(page.pk),
            source=self._add(f"pages/{stem}.{SUFFIXES[Format(page.format)]}", page.text),
            former_titles=list(page.former_names.order_by("pk").values_list("key", flat=True)),
            revisions=revisions or [records.Revision(text=page.text, format=Format(page.format))],
            files=[file for resource in resources if (file := self._resource(resource, f"media/{stem}"))],
            **_values(page, "title", "slug", "kind", "language", "tags"),
        )

    def _resource(self, resource: Resource, folder: str) -> records.File | None:
        described = _values(resource, "path", "kind", "description", "described_by_person", "created", "modified")
        file = records.File(key=str(resource.pk), author=self._person(resource.author), **described)
        path = f"{folder}/{resource.path}"
        for _receiver, credit in signals.credit_wanted.send(Resource, resource=resource):
            file.credit |= cast(dict, credit)
        if resource.poster and (poster := artwork.picture_file(resource)).is_file():
            file.poster = self._add(f"posters/{resource.pk}.webp", poster)
        if not resource.has_file:
            return file
        try:
            place = resource.file
        except SuspiciousFileOperation:
            self.report.note(path, "is outside its folder")
            return None
        copies = artwork.folder_of(resource.pk)
        file.source = self._add_upload(path, place, resource.author, copies)
        return file if file.source else None

    def _thread(self, thread: Thread) -> records.Thread:
        rows = sorted(thread.posts.all(), key=lambda post: post.number)
        folder = f"threads/{thread.pk}-{slug_of(thread.title)[:LONGEST_STEM]}"
        posts = [self._post(post, folder) for post in rows]
        parts = [
            f"## {row.author or '?'}, {f'{row.created:%Y-%m-%d %H:%M} UTC' if row.created else '?'}\n\n{row.text}"
            for row in rows
            if not row.is_gone
        ]
        self._add(f"{folder}.md", "\n\n".join([f"# {thread.title}", *parts]) + "\n")
        page = str(thread.page_id or "")
        return records.Thread(
            key=str(thread.pk), page=page, posts=posts, **_values(thread, "title", "pinned", "locked")
        )

    def _post(self, post: Post, folder: str) -> records.Post:
        if post.is_gone:
            return records.Post(key=str(post.pk), deleted=True, **_values(post, "created", "expires"))
        files = []
        for attachment in post.attachments.all():
            path, copies = f"{attachment.pk}/{attachment.name}", attachment.file.parent
            if source := self._add_upload(f"{folder}/{path}", attachment.file, post.author, copies):
                files.append(records.File(key=str(attachment.pk), path=path, source=source))
        values = _values(post, "text", "created", "edited", "expires", "score")
        return records.Post(key=str(post.pk), author=self._person(post.author), files=files, **values)

    def _add_upload(self, path: str, file: Path, author: User | None, copies: Path) -> Path | None:
        if not file.is_file():
            self.report.note(path, "is missing from the disk")
            return None
        if not self.reader or self.reader == author:
            return self._add(path, file)
        try:
            shown = without_location(file, copies)
        except PermissionDenied:
            self.report.note(path, "may name a place, and cannot be cleaned")
            return None
        return self._add(path, Blanked(shown.file, shown.blanks))

    def _add(self, path: str, content: Content) -> Path:
        path = path.replace("\\", "_")  # Windows would take it for a folder.
        while path in self.files:
            path += "_"
        self.files[path] = content
        return Path(path)
