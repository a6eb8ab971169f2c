import time
from collections import Counter
from collections.abc import Callable

SECONDS_BETWEEN_LINES = 2


class Report:
    """What an import has added, shown as it goes, and what it could not carry."""

    def __init__(self, say: Callable[[str], None] = lambda line: None) -> None:
        self.say = say
        self.added: Counter[str] = Counter()
        self.notes: dict[str, None] = {}
        self.converted: Counter[str] = Counter()
        self._shown = time.monotonic()

    def add(self, what: str, count: int = 1) -> None:
        self.added[what] += count
        self._show(f"  so far: {self.totals()}")

    def read(self, what: str) -> None:
        """Count something that has been converted, and is yet to be added."""
        self.converted[what] += 1
        self._show(f"  read {self.converted[what]} {what}s")

    def _show(self, line: str) -> None:
        if time.monotonic() - self._shown > SECONDS_BETWEEN_LINES:
            self._shown = time.monotonic()
            self.say(line)

    def note(self, subject: object, problem: str) -> None:
        line = f"{subject}: {problem}"
        self.notes["".join(letter if letter.isprintable() else "\ufffd" for letter in line)] = None

    def totals(self) -> str:
        return (
            ", ".join(f"{count} {what}{'s' * (count != 1)}" for what, count in self.added.items() if count) or "nothing"
        )
