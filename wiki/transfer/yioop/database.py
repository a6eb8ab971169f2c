import shutil
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from wiki.transfer.archives import TransferError

Row = defaultdict[str, Any]  # A column that this version of Yioop lacks is None.


class Database:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection
        names = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        self.tables = {name.upper() for (name,) in names}

    def rows(self, table: str, clause: str = "", *arguments: object) -> Iterator[Row]:
        """Read a table's rows. A table that does not exist has none."""
        if table in self.tables:
            cursor = self.connection.execute(f'SELECT * FROM "{table}" {clause}', arguments)
            columns = [column[0].upper() for column in cursor.description]
            yield from (defaultdict(lambda: None, zip(columns, row, strict=True)) for row in cursor)

    def by(self, column: str, table: str, clause: str = "", *arguments: object) -> dict[Any, list[Row]]:
        grouped = defaultdict(list)
        for row in self.rows(table, clause, *arguments):
            grouped[row[column]].append(row)
        return grouped

    def index(self, table: str, column: str) -> None:
        if table in self.tables:
            self.connection.execute(f'CREATE INDEX "waypost_{table}_{column}" ON "{table}" ("{column}")')


@contextmanager
def opened(file: Path) -> Iterator[Database]:
    """A copy, with its write-ahead log, so that the original is never touched. A missing file has no tables."""
    with TemporaryDirectory() as temporary:
        try:
            for original in (file, file.with_name(f"{file.name}-wal")):
                if original.is_file():
                    shutil.copyfile(original, Path(temporary, original.name))
            with closing(sqlite3.connect(Path(temporary, file.name))) as connection:
                connection.text_factory = lambda data: data.decode(errors="replace")
                yield Database(connection)
        except (sqlite3.DatabaseError, PermissionError) as error:
            raise TransferError(f"Yioop's data in {file.parent} cannot be read: {error}") from error
