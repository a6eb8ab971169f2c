"""A dump's pages as a tree, with their histories, and its talk pages as their discussions."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from urllib.parse import unquote

from wiki.core import conf
from wiki.threads.models import LONGEST_POST
from wiki.transfer import naming, records
from wiki.transfer.archives import TransferError, is_file_in, walk
from wiki.transfer.mediawiki.dump import FILE, INTERFACE, MAIN, MODULE, TEMPLATE, Dump, Title, is_ip_address, opened
from wiki.transfer.mediawiki.rendering import Rendering
from wiki.transfer.mediawiki.templates import REDIRECT
from wiki.transfer.naming import Titles, Wanted
from wiki.transfer.report import Report

SOURCE = "mediawiki"
NOT_PAGES = {FILE, INTERFACE, TEMPLATE, MODULE}
DERIVED_FOLDERS = (".", "thumb", "archive", "deleted", "temp")  # Of MediaWiki's `images/`.
CHARACTERS_AT_ONCE = 20_000_000
MOST_REDIRECTS = 5
SECTION = re.compile(r"(?m)^(?===[^=])")
IP_ADDRESS = re.compile(r"\b(?:\d{1,3}\.){3}\d{1,3}\b|\b(?:[0-9A-Fa-f]{1,4}:){7}[0-9A-Fa-f]{1,4}\b")


def is_dump(path: Path) -> bool:
    try:
        with opened(path) as file:
            return b"<mediawiki" in file.read(1000)
    except (OSError, EOFError, ValueError):
        return False


@contextmanager
def read(path: Path, key: str, images: Path | None, report: Report) -> Iterator[records.Site]:
    if not path.is_file() or (images and not images.is_dir()):
        raise TransferError(f"{images if path.is_file() else path} was not found.")
    conf.data_folder().mkdir(parents=True, exist_ok=True)
    with TemporaryFile(dir=conf.data_folder()) as spool:
        wiki = Wiki(Dump(path, spool), images, report)
        people = [
            records.Person(key=name, username=name.replace(" ", "_"), stand_in=True) for name in wiki.dump.authors
        ]
        yield records.Site(SOURCE, people, wiki.parts(key))


class Wiki:
    def __init__(self, dump: Dump, images: Path | None, report: Report) -> None:
        self.dump, self.report = dump, report
        found = [path for path in walk(images, DERIVED_FOLDERS) if is_file_in(path, images)] if images else []
        self.images = {dump.title_of(path.name).name: path for path in found}
        self.redirects = {t: dump.title_of(to[1]) for t in dump.titles() if (to := REDIRECT.match(dump.text(t)))}
        carried = sorted(title for title in dump.titles() if title not in self.redirects and self._is_carried(title))
        self.pages = dict.fromkeys(title for title in carried if title.namespace % 2 == 0)
        self.talk_pages = dict.fromkeys(title for title in carried if title.namespace % 2)
        # Each namespace but the main one gets a page, with no name, to stand above its own.
        self.shelves = [Title(number, "") for number in sorted({title.namespace for title in self.pages} - {MAIN})]
        self.places = {str(title): self._place(title) for title in (*self.pages, *self.shelves)}
        self.titles = Titles(self.places)
        self.former_titles = defaultdict(list)
        for title in self.redirects:
            self.former_titles[self._target(title)].append(naming.linkable(dump.full_name(title)))
        left = Counter(title.namespace for title in dump.titles() if title.namespace in NOT_PAGES)
        for number, count in left.items():
            fate = "are expanded where they are used" if number == TEMPLATE else "are left behind"
            report.note(f"{dump.namespaces.get(number)}", f"its {count} pages {fate}")

    def parts(self, key: str) -> Iterator[records.Group]:
        """Yield the same group again and again with further pages, so that no more than a part is in memory."""
        new_part = partial(records.Group, key=key, name=self.dump.site_name or "Wiki")
        part, characters = new_part(), 0
        part.pages = list(map(self._shelf, self.shelves))
        for position, title in enumerate(self.pages, 1):
            part.pages.append(page := self._page(title))
            page.position = 0 if page.is_front else position
            characters += sum(len(revision.text) for revision in page.revisions)
            self.report.read("page")
            if characters > CHARACTERS_AT_ONCE:
                yield part
                part, characters = new_part(), 0
        part.threads = [thread for title in self.talk_pages if (thread := self._discussion(title))]
        yield part

    def _is_carried(self, title: Title) -> bool:
        is_of_an_address = title.namespace and is_ip_address(title.name.partition("/")[0])
        return title.namespace not in NOT_PAGES and not is_of_an_address

    def _place(self, title: Title) -> Wanted:
        if not title.name:
            return Wanted(self.dump.namespaces.get(title.namespace, ""))
        above = title.name
        while above := above.rpartition("/")[0]:
            if (parent := Title(title.namespace, above)) in self.pages:
                return Wanted(title.name.removeprefix(f"{above}/"), str(parent))
        return Wanted(title.name, str(Title(title.namespace, "")) if title.namespace else "")

    def _target(self, title: Title) -> Title:
        for _ in range(MOST_REDIRECTS):
            title = self.redirects.get(title, title)
        return title

    def _link(self, title: Title, heading: str, label: str) -> str:
        if (target := self._target(title)) in self.pages:
            return self.titles.link(str(target), heading, label)
        name = naming.linkable(target.name)
        return naming.link(name, heading, label) if target.namespace == MAIN and name else ""

    def _rendering(self, title: Title, is_current: bool = True) -> Rendering:
        complain = partial(self.report.note, self.dump.full_name(title)) if is_current else lambda problem: None
        return Rendering(self.dump, title, self._link, complain)

    def _shelf(self, shelf: Title) -> records.Page:
        children = (key for key, place in self.places.items() if place.parent == str(shelf))
        text = "".join(f"- {self.titles.link(key)}\n" for key in children)
        return records.Page(
            key=str(shelf),
            title=self.titles[str(shelf)],
            position=1 + len(self.pages) + self.shelves.index(shelf),
            revisions=[records.Revision(text=text)],
        )

    def _page(self, title: Title) -> records.Page:
        key, history, revisions = str(title), self.dump.history(title), []
        for edit in history:
            rendering = self._rendering(title, is_current=edit is history[-1])
            reason = IP_ADDRESS.sub("an anonymous editor", edit.comment)
            text = rendering.markdown(edit.text)
            revisions.append(records.Revision(text=text, author=edit.author, reason=reason, created=edit.created))
        full_name = naming.linkable(self.dump.full_name(title))
        return records.Page(
            key=key,
            title=self.titles[key],
            parent=self.places[key].parent,
            is_front=title == self._target(self.dump.title_of(unquote(self.dump.main_page))),
            language=self.dump.language,
            tags=list(rendering.categories),
            former_titles=[
                *self.titles.former_titles(key),
                *self.former_titles[title],
                *([full_name] if full_name != self.titles[key] else []),
            ],
            revisions=revisions,
            files=self._files(rendering),
        )

    def _files(self, rendering: Rendering) -> list[records.File]:
        for name in rendering.files.keys() - self.images.keys():
            self.report.note(*((name, "is not among the images") if self.images else ("Pictures", "need --images")))
        return [records.File(path=name, source=self.images[name]) for name in rendering.files if name in self.images]

    def _discussion(self, title: Title) -> records.Thread | None:
        """Each section is a post, by whoever first wrote its heading, if the dump goes back so far."""
        subject, history, posts = self._target(Title(title.namespace - 1, title.name)), self.dump.history(title), []
        for number, section in enumerate(SECTION.split(history[-1].text)):
            rendering = self._rendering(title)
            if not (text := IP_ADDRESS.sub("an anonymous editor", rendering.markdown(section))):
                continue
            first = next(edit for edit in history if section.strip().partition("\n")[0] in edit.text)
            author = first.author if first.is_first or first is not history[0] else ""
            for start in range(0, len(text), LONGEST_POST):
                part, files = text[start : start + LONGEST_POST], [] if start else self._files(rendering)
                key = f"{title}#{number}.{start}"
                posts.append(records.Post(key=key, text=part, author=author, created=first.created, files=files))
        name = self.titles[str(subject)] if subject in self.pages else self.dump.full_name(title)
        return records.Thread(key=str(title), title=name, page=str(subject), posts=posts) if posts else None
