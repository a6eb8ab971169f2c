"""Reads the HTML export of one Confluence space."""

import re
from datetime import UTC, datetime
from pathlib import Path, PurePosixPath
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup, Tag
from dateutil import parser as dates

from wiki.markup.references import embed_for
from wiki.transfer import records
from wiki.transfer.archives import TransferError, is_file_in
from wiki.transfer.html_pages import to_markdown, verbatim_tag
from wiki.transfer.naming import Titles, Wanted, link
from wiki.transfer.report import Report

SOURCE = "confluence"
CALLOUTS = {"information": "NOTE", "tip": "TIP", "note": "WARNING", "warning": "CAUTION"}
# These are made on Confluence's server, and mean nothing without it.
LIVE_MACROS = ".search-macro, .recently-updated, .plugin_pagetree, .labelsAlphaList, form"
CHROME = "style, script, .toc-macro, .aui-icon, .expand-control-icon, .expand-control-image, .hidden"
PAGE_ID = re.compile(r"(?:/pages/(?:edit-v2/)?|pageId=|(?:^|_)(?=\d+\.html$))(\d+)")
DATE = re.compile(r"\w{3,9}\.? \d\d?, \d{4}|\d\d? \w{3,9}\.?,? \d{4}|\d{4}-\d\d-\d\d")
MONTH_FIRST = datetime(2000, 1, 1, tzinfo=UTC)  # Only its time and zone are used.


def is_export(top: Path) -> bool:
    index = top / "index.html"
    return is_file_in(index, top) and b'id="main-content"' in index.read_bytes()


def read(top: Path, key: str, report: Report) -> records.Site:
    if not is_export(top):
        raise TransferError("There is no index.html from Confluence. Export the space as HTML.")
    space = Space(top, report)
    group = records.Group(key=key, name=space.name, pages=[space.page(file) for file in space.wanted])
    people = [records.Person(key=name, username=name.replace(" ", "."), stand_in=True) for name in space.authors]
    return records.Site(SOURCE, people, [group])


class Space:
    def __init__(self, top: Path, report: Report) -> None:
        self.top, self.report = top, report
        self.authors: dict[str, None] = {}
        files = sorted(path.name for path in top.glob("*.html") if is_file_in(path, top) and path.name != "index.html")
        index = self._soup("index.html")
        self.name = re.sub(r"^\S+ \((.*)\)$", r"\1", _text(index.title))
        listed = [unquote(str(anchor["href"])) for anchor in index.select("li > a[href]")]
        self.wanted = {
            file: self._place(file) for file in dict.fromkeys([*filter(set(files).__contains__, listed), *files])
        }
        self.titles = Titles(self.wanted)
        self.by_id = {found[1]: file for file in files if (found := PAGE_ID.search(file))}

    def page(self, file: str) -> records.Page:
        soup = self._soup(file)
        attachments = Attachments(self.top, soup)
        body = soup.select_one("#main-content") or Tag(name="div")
        if comments := soup.select_one(".pageSection:has(#comments)"):
            body.append(comments)
        for macro in body.select(LIVE_MACROS):
            self.report.note(self.titles[file], "a list or search box that Confluence makes on its server")
            macro.extract()
        _convert_macros(body)
        self._convert_pictures(body, file, attachments)
        self._convert_links(body, file, attachments)
        for source in attachments.missing:
            self.report.note(self.titles[file], f"the attachment {attachments.names[source]} is not in the export")
        revision = self._revision(soup.select_one(".page-metadata"), to_markdown(body))
        found = PAGE_ID.search(file)
        return records.Page(
            key=self._key(file),
            title=self.titles[file],
            parent=self._key(self.wanted[file].parent),
            is_front=bool(found) and file == next(iter(self.wanted)),
            former_titles=self.titles.former_titles(file),
            revisions=[revision],
            files=attachments.files(revision),
        )

    def _key(self, file: str) -> str:
        """A page's id stays when its title, and so its file's name, changes between exports."""
        return found[1] if (found := PAGE_ID.search(file)) else file

    def _soup(self, file: str) -> BeautifulSoup:
        return BeautifulSoup((self.top / file).read_bytes(), "lxml")

    def _place(self, file: str) -> Wanted:
        soup = self._soup(file)
        trail = soup.select("#breadcrumbs a[href]")
        title = _text(soup.select_one("#title-text") or soup.title).removeprefix(
            f"{_text(trail[0]) if trail else self.name} : "
        )
        return Wanted(title, unquote(str(trail[-1]["href"])) if len(trail) > 1 else "")

    def _revision(self, byline: Tag | None, text: str) -> records.Revision:
        """The export has only the last version, with its editor, its date and the page's creator."""
        names = [_text(name) for name in byline.select(".author, .editor")] if byline else []
        self.authors |= dict.fromkeys(names[-1:])
        days = DATE.findall(_text(byline))
        try:
            created = dates.parse(days[-1], default=MONTH_FIRST) if days else None
        except ValueError:  # The month is not in English.
            created = None
        reason = f"Created by {names[0]}" if len(set(names)) > 1 else ""
        return records.Revision(text=text, author="".join(names[-1:]), created=created, reason=reason)

    def _convert_pictures(self, body: Tag, file: str, attachments: "Attachments") -> None:
        for image in body.find_all("img"):
            address = str(image.get("src", ""))
            alias, alt = (str(image.get(name, "")) for name in ("data-linked-resource-default-alias", "alt"))
            if "emoticon" in image.get_attribute_list("class"):
                emoji = str(image.get("data-emoji-fallback", ""))
                image.replace_with("" if emoji.startswith(("\\", ":")) else emoji or alt)
            elif image.find_parent("a", class_="confluence-embedded-file") or address.startswith("images/"):
                image.extract()
            elif name := attachments.name_of(address, alias):
                image.replace_with(verbatim_tag(embed_for(name, alt or name)))
            elif not urlsplit(address).netloc:
                self.report.note(self.titles[file], f"the picture {address[:100]} is not in the export")
                image.replace_with(alt)

    def _convert_links(self, body: Tag, file: str, attachments: "Attachments") -> None:
        for anchor in body.find_all("a"):
            address, label = str(anchor.get("href", "")), _text(anchor)
            place, _, fragment = address.partition("#")
            found = PAGE_ID.search(place) if place else None
            target = self.by_id.get(found[1]) if found else unquote(place)
            if anchor.find("x-verbatim") or "confluence-userlink" in anchor.get_attribute_list("class"):
                anchor.unwrap()
            elif name := attachments.name_of(address, str(anchor.get("data-linked-resource-default-alias", ""))):
                is_shown = anchor.find_parent(class_="confluence-embedded-file-wrapper")
                anchor.replace_with(verbatim_tag(embed_for(name, label or name, "" if is_shown else "link")))
            elif target and target in self.titles:
                heading = self._heading(target, fragment)
                anchor.replace_with(verbatim_tag(self.titles.link(target, heading, "" if label == address else label)))
            elif not place and (heading := self._heading(file, fragment)):
                anchor.replace_with(verbatim_tag(link("", heading, label)))
            elif not urlsplit(address).scheme:
                anchor.unwrap()

    def _heading(self, file: str, fragment: str) -> str:
        """Return the heading that a fragment means, with or without the page's title before it."""
        wanted = _letters(unquote(fragment))
        headings = self._soup(file).select("#main-content :is(h1, h2, h3, h4, h5, h6)") if wanted else []
        return next((_text(h) for h in headings if wanted in (_letters(_text(h)), _letters(str(h.get("id"))))), "")


class Attachments:
    """One page's files, which the export stores under their ids."""

    def __init__(self, top: Path, soup: BeautifulSoup) -> None:
        self.top = top
        self.names: dict[str, str] = {}  # By path in the export.
        for anchor in reversed(soup.select(".pageSection:has(#attachments) a[href]")):
            self.name_of(str(anchor["href"]), _text(anchor))

    def name_of(self, address: str, name: str = "") -> str:
        """Return the name that a file has here, or "" if the address is not a file's."""
        source = unquote(address.partition("?")[0])
        if not source.startswith(("attachments/", "download/")):
            return ""
        if source not in self.names:
            wanted = PurePosixPath((name or PurePosixPath(source).name).replace("/", " "))
            is_taken = wanted.name in self.names.values()
            self.names[source] = (
                f"{wanted.stem} {PurePosixPath(source).stem}{wanted.suffix}" if is_taken else wanted.name
            )
        return self.names[source]

    @property
    def missing(self) -> list[str]:
        return [source for source in self.names if not is_file_in(self.top / source, self.top)]

    def files(self, revision: records.Revision) -> list[records.File]:
        present = self.names.keys() - self.missing
        return [
            records.File(path=name, source=self.top / source, author=revision.author, created=revision.created)
            for source, name in self.names.items()
            if source in present
        ]


def _convert_macros(body: Tag) -> None:
    for element in body.select(CHROME):
        element.extract()
    for code in body.select("pre"):
        brush = re.search(r"brush: *(\w+)", str(code.get("data-syntaxhighlighter-params", "")))
        code["data-language"] = brush[1] if brush else ""
    for title in body.select(".panelHeader, .codeHeader, .confluence-information-macro > .title, .expand-control"):
        bold = Tag(name="strong")
        bold.string = _text(title)
        title.name = "p"
        title.clear()
        title.append(bold)
    for panel in body.select(".confluence-information-macro, .panel:not(.code, .preformatted)"):
        kinds = (name.removeprefix("confluence-information-macro-") for name in panel.get_attribute_list("class"))
        panel.name, panel["data-callout"] = "blockquote", next(filter(None, map(CALLOUTS.get, kinds)), "NOTE")
    for task in body.select(".inline-task-list > li"):
        task.insert(0, verbatim_tag("[x] " if "checked" in task.get_attribute_list("class") else "[ ] "))
    for status in body.select(".status-macro"):
        status.name = "mark"


def _text(element: Tag | None) -> str:
    return " ".join(element.get_text().split()) if element else ""


def _letters(text: str) -> str:
    return re.sub(r"\W|_", "", text).casefold()
