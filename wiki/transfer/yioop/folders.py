"""Finding Yioop's uploads."""

import base64
import hashlib
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from wiki.resources.models import Resource
from wiki.transfer import records
from wiki.transfer.archives import is_file_in, walk
from wiki.transfer.report import Report
from wiki.transfer.yioop import values

AUTH_KEY = re.compile(r"""define\(\s*["']AUTH_KEY["']\s*,\s*["']([^"']*)["']""")


def folder_name(text: str) -> str:
    md5 = hashlib.md5(text.encode(), usedforsecurity=False).digest()
    return base64.urlsafe_b64encode(bytes(a ^ b for a, b in zip(md5[:8], md5[8:], strict=True))).decode().rstrip("=")


def find_auth_key(work: Path) -> str:
    profile, note = work / "Profile.php", work / "AUTH_KEY.txt"
    if profile.is_file() and (found := AUTH_KEY.search(profile.read_text(errors="replace"))):
        return found[1]
    return note.read_text("utf-8-sig", errors="replace").strip() if note.is_file() else ""


class Folders:
    def __init__(self, work: Path, key: str, pages: Iterable[tuple[int, int]], report: Report) -> None:
        """`pages` has the group and id of every page."""
        self.top, self.key, self.report = work / "app" / "resources", key, report
        self.claims = Counter(f"{group}{page}" for group, page in pages)
        self.unclaimed = {path.name for path in self.top.glob("???/" + "?" * 11)}

    def of_page(self, group: int, page: int, subject: str, text: str) -> list[records.File]:
        files = self._files(f"{group}{page}", subject)
        if files and self.claims[f"{group}{page}"] > 1:
            # Page 179 of group 5 and page 79 of group 51 have one folder, and one of them may be private.
            self.report.note(subject, "shares its folder with another group's page, so has only the files it names")
            return [file for file in files if f":{file.path.rpartition('/')[2]}" in text]
        return files

    def of_post(self, group: int, post: int, subject: str) -> list[records.File]:
        return [file for file in self._files(f"{group}post{post}", subject) if file.source]

    def note_unclaimed(self) -> None:
        if self.unclaimed:
            cause = "they are avatars, belong to deleted items, or the AUTH_KEY is wrong"
            advice = cause if self.key else "run again with --auth-key, which is in Yioop's Profile.php"
            self.report.note(self.top, f"{len(self.unclaimed)} folders of files were not matched; {advice}")

    def _files(self, owner: str, subject: str) -> list[records.File]:
        name = folder_name(f"group{owner}{self.key}")
        folder, files = self.top / name[:3] / name, []
        self.unclaimed.discard(name)
        if (folder / "redirect.txt").exists():
            self.report.note(subject, "its files are in a server folder, which an admin can attach")
            return []
        for path in walk(folder, ".archive"):
            relative = values.text(path.relative_to(folder).as_posix())
            if is_file_in(path, self.top):
                modified = values.moment(path.stat().st_mtime)
                files.append(records.File(path=relative, source=path, created=modified, modified=modified))
            elif path.is_dir() and not path.is_symlink():
                files.append(records.File(path=relative, kind=Resource.Kind.FOLDER))
            else:
                self.report.note(f"{subject} / {relative}", "is a link out of Yioop's folder, or not a file")
        return files
