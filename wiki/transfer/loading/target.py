import hashlib
import json

from wiki.core.types import User
from wiki.transfer.models import ImportedGroup, ImportedItem
from wiki.transfer.report import Report


def digest(*parts: str) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()


class Target:
    """A group that is being filled, and what this run and earlier ones have put in it."""

    def __init__(self, origin: ImportedGroup, accounts: dict[str, User], report: Report, dry_run: bool) -> None:
        self.origin, self.group = origin, origin.group
        self.accounts, self.report, self.dry_run = accounts, report, dry_run
        self._made = {item.digest: item for item in origin.items.all()}
        self.had_content = bool(self._made)

    def made(self, kind: str, key: str) -> ImportedItem | None:
        return self._made.get(digest(kind, key))

    def record(self, kind: str, ids: dict[str, int], revision: int = 0) -> None:
        """Call it in the transaction that makes the rows."""
        items = [
            ImportedItem(origin=self.origin, digest=digest(kind, key), item_id=pk, revision=revision)
            for key, pk in ids.items()
        ]
        self._made |= {item.digest: item for item in ImportedItem.objects.bulk_create(items)}
        self.report.add(kind, len(items))

    def note(self, subject: str, problem: str) -> None:
        self.report.note(f"{self.group.name} / {subject}", problem)
