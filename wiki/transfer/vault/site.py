import itertools
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import partial
from pathlib import Path, PurePosixPath

from wiki.markup.names import key_of
from wiki.markup.sheets import decode
from wiki.pages.models import LONGEST_PAGE, Page
from wiki.transfer import records
from wiki.transfer.archives import TransferError, is_file_in, walk
from wiki.transfer.loading.pages import titles_here
from wiki.transfer.report import Report
from wiki.transfer.vault import front_matter
from wiki.transfer.vault.index import Index, is_note
from wiki.transfer.vault.rewriting import Habits, Rewriter

HIDDEN = (".", "__MACOSX", "Thumbs.db", "desktop.ini", "node_modules")
UNLINKABLE = re.compile(r"[\[\]|`]|(?<=\S)@|#(?=\S)")  # These mean something else in a link.
STRICT_LINE_BREAKS = re.compile(rb'"strictLineBreaks"\s*:\s*true')
LIBRARY = "Other files"
SOURCE = "markdown"


class Vault:
    def __init__(self, top: Path, key: str, report: Report) -> None:
        self.top, self.report = top, report
        self.paths = list(self._paths())
        self.notes = {path: note for path in filter(is_note, self.paths) if (note := self._note(path))}
        if not self.notes:
            raise TransferError("There is no Markdown file to import.")
        self.is_github = self._is_github()
        self.habits = self._habits()
        self.titles, self.index = self._titles(key), Index(self.paths)

    def pages(self) -> Iterator[records.Page]:
        """A page gets the files that it uses. Those that no page uses make a media list."""
        used = set(self.notes)
        for path, note in self.notes.items():
            rewriter = Rewriter(path, self.index, self.titles, self.habits, partial(self.report.note, path))
            revision = records.Revision(text=rewriter.rewrite(note.text), created=self._modified(path))
            used.update(rewriter.used)
            yield records.Page(
                key=path,
                title=self.titles[path],
                language=note.language,
                tags=[*note.tags, *rewriter.tags, *PurePosixPath(path).parent.parts],
                former_titles=list(note.aliases),
                revisions=[revision],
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
        if not (self.top / ".obsidian").is_dir():
            is_part_of_a_vault = not self.is_github and any("[[" in note.text for note in self.notes.values())
            return Habits(label_first=self.is_github, marks=is_part_of_a_vault)
        settings = self.top / ".obsidian" / "app.json"
        strict = is_file_in(settings, self.top) and STRICT_LINE_BREAKS.search(settings.read_bytes())
        return Habits(line_breaks=not strict, marks=True, obsidian=True)

    def _titles(self, key: str) -> dict[str, str]:
        """Of notes that share a name, the one nearest the top keeps it and the others add their folder.

        A note that an earlier run brought in keeps the title that it has here.
        """
        titles, in_use = titles_here(SOURCE, key, list(self.notes))
        taken = set(map(key_of, in_use))
        for path in sorted(self.notes.keys() - titles.keys(), key=lambda path: (path.count("/"), path)):
            place = PurePosixPath(path)
            stem = place.stem.replace("-", " ").lstrip("_") if self.is_github else place.stem
            name, folder = _linkable(self.notes[path].title or stem) or "Untitled", _linkable(str(place.parent))
            choices = itertools.chain(
                [name, f"{name} ({folder[-30:]})" if folder != "." else name],
                (f"{name} ({number})" for number in itertools.count(2)),
            )
            titles[path] = next(title for title in choices if key_of(title) not in taken)
            taken.add(key_of(titles[path]))
        return titles

    def _modified(self, path: str) -> datetime:
        return datetime.fromtimestamp((self.top / path).stat().st_mtime, UTC)

    def _file(self, path: str) -> records.File:
        modified = self._modified(path)
        return records.File(path=path, source=self.top / path, created=modified, modified=modified)


def _linkable(name: str) -> str:
    return " ".join(UNLINKABLE.sub(" ", name).split())[:160] if key_of(name) else ""


def read(top: Path, key: str, name: str, report: Report) -> records.Site:
    group = records.Group(key=key, name=name, pages=list(Vault(top, key, report).pages()))
    return records.Site(source=SOURCE, people=[], groups=[group])
