import csv
import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import partial
from pathlib import Path, PurePosixPath

from wiki import markup
from wiki.markup.plain import words_of
from wiki.markup.sheets import decode
from wiki.pages.models import LONGEST_PAGE, Page
from wiki.transfer import records
from wiki.transfer.archives import TransferError, is_file_in, walk
from wiki.transfer.loading.pages import earlier_titles
from wiki.transfer.naming import Titles, Wanted, linkable
from wiki.transfer.report import Report
from wiki.transfer.vault import front_matter, notion
from wiki.transfer.vault.index import Index, is_note
from wiki.transfer.vault.navigation import Navigation
from wiki.transfer.vault.rewriting import Habits, Rewriter
from wiki.transfer.vault.tree import Tree, is_index

HIDDEN = (".", "__MACOSX", "Thumbs.db", "desktop.ini", "node_modules")
TOP_HEADING = re.compile(r"\s*(?:<!--.*?-->\s*)?# +(.+?)[ #]*(?:\n+|\Z)")
SLUG = re.compile(r"[^\sA-Z]+|\S*[-_]\S*")
STRICT_LINE_BREAKS = re.compile(rb'"strictLineBreaks"\s*:\s*true')
CONFIGURATION = ("mkdocs.yml", "mkdocs.yaml", "book.toml")
LIBRARY = "Other files"
SOURCE = "markdown"


class Vault:
    def __init__(self, top: Path, key: str, report: Report) -> None:
        self.top, self.report = top, report
        self.paths = list(self._paths())
        self.navigation = Navigation(top, self.paths, report)
        self.is_notion = notion.is_export(self.paths)
        notes = (path for path in self.paths if is_note(path) and path != self.navigation.summary)
        self.notes = {path: note for path in notes if (note := self._note(path))}
        self.databases = notion.databases(self.paths) if self.is_notion else {}
        if not self.notes and not self.databases:
            raise TransferError("There is no Markdown file to import.")
        self.is_github = self._is_github()
        self.habits = self._habits()
        self.tree = Tree([*self.notes, *self.databases], self.navigation)
        self.earlier, self.is_flat = earlier_titles(SOURCE, key, self.tree.keys)
        self.keys = [key for key in self.tree.keys if not (self.is_flat and key.endswith("/"))]
        self.titles = Titles({key: Wanted(self._title(key), self._parent(key)) for key in self.keys})
        self.children = defaultdict(list)
        for key in self.keys:
            self.children[self._parent(key)].append(key)
        folder_pages = self.tree.pages | {self.navigation.root or ".": self.tree.front}
        self.index = Index(
            {*self.paths, *self.databases}, {f: key for f, key in folder_pages.items() if key in self.titles}
        )

    def pages(self) -> Iterator[records.Page]:
        """A page gets the files that it uses. Those that no page uses make a media list."""
        used = {*self.notes, *self.databases, *self.databases.values(), self.navigation.summary, *CONFIGURATION}
        for key in self.keys:
            rewriter = Rewriter(key, self.index, self.titles, self.habits, partial(self.report.note, key))
            note = self.notes.get(key) or front_matter.Note(self._generated_text(key))
            text = note.text if key.endswith("/") else rewriter.rewrite(self._body(key, note))
            used.update(rewriter.used)
            yield records.Page(
                key=key,
                title=self.titles[key],
                parent=self._parent(key),
                is_front=key == self.tree.front or (self.is_github and key == "Home.md"),
                language=note.language,
                tags=[*note.tags, *rewriter.tags],
                former_titles=[*note.aliases, *self.titles.former_titles(key)],
                revisions=[records.Revision(text=text, created=self._modified(self.databases.get(key, key)))],
                files=[self._file(file) for file in rewriter.used],
            )
        if files := [self._file(path) for path in self.paths if path not in used]:
            revisions = [records.Revision(text="")]
            yield records.Page(key="/", title=LIBRARY, kind=Page.Kind.MEDIA_LIST, revisions=revisions, files=files)

    def _paths(self) -> Iterator[str]:
        for path in walk(self.top, HIDDEN):
            relative = path.relative_to(self.top).as_posix()
            if records.UNSTORABLE.search(relative):
                self.report.note(relative, "its name is not UTF-8")
            elif is_file_in(path, self.top):
                yield relative
            elif path.is_symlink() or not path.is_dir():
                self.report.note(relative, "is a link to a folder or out of this one, or not a file")

    def _note(self, path: str) -> front_matter.Note | None:
        file = self.top / path
        try:
            text = decode(file.read_bytes()) if file.stat().st_size <= 4 * LONGEST_PAGE else ""
        except OSError as error:
            raise TransferError(f"{path} cannot be read: {error.strerror}.") from error
        if file.stat().st_size > 4 * LONGEST_PAGE or len(text) > LONGEST_PAGE:
            self.report.note(path, "is too long for a page, and is kept as a file")
            return None
        return front_matter.parse(re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff")))

    def _is_github(self) -> bool:
        """A GitHub wiki starts at Home, and has hyphens in its file names where titles have spaces."""
        has_home = any(name in self.notes for name in ("Home.md", "_Sidebar.md"))
        spaced = any(" " in PurePosixPath(path).name for path in self.notes)
        return has_home and not spaced and not (self.top / ".obsidian").exists()

    def _habits(self) -> Habits:
        if self.is_notion:
            return Habits(line_breaks=True)
        if not (self.top / ".obsidian").is_dir():
            is_part_of_a_vault = not self.is_github and any("[[" in note.text for note in self.notes.values())
            return Habits(label_first=self.is_github, marks=is_part_of_a_vault)
        settings = self.top / ".obsidian" / "app.json"
        strict = is_file_in(settings, self.top) and STRICT_LINE_BREAKS.search(settings.read_bytes())
        return Habits(line_breaks=not strict, marks=True, obsidian=True)

    def _parent(self, key: str) -> str:
        return "" if self.is_flat else self.tree.parent(key)

    def _title(self, key: str) -> str:
        """A note that an earlier run brought in keeps the title that it has here."""
        if key in self.earlier:
            return self.earlier[key]
        if (note := self.notes.get(key)) and (title := note.title or self._heading_as_title(key, note)):
            return title
        folder = self.tree.folders.get(key)
        if listed := self.navigation.names.get(folder or key):
            return listed
        name = PurePosixPath(folder).name if folder else PurePosixPath(key).stem
        if self.is_github:
            return name.replace("-", " ").lstrip("_")
        if folder and self.navigation.is_docs_tree and name.islower():
            return re.sub("[-_]", " ", name).capitalize()
        return notion.without_id(name) if self.is_notion else name

    def _heading_as_title(self, path: str, note: front_matter.Note) -> str:
        """A first-level heading at the top is the title, where the file's name is only a slug."""
        has_real_name = self.is_github or self.habits.obsidian or not SLUG.fullmatch(PurePosixPath(path).stem)
        if has_real_name and not (is_index(path) or self.is_notion or self.navigation.is_docs_tree):
            return ""
        return words_of(markup.render(found[1])) if (found := TOP_HEADING.match(note.text)) else ""

    def _body(self, key: str, note: front_matter.Note) -> str:
        """Return a note's text without the heading that has become its title."""
        text = notion.cleaned(note.text) if self.is_notion else note.text
        heading = linkable(self._heading_as_title(key, note))
        if heading and not self.is_flat and self.titles[key].startswith(heading):
            return TOP_HEADING.sub("", text, count=1)
        return text

    def _generated_text(self, key: str) -> str:
        """Return a database's table, or a list of what is in a folder that has no note of its own."""
        if key not in self.databases:
            return "".join(f"- {self.titles.link(child)}\n" for child in self.children[key])
        row_pages = defaultdict(list)
        for child in filter(self.notes.__contains__, self.children[key]):
            row_pages[self._heading_as_title(child, self.notes[child])].append(child)
        try:
            return notion.table(decode((self.top / self.databases[key]).read_bytes()), key, row_pages)
        except csv.Error as error:
            raise TransferError(f"{key} cannot be read: {error}.") from error

    def _modified(self, path: str) -> datetime:
        return datetime.fromtimestamp((self.top / path).stat().st_mtime, UTC)

    def _file(self, path: str) -> records.File:
        modified = self._modified(path)
        return records.File(path=path, source=self.top / path, created=modified, modified=modified)


def read(top: Path, key: str, name: str, report: Report) -> records.Site:
    group = records.Group(key=key, name=name, pages=list(Vault(top, key, report).pages()))
    return records.Site(source=SOURCE, people=[], groups=[group])
