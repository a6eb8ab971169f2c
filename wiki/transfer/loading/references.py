"""Keeps what an exported group's links and embeds meant, though pages and files had been renamed or moved."""

from django.db import transaction

from wiki.pages.models import Page, PageLink
from wiki.resources.models import FormerPath, Resource
from wiki.threads.models import Post, PostLink
from wiki.transfer import records
from wiki.transfer.loading.target import Target


class References:
    """Make it once every page and file is loaded, and call `restore` before any text is rendered."""

    def __init__(self, target: Target, record: records.Group) -> None:
        self.target, self.record = target, record
        pages = set(Page.with_trash.filter(group=target.group).values_list("pk", flat=True))
        files = set(Resource.with_trash.filter(page__group=target.group).values_list("pk", flat=True))
        self.pages: dict[str, int] = {}
        self.files: dict[str, int] = {}
        for page in record.pages:
            if (holder := target.made("page", page.key)) and holder.item_id in pages:
                self.pages[page.key] = holder.item_id
                made = {file.key: target.made("file", f"{holder.item_id}/{file.path}") for file in page.files}
                self.files |= {key: row.item_id for key, row in made.items() if row and row.item_id in files}

    def restore(self) -> None:
        for page in self.record.pages:
            for file in page.files:
                self._add_former_paths(file)
            if page.links and page.key in self.pages:
                self._add_links(PageLink, self.pages[page.key], page.links)
        for thread in self.record.threads:
            for post in thread.posts:
                made = self.target.made("post", post.key) if post.links else None
                if made and Post.objects.filter(pk=made.item_id).exists():
                    self._add_links(PostLink, made.item_id, post.links)

    def _add_former_paths(self, file: records.File) -> None:
        for place in file.former_paths:
            if file.key in self.files and place.page in self.pages:
                row = {"resource_id": self.files[file.key], "page_id": self.pages[place.page], "path": place.path}
                if not FormerPath.objects.filter(**row).exists():
                    FormerPath.objects.create(**row)

    @transaction.atomic
    def _add_links(self, model: type[PageLink] | type[PostLink], source: int, links: list[records.Link]) -> None:
        """A text that has links already got them from an earlier run, or from an edit here."""
        if model.objects.filter(source=source).exists():
            return
        for link in links:
            files = {path: self.files[key] for path, key in link.files.items() if key in self.files}
            meaning = {"target_id": self.pages.get(link.page), "files": files}
            model.objects.create(source_id=source, key=link.key, embeds=link.embeds, **meaning)
