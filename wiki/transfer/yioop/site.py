from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.contrib.auth.hashers import get_hashers_by_algorithm

from wiki.transfer import records
from wiki.transfer.archives import TransferError
from wiki.transfer.report import Report
from wiki.transfer.yioop import groups, people, values
from wiki.transfer.yioop.database import Database, opened
from wiki.transfer.yioop.folders import Folders, find_auth_key
from wiki.transfer.yioop.pages import PageReader
from wiki.transfer.yioop.passwords import YioopPasswordHasher
from wiki.transfer.yioop.threads import ThreadReader

VIEWED = {1: "thread", 2: "page", 3: "group"}
LEFT_BEHIND = {"ADVERTISEMENT": "advertisements", "MEDIA_SOURCE": "media sources"}
GROUP_CONTENT = ("GROUP_ITEM", "GROUP_PAGE", "USER_GROUP")


@contextmanager
def read(work: Path, auth_key: str, report: Report) -> Iterator[records.Site]:
    if YioopPasswordHasher.algorithm not in get_hashers_by_algorithm():
        raise TransferError(f"Add {YioopPasswordHasher.__module__}.YioopPasswordHasher to PASSWORD_HASHERS first.")
    with opened(work / "data/public_default.db") as database, opened(work / "data/private_default.db") as private:
        first = next(database.rows("USERS", "ORDER BY USER_ID LIMIT 1"), None)
        table = next((name for name in ("GROUPS", "SOCIAL_GROUPS") if name in database.tables), None)
        if not first or not table:
            raise TransferError(f"{work} is not a Yioop work directory: data/public_default.db has no users or groups.")
        for name in GROUP_CONTENT:
            database.index(name, "GROUP_ID")
        database.index("GROUP_PAGE_HISTORY", "PAGE_ID")
        database.index("GROUP_ITEM_VOTE", "ITEM_ID")
        _note_what_stays(database, table, report)
        pages = ((row["GROUP_ID"], row["ID"]) for row in database.rows("GROUP_PAGE"))
        folders = Folders(work, auth_key or find_auth_key(work), pages, report)
        keys = {row["TYPE_ID"]: values.text(row["KEY_NAME"]) for row in private.rows("TYPE_KEYS")}
        yield records.Site(
            source=f"yioop {first['CREATION_TIME']}",  # When it was installed, to the microsecond.
            people=list(people.read(database, report)),
            groups=_groups(database, table, folders, keys, report),
            views=_views(database, report),
        )


def _groups(database: Database, table: str, folders: Folders, keys: dict, report: Report) -> Iterator[records.Group]:
    for row in list(database.rows(table, "ORDER BY GROUP_ID")):
        group, reader = groups.read(database, row, report), PageReader(database, folders, row, report)
        pages = {page.key: page for page in reader.pages()}
        discussed = {page["DISCUSS_THREAD"]: pages[str(page["ID"])] for page in reader.rows}
        threads = ThreadReader(database, folders, row, keys.get(row["GROUP_ID"], ""), report).threads(discussed)
        group.pages, group.threads = list(pages.values()), list(threads)
        yield group
    folders.note_unclaimed()


def _views(database: Database, report: Report) -> Iterator[records.View]:
    """The visitors' rows repeat everyone else's."""
    for row in database.rows("ITEM_IMPRESSION", "WHERE USER_ID <> ?", people.VISITORS):
        if kind := VIEWED.get(row["ITEM_TYPE"]):
            yield records.View(str(row["USER_ID"]), kind, str(row["ITEM_ID"]), values.moment(row["VIEW_DATE"]))
        else:
            report.note("Impressions", "those of searches and of files")
    report.note("Impressions", "those of visitors, of deleted items and of page discussions with no comments")


def _note_what_stays(database: Database, groups_table: str, report: Report) -> None:
    for table, what in LEFT_BEHIND.items():
        if names := [values.text(row["NAME"]) for row in database.rows(table)]:
            report.note(what.capitalize(), ", ".join(names))
    for table in GROUP_CONTENT:
        if count := sum(
            1 for _ in database.rows(table, f'WHERE GROUP_ID NOT IN (SELECT GROUP_ID FROM "{groups_table}")')
        ):
            report.note(table, f"{count} rows belong to groups that no longer exist")
