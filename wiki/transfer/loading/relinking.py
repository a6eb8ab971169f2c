"""An exported group's text may link to the group's own things by address. Here they have other addresses."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from django.db.models import F

from wiki.core.addresses import address
from wiki.core.http import absolute_url
from wiki.pages.models import Page, Revision
from wiki.threads.models import Post
from wiki.transfer import records
from wiki.transfer.loading.target import Target

VIEWS = {"g": "wiki:group", "t": "wiki:thread", "r": "wiki:resource", "attachments": "wiki:attachment"}


class Relinker:
    """Knows the new address of all that had been loaded when it was made."""

    def __init__(self, target: Target, record: records.Group) -> None:
        self.target, self.record = target, record
        self.moved = {(kind, old): address(VIEWS[kind], new) for kind, old, new in self._moves()}
        homes = "|".join(map(re.escape, record.homes))
        self.pattern = re.compile(rf"(?<![\w/.:~-])(?:{homes})({'|'.join(VIEWS)})/([\w%-]++)/?")

    def relinked(self, text: str) -> str:
        if not self.record.homes:
            return text
        text = text.replace(f"[[{self.record.slug}@", f"[[{self.target.group.slug}@")
        return self.pattern.sub(self._new_address, text)

    def _new_address(self, found: re.Match[str]) -> str:
        """A bare path is no link in running text, so a full address stays a full one."""
        if not (path := self.moved.get((found[1], unquote(found[2])))):
            return found[0]
        return path if found[0].startswith("/") else absolute_url(path)

    def relink_all(self) -> None:
        """Point links at the imported items. Only texts that are as exported change, so this can be repeated."""
        for page in self.record.pages if self.record.homes else ():
            if made := self.target.made("page", page.key):
                self._note_strangers(page.title, page.revisions[-1].text)
                for old in {revision.text for revision in page.revisions}:
                    if (new := self.relinked(old)) != old:
                        Revision.objects.filter(page=made.item_id, text=old).update(text=new)
                        Page.with_trash.filter(pk=made.item_id, text=old).update(text=new, stale=F("stale") + 1)
        for thread in self.record.threads if self.record.homes else ():
            for post in thread.posts:
                self._note_strangers(thread.title, post.text)
                if (new := self.relinked(post.text)) != post.text and (made := self.target.made("post", post.key)):
                    Post.objects.filter(pk=made.item_id, text=post.text).update(text=new, html="")

    def _note_strangers(self, subject: str, text: str) -> None:
        for found in self.pattern.finditer(text):
            if (found[1], unquote(found[2])) not in self.moved:
                self.target.note(subject, f"links to {found[0]}, which is not in the export")

    def _moves(self) -> Iterator[tuple[str, str, int | str]]:
        made = self.target.made
        yield "g", self.record.slug, self.target.group.slug
        for page in self.record.pages:
            if holder := made("page", page.key):
                files = ((file.key, made("file", f"{holder.item_id}/{file.path}")) for file in page.files)
                yield from (("r", key, row.item_id) for key, row in files if row)
        for thread in self.record.threads:
            if row := made("thread", thread.key):
                yield "t", thread.key, row.item_id
            for post in thread.posts:
                if post.files and (holder := made("post", post.key)):
                    files = ((file.key, made("attachment", f"{holder.item_id}/{file.path}")) for file in post.files)
                    yield from (("attachments", key, row.item_id) for key, row in files if row)
