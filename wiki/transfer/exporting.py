"""A group as files. `exported` reads them back."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from functools import cached_property, partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any, cast

from django.core.exceptions import PermissionDenied
from django.db.models import Model, Prefetch
from pydantic import BaseModel

from wiki import signals
from wiki.accounts.profiles import profile_of
from wiki.core import conf
from wiki.core.addresses import address
from wiki.core.files import CHUNK
from wiki.core.http import absolute_url
from wiki.core.slugs import slug_of
from wiki.core.types import User
from wiki.groups.models import Group
from wiki.pages.models import Format, FormerName, Link, Page, Revision
from wiki.resources import artwork
from wiki.resources.locations.sending import without_location
from wiki.resources.models import FormerPath, Resource
from wiki.threads.models import Post, Thread
from wiki.transfer import records
from wiki.transfer.loading.groups import SETTINGS
from wiki.transfer.loading.people import key_of
from wiki.transfer.packing import Blanked, Content
from wiki.transfer.report import Report

MANIFEST = "waypost-group.json"
SUFFIXES = {Format.MARKDOWN: "md", Format.WIKITEXT: "wiki"}
ROWS_AT_ONCE = 100
LONGEST_STEM = 55  # Letters may take four bytes each.


def _values(row: Model, *names: str) -> dict[str, Any]:
    return {name: getattr(row, name) for name in names}


class Export:
    """Iterating gives each path, with its text or its place on disk. The trash, and who voted, are left out.

    A `reader` gets other people's photos and videos as the site shows them, without the place where they were taken.
    """

    def __init__(self, group: Group, report: Report, reader: User | None = None) -> None:
        self.group, self.report, self.reader = group, report, reader
        self.paths: set[str] = set()
        self.ready: deque[tuple[str, Content]] = deque()
        self.people: dict[Any, records.Person] = {}

    def __iter__(self) -> Iterator[tuple[str, Content]]:
        """The manifest comes last. Until then its records wait on disk, so memory does not grow with the text."""
        (folder := conf.data_folder()).mkdir(parents=True, exist_ok=True)
        with TemporaryFile(dir=folder) as pages, TemporaryFile(dir=folder) as threads:
            yield from self._spool(map(self._page, self._pages()), pages)
            yield from self._spool(map(self._thread, self._threads()), threads)
            picture = self._add("picture.webp", self.group.picture_file) if self.group.picture_file.is_file() else None
            self._add(MANIFEST, self._manifest(pages, threads, picture))
            if self.report.notes:
                self._add("left-out.txt", "".join(f"{note}\n" for note in self.report.notes))
            yield from self.ready

    def _spool(self, made: Iterable[BaseModel], spool: IO[bytes]) -> Iterator[tuple[str, Content]]:
        """Write the records as the inside of a JSON array, and yield each one's files as it is made."""
        for record in made:
            spool.write(b",\n" if spool.tell() else b"\n")
            spool.write(record.model_dump_json(indent=1, exclude_none=True).encode())
            while self.ready:
                yield self.ready.popleft()
        spool.seek(0)

    def _manifest(self, pages: IO[bytes], threads: IO[bytes], picture: Path | None) -> Iterator[bytes]:
        group = self._group(self.group)
        group.picture = picture
        whole = records.Export(people=list(self.people.values()), group=group)
        text = whole.model_dump_json(indent=1, exclude_none=True)
        before, between, after = text.rsplit("[]", 2)  # The last two fields are the group's pages and threads.
        yield f"{before}[".encode()
        yield from iter(partial(pages.read, CHUNK), b"")
        yield f"]{between}[".encode()
        yield from iter(partial(threads.read, CHUNK), b"")
        yield f"]{after}".encode()

    def _pages(self) -> Iterator[Page]:
        pages = self.group.pages.defer("html").prefetch_related(
            Prefetch("revisions", Revision.objects.select_related("author").order_by("number")),
            Prefetch("resources", Resource.objects.select_related("author").order_by("folder", "name")),
            Prefetch("former_names", FormerName.objects.filter(left_group=None).order_by("pk")),
            "links",
        )
        return pages.order_by("pk").iterator(ROWS_AT_ONCE)

    def _threads(self) -> Iterator[Thread]:
        posts = Post.objects.select_related("author", "moderator").prefetch_related(
            "attachments", "links", "reactions__user"
        )
        threads = self.group.threads.current().prefetch_related(Prefetch("posts", posts), "tags")
        return threads.order_by("pk").iterator(ROWS_AT_ONCE)

    @cached_property
    def _former_paths(self) -> dict[int, list[records.Place]]:
        places = defaultdict(list)
        rows = FormerPath.objects.filter(page__group=self.group).order_by("pk")
        for resource, page, path in rows.values_list("resource", "page", "path"):
            places[resource].append(records.Place(page=str(page), path=path))
        return places

    @cached_property
    def _resource_ids(self) -> set[int]:
        return set(Resource.objects.filter(page__group=self.group, page__trashed=None).values_list("pk", flat=True))

    def _group(self, group: Group) -> records.Group:
        return records.Group(
            key=f"{group.pk} {group.created}",
            homes=sorted({address("wiki:home"), absolute_url(address("wiki:home"))}),
            owner=self._person(group.owner),
            members=[
                records.Member(person=self._person(member.user), **_values(member, "status", "moderator", "since"))
                for member in group.memberships.select_related("user").order_by("pk")
            ],
            **_values(group, "name", "slug", *SETTINGS),
        )

    def _link(self, link: Link, subject: str) -> records.Link:
        for path, pk in link.files.items():
            if pk not in self._resource_ids:
                self.report.note(subject, f"embeds {path}, which is no longer in the group")
        files = {path: str(pk) for path, pk in link.files.items()}
        return records.Link(key=link.key, embeds=link.embeds, page=str(link.target_id or ""), files=files)

    def _person(self, user: User | None) -> str:
        if user and user.pk not in self.people:
            names: dict[str, Any] = {name: getattr(user, name, "") for name in ("first_name", "last_name")}
            names["display_name"] = profile_of(user).name
            self.people[user.pk] = records.Person(key=key_of(user), username=user.get_username(), **names)
        return self.people[user.pk].key if user else ""

    def _page(self, page: Page) -> records.Page:
        stem = page.slug if len(page.slug) <= LONGEST_STEM else f"{page.slug[:LONGEST_STEM]}.{page.pk}"
        revisions = [
            records.Revision(
                author=self._person(old.author), **_values(old, "text", "format", "settings", "reason", "created")
            )
            for old in page.revisions.all()
        ]
        return records.Page(
            key=str(page.pk),
            parent=str(page.parent_id or ""),
            source=self._add(f"pages/{stem}.{SUFFIXES[Format(page.format)]}", page.text),
            former_names=[records.Name(key=name.key, slug=name.slug) for name in page.former_names.all()],
            links=[self._link(link, page.title) for link in page.links.all()],
            revisions=revisions or [records.Revision(text=page.text, format=Format(page.format))],
            files=[file for resource in page.resources.all() if (file := self._resource(resource, f"media/{stem}"))],
            **_values(page, "title", "slug", "position", "is_front", "is_template", "kind", "language", "tags"),
        )

    def _resource(self, resource: Resource, folder: str) -> records.File | None:
        described = _values(resource, "path", "kind", "description", "described_by_person", "created", "modified")
        file = records.File(key=str(resource.pk), author=self._person(resource.author), **described)
        file.former_paths = self._former_paths.get(resource.pk, [])
        path = f"{folder}/{resource.path}"
        for _receiver, credit in signals.credit_wanted.send(Resource, resource=resource):
            file.credit |= cast(dict, credit)
        if resource.poster and (poster := artwork.picture_file(resource)).is_file():
            file.poster = self._add(f"posters/{resource.pk}.webp", poster)
        if not resource.has_file:
            return file
        if not (place := resource.reachable_file()):
            self.report.note(path, "is missing from the disk")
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
            key=str(thread.pk),
            page=page,
            posts=posts,
            tags=sorted(tag.name for tag in thread.tags.all()),
            answer=next((str(row.pk) for row in rows if row.number == thread.answer), ""),
            **_values(thread, "title", "pinned", "locked"),
        )

    def _post(self, post: Post, folder: str) -> records.Post:
        if post.is_gone:
            return records.Post(key=str(post.pk), deleted=True, **_values(post, "created", "expires"))
        files = []
        for attachment in post.attachments.all():
            path, copies = f"{attachment.pk}/{attachment.name}", attachment.file.parent
            if source := self._add_upload(f"{folder}/{path}", attachment.file, post.author, copies):
                files.append(records.File(key=str(attachment.pk), path=path, source=source))
        values = _values(post, "text", "created", "edited", "expires", "score", "moderated")
        values |= {"moderator": self._person(post.moderator), "reactions": defaultdict(list)}
        for reaction in post.reactions.all():
            values["reactions"][reaction.emoji].append(self._person(reaction.user))
        links = [self._link(link, folder) for link in post.links.all()]
        return records.Post(key=str(post.pk), author=self._person(post.author), files=files, links=links, **values)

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
        while path in self.paths:
            path += "_"
        self.paths.add(path)
        self.ready.append((path, content))
        return Path(path)
