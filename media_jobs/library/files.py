"""A page's files as the library sees them: each with what lies beside it, and what was last read from it."""

import re
from collections import defaultdict
from datetime import datetime
from posixpath import splitext
from typing import NamedTuple

from media_jobs.library.facts import could_be_work
from wiki.core.shown import fingerprint
from wiki.models import Page, Resource

COMPANION = re.compile(
    r"(?i)\.(?:nfo|opf|srt|vtt|ass|ssa|sub|idx|sup|lrc|cue|m3u8?|log|sfv|ifo|bup|xml|json|db)$"
    r"|(?:^|[-. ])(?:poster|cover|folder|front|back|thumb|fanart|backdrop|banner|landscape|logo"
    r"|clear\w+|disc\w*)\d*\.\w+$"
)
SHARED_SIDECARS = ("movie.nfo", "tvshow.nfo", "album.nfo", "metadata.opf")


class File(NamedTuple):
    pk: int
    folder: str
    name: str
    kind: int
    size: int
    created: datetime | None
    modified: datetime | None
    poster: int
    description: str
    is_described_by_person: bool
    matched_title: str | None  # What a source calls it, and the text that the source gave.
    matched_text: str | None

    @property
    def stem(self) -> str:
        return splitext(self.name)[0]

    @property
    def is_entry(self) -> bool:
        return self.kind == Resource.Kind.ENTRY


class Files:
    def __init__(self, page: Page) -> None:
        columns = (*File._fields[:-3], "described_by_person", "lookup__title", "lookup__taken")
        rows = Resource.with_trash.filter(page=page, trashed=None).exclude(kind=Resource.Kind.FOLDER)
        self.page = page
        self.all = [File(*row) for row in rows.order_by("pk").values_list(*columns)]
        self.of_works = [file for file in self.all if file.is_entry or could_be_work(file.name)]
        self._by_folder: dict[str, dict[str, File]] = defaultdict(dict)
        for file in self.all:
            self._by_folder[file.folder][file.name.casefold()] = file

    def named(self, folder: str, name: str) -> File | None:
        return self._by_folder[folder].get(name.casefold())

    def count_loose(self) -> int:
        """Count the files that are neither works nor their sidecars, subtitles and artwork."""
        stems = {(file.folder, file.stem) for file in self.of_works}
        return sum((file.folder, file.stem) not in stems and not COMPANION.search(file.name) for file in self.all)

    def sidecars_near(self, file: File) -> list[File]:
        """All that might speak of the file. `descriptions.sidecars` decides which do."""
        folders = dict.fromkeys((file.folder, file.folder.rpartition("/")[0]))
        own = (self.named(file.folder, file.stem + extension) for extension in (".nfo", ".opf"))
        shared = (self.named(folder, name) for folder in folders for name in SHARED_SIDECARS)
        return [sidecar for sidecar in (*own, *shared) if sidecar]

    def stamp_of(self, file: File) -> str:
        """Stand for all that the file's facts depend on."""
        sidecars = [(sidecar.pk, sidecar.name, sidecar.modified) for sidecar in self.sidecars_near(file)]
        return fingerprint(self.page.title, file.folder, file.name, file.modified, sidecars)
