"""Opening folders and zip files that came from elsewhere."""

import lzma
import os
import shutil
import time
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory

from wiki.core import conf

MOST_EXPANSION = 200
SMALL_ARCHIVE = 100 * 1024**2  # May expand by any factor.
MOST_MEMBERS = 500_000
DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, ValueError, NotImplementedError)


class TransferError(Exception):
    """The input cannot be used at all."""


def require_safe(archive: zipfile.ZipFile, size: int) -> None:
    """Refuse an archive of `size` bytes that would escape its folder or expand past the limits."""
    for name in archive.namelist():
        path = PureWindowsPath(name)  # Knows both kinds of slash.
        if path.root or ".." in path.parts:
            raise TransferError(f"The archive names {name!r}, which is outside its folder.")
    expanded = sum(member.file_size for member in archive.infolist())
    if expanded > max(SMALL_ARCHIVE, MOST_EXPANSION * size):
        raise TransferError(f"The archive expands more than {MOST_EXPANSION} times, which no real one does.")
    if expanded > shutil.disk_usage(conf.data_folder()).free:
        raise TransferError(f"The archive needs {expanded // 1024**2} MB, which is more than the disk has free.")


def most_expanded(size: int) -> int:
    """Return how many bytes a compressed file of this size may become."""
    return min(max(SMALL_ARCHIVE, MOST_EXPANSION * size), shutil.disk_usage(conf.data_folder()).free)


@contextmanager
def as_folder(source: Path) -> Iterator[Path]:
    """The folder itself, or a zip file's contents in a temporary one."""
    if source.is_dir():
        yield source
        return
    conf.data_folder().mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=conf.data_folder(), prefix=".") as temporary:
        try:
            _unpack(source, temporary)
            _unpack_parts(Path(temporary), most_expanded(source.stat().st_size))
        except (*DAMAGE, OSError, RuntimeError) as error:
            raise TransferError(f"{source} is neither a folder nor a zip file that can be read: {error}") from error
        inside = [path for path in Path(temporary).iterdir() if path.name not in ("__MACOSX", ".DS_Store")]
        yield inside[0] if len(inside) == 1 and inside[0].is_dir() else Path(temporary)


def _unpack(source: Path, target: str) -> None:
    with zipfile.ZipFile(source) as archive:
        if len(archive.infolist()) > MOST_MEMBERS:
            raise TransferError(f"The archive holds more than {MOST_MEMBERS} files.")
        require_safe(archive, source.stat().st_size)
        for member in archive.infolist():
            member.filename = _intended_name(member)
            saved = time.mktime((*member.date_time, 0, 0, -1))
            os.utime(archive.extract(member, target), (saved, saved))


def _unpack_parts(folder: Path, most_bytes: int) -> None:
    """Notion's zip holds nothing but more zips. Together they keep to the limit of the one that holds them."""
    parts = list(folder.iterdir())
    if not all(part.suffix == ".zip" and part.is_file() for part in parts):
        return
    for part in parts:
        with zipfile.ZipFile(part) as archive:
            most_bytes -= sum(member.file_size for member in archive.infolist())
        if most_bytes < 0:
            raise TransferError(f"The archive expands more than {MOST_EXPANSION} times, which no real one does.")
        _unpack(part, str(folder))
        part.unlink()


def _intended_name(member: zipfile.ZipInfo) -> str:
    """macOS writes UTF-8 names without saying so, and PowerShell parts folders with backslashes."""
    name = member.filename.replace("\\", "/") if member.create_system == 0 else member.filename
    try:
        return name.encode("cp437").decode()
    except UnicodeError:
        return name


def walk(top: Path, hidden: str | tuple[str, ...]) -> Iterator[Path]:
    """All below `top`, in order, but for names that start with `hidden`. Links are listed and never followed."""
    for folder, folders, files in os.walk(top):
        folders[:] = sorted(name for name in folders if not name.startswith(hidden))
        yield from (Path(folder, name) for name in folders + sorted(files) if not name.startswith(hidden))


def is_file_in(path: Path, top: Path) -> bool:
    """An ordinary file that neither `..` nor a link takes out of `top`."""
    real = os.path.realpath(path) if "\0" not in str(path) else ""
    return os.path.isfile(real) and Path(real).is_relative_to(top.resolve())  # noqa: PTH113  It never raises.
