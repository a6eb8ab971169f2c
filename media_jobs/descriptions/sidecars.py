"""Finds the `.nfo` and `.opf` files that speak of a file, where Kodi, Jellyfin and Calibre put them."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property, lru_cache
from pathlib import Path

from media_jobs.matching.folders import EXTRA, is_division, work_in
from media_jobs.matching.kinds import ALBUM, BOOK, BY_EXTENSION, FILM
from media_jobs.matching.marks import EPISODE

NOTES = (".txt", ".rtf")


def kinds_of(file: Path) -> frozenset[str]:
    return BY_EXTENSION.get(file.suffix[1:].lower(), frozenset())


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.files = {file.name.casefold(): file for file in sorted(path.iterdir())}

    def named(self, name: str) -> Iterator[Path]:
        """Find the files of these names in any case of letters, but as given if there is a choice."""
        if file := self.files.get(name.casefold()):
            yield exact if (exact := self.path / name).exists() else file

    @cached_property
    def films(self) -> set[str]:
        return self._works(FILM)

    @cached_property
    def books(self) -> set[str]:
        return self._works(BOOK)

    def _works(self, kind: str) -> set[str]:
        """Trailers and notes count only where there is nothing else."""
        files = [file for file in self.files.values() if kind in kinds_of(file)]
        main = [file for file in files if not (file.suffix.lower() in NOTES or EXTRA.search(file.stem))]
        return {work_in(file.stem, self.path.name) for file in main or files}


@lru_cache(maxsize=32)
def _listed(path: Path, _changed: int) -> Folder:
    return Folder(path)


def _folder(path: Path) -> Folder:
    """A large folder is listed once, and not for each of its files."""
    return _listed(path, path.stat().st_mtime_ns)


def forget_folders() -> None:
    """Some disks keep a folder's time too coarsely to show every change."""
    _listed.cache_clear()


def sidecars_of(file: Path, depth: int) -> Iterator[Path]:
    """The most particular first. `depth` folders lie between the page's own and the file."""
    if not (kinds := kinds_of(file)):
        return
    with suppress(OSError):
        folder, above = _folder(file.parent), file.parent.parent
        homes = [folder, _folder(above)] if depth and is_division(above.name, file.parent.name) else [folder]
        alone = {work_in(file.stem, file.parent.name)}  # A folder's sidecar says nothing of one work among several.
        if FILM in kinds:
            yield from folder.named(f"{file.stem}.nfo")
            if not EPISODE.search(file.stem):
                found = (nfo for home in homes for nfo in home.named("movie.nfo") if home.films <= alone)
                yield from (nfo for nfo in found if folder.films == alone)
            yield from (nfo for home in homes for nfo in home.named("tvshow.nfo"))
        if BOOK in kinds:
            yield from folder.named(f"{file.stem}.opf")
        if ALBUM in kinds:
            yield from (opf for home in homes for opf in home.named("metadata.opf"))
        elif BOOK in kinds:
            yield from (opf for opf in folder.named("metadata.opf") if folder.books == alone)
        if ALBUM in kinds or file.suffix.lower() == ".m4b":
            yield from (nfo for home in homes for nfo in home.named("album.nfo"))
