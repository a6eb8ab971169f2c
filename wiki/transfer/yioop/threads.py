from collections.abc import Iterator
from datetime import timedelta
from typing import Literal

from django.utils import timezone

from wiki.transfer import records
from wiki.transfer.report import Report
from wiki.transfer.yioop import posts, values
from wiki.transfer.yioop.database import Database, Row
from wiki.transfer.yioop.folders import Folders

ORDINARY, PAGE_NOTICE = 0, 1
LONGEST_LIFETIME = 100 * 365 * 86400


def lifetime_of(group: Row) -> timedelta | None:
    seconds = values.number(group["POST_LIFETIME"])
    return timedelta(seconds=seconds) if 0 < seconds < LONGEST_LIFETIME else None


class ThreadReader:
    def __init__(self, database: Database, folders: Folders, group: Row, key: str, report: Report) -> None:
        """`key` opens the posts of an encrypted group."""
        self.database, self.folders, self.group, self.key, self.report = database, folders, group, key, report
        self.name, self.lifetime = values.text(group["GROUP_NAME"]), lifetime_of(group)

    def threads(self, discussed: dict[int, records.Page]) -> Iterator[records.Thread]:
        """`discussed` has the page of each discussion, by thread id."""
        clause = "WHERE GROUP_ID = ? ORDER BY ID <> PARENT_ID, PUBDATE, ID"
        for parent, items in self.database.by("PARENT_ID", "GROUP_ITEM", clause, self.group["GROUP_ID"]).items():
            if any(values.number(row["TYPE"]) not in (ORDINARY, PAGE_NOTICE) for row in items):
                self.report.note(self.name, "search engine records, which are not discussions")
                continue
            rows = [row for row in items if not self._is_notice(row) and not self._has_expired(row)]
            try:
                if rows:
                    yield self._thread(parent, rows, discussed.get(parent))
            except ValueError:
                self.report.note(f"{self.name} / thread {parent}", "cannot be decrypted with private_default.db")

    def _is_notice(self, row: Row) -> bool:
        """Yioop opens a thread for each page, whether or not anyone has anything to say."""
        return values.number(row["TYPE"]) == PAGE_NOTICE and row["ID"] == row["PARENT_ID"]

    def _has_expired(self, row: Row) -> bool:
        created = values.moment(row["PUBDATE"])
        if expired := bool(self.lifetime and created and created + self.lifetime <= timezone.now()):
            self.report.note(self.name, "posts that are past the group's post lifetime")
        return expired

    def _thread(self, parent: int, rows: list[Row], page: records.Page | None) -> records.Thread:
        title, found = self._text(rows[0]["TITLE"]), [self._post(row) for row in rows]
        if page:
            return records.Thread(key=str(parent), title=page.title, page=page.key, posts=found)
        if rows[0]["ID"] != parent:
            title, first = title.removeprefix("--"), found[0]
            found.insert(0, records.Post(key=str(parent), deleted=True, created=first.created, expires=first.expires))
        return records.Thread(key=str(parent), title=title, posts=found)

    def _post(self, row: Row) -> records.Post:
        subject = f"{self.name} / post {row['ID']}"
        created, edited = values.moment(row["PUBDATE"]), values.moment(row["EDIT_DATE"])
        files = self.folders.of_post(self.group["GROUP_ID"], row["ID"], subject)
        ups, downs = (min(abs(values.number(row[name])), 10**9) for name in ("UPS", "DOWNS"))
        return records.Post(
            key=str(row["ID"]),
            text=posts.to_markdown(self._text(row["DESCRIPTION"]), {file.path for file in files}),
            author=str(row["USER_ID"]),
            created=created,
            edited=edited if edited != created else None,
            expires=created + self.lifetime if created and self.lifetime else None,
            score=ups - downs,
            votes=self._votes(row["ID"], ups, downs) if ups or downs else {},
            files=files,
        )

    def _votes(self, post: int, ups: int, downs: int) -> dict[str, Literal[1, -1]]:
        """Yioop keeps who voted but not which way, so that is known only where all agreed."""
        if ups and downs:
            self.report.note(self.name, "who voted which way on posts with votes both ways; the scores are kept")
            return {}
        voters = self.database.rows("GROUP_ITEM_VOTE", "WHERE ITEM_ID = ?", post)
        return {str(voter["USER_ID"]): 1 if ups else -1 for voter in voters}

    def _text(self, stored: str | None) -> str:
        encrypted = stored and values.number(self.group["ENCRYPTION"])
        return values.text(values.decrypt(str(stored), self.key) if encrypted else stored)
