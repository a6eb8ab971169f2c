"""Reads the operator's variables. One that cannot be used is refused by name."""

import errno
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import TypeVar

from django.core.exceptions import ImproperlyConfigured

Value = TypeVar("Value")


def parsed(name: str, parse: Callable[[str], Value], default: str, example: str = "") -> Value:
    """The value is not repeated in the message, as it may hold a password."""
    try:
        return parse(os.environ.get(name, "").strip() or default)
    except (ValueError, LookupError, OverflowError, OSError, ImproperlyConfigured) as error:
        raise ImproperlyConfigured(f"{name} cannot be used. It must look like {example or default}") from error


def data_folder(path: Path) -> Path:
    """Return the data folder's full path, having made it if need be, and checked that it can be written to."""
    folder = path.expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()
    except OSError as error:
        if error.errno != errno.ENOSPC:  # A site on a full disk can still be read, and backed up.
            message = f"WAYPOST_DATA cannot be used. Waypost must be able to write in {folder}: {error.strerror}"
            raise ImproperlyConfigured(message) from error
    if not any(folder.iterdir()):  # Made beforehand, and perhaps open to all. A later change is the operator's.
        with suppress(PermissionError):
            folder.chmod(folder.stat().st_mode & ~0o007)
    return folder


def amount(text: str) -> int:
    if (number := int(text)) < 0:
        raise ValueError(text)
    return number


def megabytes(text: str) -> int:
    return amount(str(int(float(text) * 1024**2)))


def amounts(text: str) -> dict[str, int]:
    pairs = (pair.split("=") for pair in text.split(",") if pair.strip())
    return {name.strip(): amount(value) for name, value in pairs}


def some_of(*choices: str) -> Callable[[str], set[str]]:
    def parse(text: str) -> set[str]:
        if (names := set(text.replace(",", " ").split())) - set(choices):
            raise ValueError(text)
        return names

    return parse
