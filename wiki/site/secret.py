import os
import secrets
from contextlib import suppress
from pathlib import Path

from wiki.core.files import staged


def stored_secret(path: Path) -> str:
    """The secret in `path`, made on first use. Processes that start together agree on one."""
    if not path.exists():
        with staged(path.parent, [secrets.token_urlsafe(50).encode()]) as temporary, suppress(FileExistsError):
            os.link(temporary, path)
    return path.read_text().strip()
